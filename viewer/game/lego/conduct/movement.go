package conduct

import (
	"fmt"
	"math"
	"slices"

	"brickshark/bundle"
	"brickshark/decode/lego/packet"
	"brickshark/decode/wire"
)

// The thresholds are judgement, set well above what live players were seen to reach. Speeds are in units a second.
const (
	tolerance = 1.5 // times the top speed
	airLimit  = 100 // bouncers and falls leave no sign in a capture
	jumpLimit = 150

	windowTime   = 3 * second // packets arrive in bursts, so a shorter time proves nothing about speed
	shortestRun  = 2 * windowTime
	shortestStep = second / 4  // that two neighbouring updates are taken to be apart
	longestStall = 10 * second // after which RakNet drops a connection
	nearEnough   = 30          // units from a teleport's destination
)

// sample is one of a player's own claims of where they are.
type sample struct {
	i            int
	time         int64
	seq          uint32
	place, local wire.Vec3
	platform     int64 // that local is measured from, or 0
	onGround     bool
}

// track is a player's way so far.
type track struct {
	last      *sample // nil where the way is broken
	interval  int64   // before last
	earlier   int64   // the interval before that
	pause     int64   // the longest recent interval
	pauseEnds int64

	window, run stretch
	jump        *jump // held back, since what follows may explain it
}

// stretch is a part of a way.
type stretch struct {
	from, to             *sample // nil if it is empty
	length, groundLength float64
	groundTime           int64
	stalled              int64 // how long its first updates may have been held up
	topSpeed             float64
	lunged               bool
}

type jump struct {
	from, to *sample
	length   float64
	more     []int // further jumps in quick succession
	lastTime int64
}

func seconds(time int64) float64 { return float64(time) / second }

// distance leaves out height, since falling is fast and free.
func distance(a, b wire.Vec3) float64 {
	return math.Hypot(float64(a[0])-float64(b[0]), float64(a[2])-float64(b[2]))
}

func (a *sample) distanceTo(b *sample) float64 {
	if a.platform != 0 && a.platform == b.platform && distance(a.local, b.local) < distance(a.place, b.place) {
		return distance(a.local, b.local)
	}
	return distance(a.place, b.place)
}

func (a *sample) String() string {
	return fmt.Sprintf("(%.0f, %.0f, %.0f)", a.place[0], a.place[1], a.place[2])
}

func (s *stay) move(i int, record *bundle.Record, body wire.Layout) {
	update, _ := body.(*packet.PositionUpdate)
	if why := s.cannotJudge(i, record, update); why != noReason {
		s.unjudged[why]++
		s.endTrack()
		return
	}
	now := &sample{i: i, time: record.Time, seq: record.Seq, place: update.Position, onGround: update.OnGround}
	if update.OnPlatform {
		now.platform, now.local = update.Platform, update.PlatformPosition
	}
	if last := s.last; last != nil && now.seq < last.seq && s.x.StoredEnd(i) < s.x.StoredEnd(last.i) {
		// It was recorded before the last one, so one of the two has a wrong time.
		if s.jump != nil && s.jump.to == last {
			s.jump = nil
		}
		s.unjudged[strayTimes]++
		s.endTrack()
		return
	}
	// Only the server can put a player on a rail or in a vehicle. The client is believed as to when that ends.
	claimsRide := (update.OnRail || update.Driving) && (s.mayRide || !s.knowsState())
	if claimsRide || s.mounted || s.railed || s.dead {
		s.carriedUntil = now.time + grace
	}
	if s.last != nil {
		s.step(s.last, now)
	}
	s.last = now
}

func (s *stay) cannotJudge(i int, record *bundle.Record, update *packet.PositionUpdate) reason {
	// A teleport may be among what was lost, and the client may stand still for long after it.
	lost := s.lastLoss()
	followsLoss := lost != none && (record.Time <= s.x.Time(lost)+grace || s.last != nil && s.last.i < lost)
	switch {
	case s.x.HasInventedTimes():
		return inventedTimes
	case s.thinned:
		return thinnedMoves
	case s.isCrowd(i, record):
		return crowd
	case update == nil || !(distance(update.Position, wire.Vec3{}) < math.Inf(1)):
		return unread
	case followsLoss:
		return lostMoves
	case len(s.x.DamageAt(i)) > 0, s.replanted && s.isCopied(i):
		return strayTimes
	}
	return noReason
}

