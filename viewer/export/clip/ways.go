package clip

import (
	"cmp"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"brickshark/viewer/export/excerpt"
	"brickshark/viewer/index"
	"brickshark/world3d"
)

// packMovement keeps every sample, unless leaving out those on straight stretches makes the link fit a chat message.
func packMovement(selection *excerpt.Selection, choice excerpt.Choice) (packed, error) {
	const fitsChat = 1700 // Discord's 2,000, less the page's address and the view
	whole, err := waysOf(selection.Index, selection, choice)
	if err != nil {
		return packed{}, err
	}
	for _, tolerance := range []int{0, 5, 10, 20, 50} {
		body := whole.thinned(tolerance).pack()
		frame, err := compress(body)
		length := len(seal(ofMovement, frame))
		if err != nil || length <= fitsChat {
			return packed{body: body, players: whole.players}, err
		}
		if length > 10*fitsChat {
			break
		}
	}
	return packed{body: whole.pack(), players: whole.players}, nil
}

// waysOf takes the players' ways from the scene.
func waysOf(x *index.Index, selection *excerpt.Selection, choice excerpt.Choice) (*movement, error) {
	m, players, total := &movement{zoneNames: map[uint16]string{}}, map[*world3d.Player]int{}, 0
	picked := map[int32][]int64{} // times, by actor
	for _, i := range slices.Sorted(slices.Values(choice.Records)) {
		if _, actor := x.Subject(i); selection.Has(i) {
			picked[actor] = append(picked[actor], x.Time(i))
		}
	}
	var worlds []world3d.WorldID
	for _, a := range x.Scene().Actors {
		if a.Player == nil || choice.Character != 0 && a.Player.Character != choice.Character {
			continue
		}
		for _, span := range a.Spans {
			from, to := max(span.From, selection.Start), min(span.To-1, selection.End)
			if from > to {
				continue
			}
			samples := within(a.Track, from, to)
			if len(choice.Records) > 0 {
				samples = slices.DeleteFunc(slices.Clone(a.Track[a.Track.Search(from-1):a.Track.Search(to)]), func(s world3d.Sample) bool {
					_, found := slices.BinarySearch(picked[a.Number], s.Time)
					return !found
				})
			}
			total += len(samples)
			if total > maxSteps {
				return nil, ErrTooLarge
			}
			l := leg{zone: a.World.ID.Zone, steps: stepsOf(samples, selection.Start), leaves: span.To <= selection.End}
			if len(l.steps) == 0 {
				continue
			}
			if _, known := players[a.Player]; !known {
				players[a.Player] = len(m.players)
				m.players = append(m.players, a.Player)
			}
			if !slices.Contains(worlds, a.World.ID) {
				worlds = append(worlds, a.World.ID)
			}
			l.player, l.world = players[a.Player], slices.Index(worlds, a.World.ID)
			l.stays = (to-selection.Start+tick/2)/tick - l.steps[len(l.steps)-1].time
			name := []rune(x.ZoneName(l.zone))
			m.legs, m.zoneNames[l.zone] = append(m.legs, l), string(name[:min(len(name), maxZoneName/4)])
		}
	}
	if len(m.legs) == 0 {
		return nil, ErrNoMovement
	}
	slices.SortStableFunc(m.legs, func(a, b leg) int { return cmp.Compare(a.steps[0].time, b.steps[0].time) })
	return m, nil
}

// within is a track between two times, with a sample added at each end where the figure is between two.
func within(track world3d.Track, from, to int64) (samples world3d.Track) {
	addPose := func(time int64) {
		if pose, known := track.At(time); known {
			q := pose.Rotation
			samples = append(samples, world3d.Sample{Time: time, Position: pose.Position, Rotation: [4]float32{q.V[0], q.V[1], q.V[2], q.W}})
		}
	}
	addPose(from)
	samples = append(samples, track[track.Search(from):track.Search(to)]...)
	if pose, _ := track.At(to); pose.Speed > 0 && len(samples) > 0 && samples[len(samples)-1].Time < to {
		addPose(to)
	}
	return samples
}

func stepsOf(samples world3d.Track, start int64) (steps []step) {
	for _, sample := range samples {
		if !(sample.Position.Len() < farthest/100) { // NaN too
			continue
		}
		s := step{time: (sample.Time - start + tick/2) / tick, jump: sample.Jump && len(steps) > 0}
		for axis, coordinate := range sample.Position {
			s.place[axis] = int64(math.Round(float64(coordinate) * 100))
		}
		r := sample.Rotation
		forward := mgl32.Quat{W: r[3], V: mgl32.Vec3{r[0], r[1], r[2]}}.Rotate(mgl32.Vec3{0, 0, 1})
		if turn := math.Atan2(float64(forward[0]), float64(forward[2])) / (2 * math.Pi); !math.IsNaN(turn) {
			s.heading = uint8(int(math.Round(turn * 256)))
		}
		steps = append(steps, s)
	}
	return steps
}

// thinned leaves out the steps that gliding passes within a tolerance of, in hundredths of a unit.
func (m *movement) thinned(tolerance int) *movement {
	if tolerance == 0 {
		return m
	}
	thin := &movement{tolerance: tolerance, zoneNames: m.zoneNames, legs: slices.Clone(m.legs)}
	for i, l := range m.legs {
		kept := []step{l.steps[0]}
		for from := 0; from+1 < len(l.steps); {
			to := from + 1
			for to+1 < len(l.steps) && glides(l.steps[from:to+2], float64(tolerance)) {
				to++
			}
			kept, from = append(kept, l.steps[to]), to
		}
		thin.legs[i].steps = kept
	}
	return thin
}

// glides reports whether going straight from the first step to the last passes all between.
func glides(steps []step, tolerance float64) bool {
	const longestGlide, mostSteps, headingTolerance = excerpt.LeadIn / tick, 100, 8
	first, last := steps[0], steps[len(steps)-1]
	if last.time == first.time || last.time-first.time > longestGlide || len(steps) > mostSteps {
		return false
	}
	for _, s := range steps[1:] {
		share, distance := float64(s.time-first.time)/float64(last.time-first.time), 0.0
		for axis := range s.place {
			distance = math.Hypot(distance, float64(s.place[axis]-first.place[axis])-share*float64(last.place[axis]-first.place[axis]))
		}
		turned := float64(int8(s.heading-first.heading)) - share*float64(int8(last.heading-first.heading))
		if s.jump || distance > tolerance || math.Abs(turned) > headingTolerance {
			return false
		}
	}
	return true
}
