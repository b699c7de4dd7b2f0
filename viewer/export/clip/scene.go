package clip

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl32"

	"brickshark/viewer/effects"
	"brickshark/viewer/game"
	"brickshark/viewer/index"
	"brickshark/viewer/sceneclip"
	"brickshark/world3d"
)

// Shot is a time range, and where the camera looks during it.
type Shot struct {
	From, To int64
	Followed *world3d.Player // may be nil
	// World is nil if the camera stays on the followed player. Otherwise it stays on Target, in this world.
	World       *world3d.World
	Target      mgl32.Vec3
	Distance    float32 // of the camera from what it looks at
	Clothes     map[int32][4]float32
	IsInvisible func(*world3d.Actor) bool // beside volumes; may be nil
	Room        int                       // the characters that the payload should fit, or 0 for as many as a link can have
}

func (s *Shot) focus(time int64) (*world3d.World, mgl32.Vec3) {
	if s.World != nil || s.Followed == nil || len(s.Followed.Stays) == 0 {
		return s.World, s.Target
	}
	world := cmp.Or(s.Followed.WorldAt(time), s.Followed.Stays[0].World)
	if figure := world.FigureOf(s.Followed); figure != nil {
		if pose, known := figure.Track.At(max(time, figure.Track[0].Time)); known {
			return world, pose.Position
		}
	}
	return nil, mgl32.Vec3{}
}

// reach takes in the middle distance of the picture, whichever way the recipient turns the camera.
func (s *Shot) reach() int { return 10 * int(max(10, min(s.Distance, 4000)/7)) }

func (s *Shot) source(x *index.Index) sceneclip.Source {
	found := map[*world3d.World]world3d.Effects{}
	var earlier *sceneclip.Clip
	if opened := x.SceneClip(); opened != nil {
		earlier = opened.Clip
	}
	return sceneclip.Source{
		Earlier: earlier, Provenance: provenanceOf(x, s.From, s.To), Names: x.Names(), Clothes: s.Clothes,
		From: s.From, To: s.To, Followed: s.Followed, Focus: s.focus, Reach: s.reach(), IsInvisible: s.IsInvisible,
		Effects: func(world *world3d.World) world3d.Effects {
			if _, isFound := found[world]; !isFound {
				found[world] = toldEffects(x, world, s.From, s.To+sceneclip.Tick)
			}
			return found[world]
		},
	}
}

// toldEffects leaves out those that the recipient works out from the changes of health.
func toldEffects(x *index.Index, world *world3d.World, from, to int64) world3d.Effects {
	return slices.DeleteFunc(slices.Clone(effects.Between(x, world, from, to)), func(e world3d.Effect) bool {
		return (e.Kind == world3d.Hurt || e.Kind == world3d.Healed) && !slices.Contains(world.Effects.Between(e.Time, e.Time+1), e)
	})
}

func provenanceOf(x *index.Index, from, to int64) sceneclip.Provenance {
	p := sceneclip.Provenance{Game: x.Game().Terms().Key, EstimatedTimes: x.HasEstimatedTimes(), NoDatabase: x.LacksDatabase()}
	p.Origin, _ = x.Metadata()[originKey].(string)
	p.Lossy = slices.ContainsFunc(x.Gaps(), func(gap index.Gap) bool { return x.Time(gap.Index) >= from && x.Time(gap.Index) <= to })
	return p
}

// MakeScene cuts a clip of what is seen, as finely as fits the shot's room. If the coarsest does not, it leaves out the least
// important things, and the Shortfall says which. If that does not help either, the clip is whole and too long.
// progress may be nil; an error from it cancels.
func MakeScene(x *index.Index, shot Shot, progress func(done float64) error) (Clip, error) {
	if err := x.Finish(); err != nil {
		return Clip{}, err
	}
	shot.From, shot.To = max(shot.From, x.Start()), min(shot.To, x.End())
	source, f := shot.source(x), fitter{room: cmp.Or(shot.Room, MaxPayload), progress: progress}
	if mason, is := x.Game().(Mason); is {
		source = f.withTerrain(source, mason)
	}
	survey, err := sceneclip.Look(source)
	if err != nil {
		return Clip{}, err
	}
	things, precision := f.choose(survey)
	if things == len(survey.Things) && precision == sceneclip.Precisions[0] && survey.Terrain == nil {
		survey = f.widest(survey)
		things = len(survey.Things)
	}
	var fitting float64
	isWhole := things == len(survey.Things) && f.fits(survey, things, precision)
	if !isWhole {
		fitting = f.secondsThatFit(survey.Source)
	}
	if f.err != nil {
		return Clip{}, f.err
	}
	scene, players := survey.Cut(things, precision)
	body, err := scene.Pack()
	if err != nil {
		return Clip{}, err
	}
	clip, opened, err := finish(ofScene, body, x.Games())
	if err != nil {
		return Clip{}, err
	}
	clip.Players, clip.Fitting = map[int]int{}, fitting
	for number, player := range players {
		clip.Players[player.Number] = number
	}
	clip.Preview.Scene, clip.Preview.Cut = describeScene(opened)
	if _, hasBlocks := x.Game().(Mason); hasBlocks && survey.Terrain == nil {
		clip.Preview.Cut = append(clip.Preview.Cut, "The terrain: none is known there, or the camera goes too far for a clip to hold it.")
	}
	if things < len(survey.Things) {
		clip.Shortfall = fmt.Sprintf("Left out to fit, the %d least important of %d: %s.",
			len(survey.Things)-things, len(survey.Things), nameThings(x, survey.Things[things:]))
	} else if !isWhole {
		clip.Shortfall = "Even the followed player and its opponents alone would not fit, so nothing was left out."
	}
	return clip, nil
}