func (s *stay) step(from, to *sample) {
	length, interval := from.distanceTo(to), to.time-from.time
	// Updates that follow a pause may have been sent further apart than they came.
	if interval >= s.pause || to.time > s.pauseEnds {
		s.pause, s.pauseEnds = interval, to.time+grace
	}
	apart := max(interval, shortestStep, min(s.pause, second))
	var stalled int64
	if s.interval > second && interval < s.earlier/2 {
		stalled = min(s.interval, longestStall)
	}
	s.earlier, s.interval = s.interval, interval

	topSpeed := s.topSpeed(from.time)
	isJump := length > max(jumpLimit, tolerance*topSpeed)*seconds(apart)
	arrived := s.destination != nil && distance(*s.destination, to.place) < nearEnough
	if arrived {
		s.destination = nil
	}
	switch {
	case from.time <= s.carriedUntil:
		s.unjudged[carried]++
		s.endRun()
	case from.time <= s.movedUntil, arrived, s.freeCamera:
		s.endRun()
	case isJump:
		s.endRun()
		s.addJump(from, to, length)
	default:
		step := stretch{from: from, to: to, length: length, stalled: stalled, topSpeed: topSpeed, lunged: from.time <= s.lungeUntil}
		if from.onGround && to.onGround {
			step.groundLength, step.groundTime = length, interval
		}
		s.walk(&step)
	}
}

// walk judges the way a window at a time, and joins the fast windows that follow each other.
func (s *stay) walk(step *stretch) {
	s.window.extend(step)
	if s.window.duration() < windowTime {
		return
	}
	if s.isFast(&s.window) {
		s.run.extend(&s.window)
		s.window = stretch{}
	} else {
		s.endRun()
	}
}

func (w *stretch) extend(by *stretch) {
	if w.from == nil {
		w.from = by.from
	}
	w.to, w.topSpeed, w.lunged = by.to, max(w.topSpeed, by.topSpeed), w.lunged || by.lunged
	w.length += by.length
	w.groundLength += by.groundLength
	w.groundTime += by.groundTime
	w.stalled += by.stalled
}

func (w *stretch) duration() int64 { return w.to.time - w.from.time }

func (w *stretch) isOnGround() bool { return w.groundTime > w.duration()/2 }

func (s *stay) isFast(w *stretch) bool {
	speed, limit := w.length/seconds(w.duration()), max(tolerance*w.topSpeed, airLimit)
	if w.isOnGround() {
		speed, limit = w.groundLength/seconds(w.groundTime), tolerance*w.topSpeed
	}
	if w.lunged {
		limit = max(limit, fastestLunge)
	}
	return speed > limit && (speed > fastestPush || !s.isPushed(w.from.place) && !s.isPushed(w.to.place))
}

func (s *stay) endRun() {
	run := s.run
	s.run, s.window = stretch{}, stretch{}
	if run.from == nil || run.duration() < shortestRun || run.length/seconds(run.duration()+run.stalled) <= tolerance*runSpeed {
		return
	}
	where := "on the ground"
	if !run.isOnGround() {
		where = "mostly in the air"
	}
	message := fmt.Sprintf("Unexplained speed: %s moved %.0f units in %.1f s %s (records %d to %d). That is %.1f units a second, and their top speed was %.1f.",
		s.player, run.length, seconds(run.duration()), where, run.from.i, run.to.i, run.length/seconds(run.duration()), run.topSpeed)
	s.find(run.from.i, "speed", message+s.doubt(), run.to.i)
}

func (s *stay) addJump(from, to *sample, length float64) {
	if j := s.jump; j != nil && to.time-j.lastTime < grace {
		j.more, j.lastTime = append(j.more, to.i), to.time
		return
	}
	s.endJump()
	s.jump = &jump{from: from, to: to, length: length, lastTime: to.time}
}

// teleport also explains a jump just before it: a scripted client does not wait for the server's word.
func (s *stay) teleport(time int64, destination wire.Vec3) {
	s.destination = &destination
	if j := s.jump; j != nil && j.more == nil && time-j.to.time < second && distance(j.to.place, destination) < nearEnough {
		s.jump = nil
	}
}

func (s *stay) endJump() {
	j := s.jump
	if j == nil {
		return
	}
	s.jump = nil
	message := fmt.Sprintf("Unexplained jump: %s moved %.0f units in %.2f s, from %v in record %d to %v.",
		s.player, j.length, seconds(j.to.time-j.from.time), j.from, j.from.i, j.to)
	if n := len(j.more); n > 0 {
		message += fmt.Sprintf(" %s followed, up to record %d.", plural(int64(n), "more jump"), j.more[n-1])
	}
	message += " No teleport, respawn, vehicle or command accounts for it, but a level's own script would not show."
	s.find(j.to.i, "jump", message+s.doubt(), slices.Concat([]int{j.from.i}, j.more)...)
}

// endTrack reports what is under way. The next update is compared with none before it.
func (s *stay) endTrack() {
	s.endRun()
	s.endJump()
	s.last = nil
}

// doubt is a sentence about what else could explain a movement, or "".
func (s *stay) doubt() string {
	switch {
	case s.missing() == beganLate:
		return " A boost from before the capture began would not show."
	case s.missing() != noReason:
		return " A boost may be among the packets that are missing."
	case !s.knowsState() && s.x.LacksDatabase():
		return " Boosts and mounts may not show without the game's database."
	case !s.knowsState():
		return " A boost may be in a packet that does not read."
	}
	return ""
}