// fitter tries out clips. Once it is cancelled, none fits.
type fitter struct {
	room     int
	progress func(float64) error
	tries    int
	err      error
}

func (f *fitter) fits(survey *sceneclip.Survey, things int, precision sceneclip.Precision) bool {
	f.tries++
	if f.progress != nil && f.err == nil {
		f.err = f.progress(float64(f.tries) / float64(f.tries+8))
	}
	if f.err != nil {
		return false
	}
	scene, _ := survey.Cut(things, precision)
	body, err := scene.Pack()
	return err == nil && sealedLength(len(body)+frameOverhead) <= f.room
}

// frameOverhead is the most that zstd adds to the bytes of a link that it cannot compress.
const frameOverhead = 11

func coarsest() sceneclip.Precision { return sceneclip.Precisions[len(sceneclip.Precisions)-1] }

func (f *fitter) choose(survey *sceneclip.Survey) (things int, _ sceneclip.Precision) {
	all := len(survey.Things)
	if f.fits(survey, all, coarsest()) {
		finest := slices.IndexFunc(sceneclip.Precisions, func(p sceneclip.Precision) bool { return f.fits(survey, all, p) })
		return all, sceneclip.Precisions[max(finest, 0)]
	}
	if !f.fits(survey, survey.Essential, coarsest()) {
		return all, coarsest()
	}
	return most(survey.Essential, all, func(things int) bool { return f.fits(survey, things, coarsest()) }), coarsest()
}

// widest spends spare room on the far distance.
func (f *fitter) widest(survey *sceneclip.Survey) *sceneclip.Survey {
	for _, reach := range []int{2 * survey.Reach, 3 * survey.Reach / 2} {
		source := survey.Source
		source.Reach = reach
		if wider, err := sceneclip.Look(source); err == nil && f.fits(wider, len(wider.Things), sceneclip.Precisions[0]) {
			return wider
		}
	}
	return survey
}

// secondsThatFit is a number of half seconds.
func (f *fitter) secondsThatFit(source sceneclip.Source) float64 {
	const half = 500_000
	return 0.5 * float64(most(0, int((source.To-source.From)/half)+1, func(halves int) bool {
		source.To = source.From + int64(halves)*half
		survey, err := sceneclip.Look(source)
		return err == nil && f.fits(survey, len(survey.Things), coarsest())
	}))
}

// most bisects between a number that fits and a larger one that does not. Sizes do not grow quite steadily, so it gives only
// the first of those, or one that it has tried.
func most(fitting, tooMany int, fits func(int) bool) int {
	for tooMany-fitting > 1 {
		if middle := (fitting + tooMany) / 2; fits(middle) {
			fitting = middle
		} else {
			tooMany = middle
		}
	}
	return fitting
}

// nameThings is for the sender, and counts them by what they are.
func nameThings(x *index.Index, things []sceneclip.Thing) string {
	counts := map[string]int{}
	for _, thing := range things {
		switch {
		case thing.Actor == nil:
			counts["dropped loot"]++
		case thing.Actor.Player != nil:
			counts["other player"]++
		default:
			counts[x.TemplateName(thing.Actor.Template)]++
		}
	}
	var parts []string
	for _, kind := range ranked(counts) {
		parts = append(parts, fmt.Sprintf("%d × %s", kind.Count, kind.Name))
	}
	return strings.Join(parts, ", ")
}

func describeScene(x *index.Index) (holds, lacks []string) {
	scene := x.SceneClip()
	var fights, drops int
	for _, world := range scene.Scene.Worlds {
		fights, drops = fights+len(world.Effects), drops+len(world.Drops)
	}
	holds = []string{
		"What came " + scene.Extent("the camera looks") + ".",
		fmt.Sprintf("Health and deaths; casts and hits: %d; dropped loot: %d.", fights, drops),
	}
	lacks = []string{"All packets, names, chat, IDs and the date; invisible objects, what is worn, and the bricks of players' models."}
	if scene.Terrain != nil {
		holds = append(holds[:1], scene.Terrain.About(), "Where figures look, their stance, swings and gear, their health, and when they speak.")
		lacks = []string{"All packets, names, what was said, IDs and the date.", scene.Terrain.Lacks()}
	}
	return holds, append(lacks, scene.Lacks()...)
}

// refusal is why a link does not open whose scene or terrain does not unpack.
func refusal(err error) error {
	if errors.Is(err, sceneclip.ErrVersion) {
		return fmt.Errorf("%w: %w", ErrVersion, err)
	}
	return damaged(err.Error())
}

// unpackScene gives a bundle without records, whose metadata holds the body.
func unpackScene(body []byte, games *game.Set) ([]byte, error) {
	scene, err := sceneclip.Unpack(body)
	if err != nil {
		return nil, refusal(err)
	}
	metadata := newMetadata(note{Estimated: scene.EstimatedTimes})
	metadata[sceneclip.MetadataKey] = body
	for key, value := range map[string]string{game.MetadataKey: scene.Game, originKey: scene.Origin} {
		if value != "" {
			metadata[key] = value
		}
	}
	if _, err := games.Of(metadata); err != nil {
		return nil, err
	}
	return write(metadata, nil)
}
