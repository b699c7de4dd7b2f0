// Package sceneclip cuts what is seen near a camera out of a scene, packs it small enough for a chat message, and makes
// a scene of it again. It knows no game and no packets. docs/formats.md has the format. It is not public API and may
// change, but every clip that was ever made must go on opening.
//
// A Clip has no field for an ID, a date, or any text that a player could have typed, which is how it stays anonymous.
package sceneclip

import (
	"errors"
	"fmt"

	"brickshark/world3d"
)

const (
	// MetadataKey is where a bundle without records holds a packed clip, as base64.
	MetadataKey = "bricksharkScene"
	// Epoch is when every clip starts: midnight on 1 January 2000, which tells nothing of when it was played.
	Epoch = 946_684_800_000_000
	// Tick is a clip's unit of time, in microseconds.
	Tick = 50_000
	// MaxTicks is ten minutes.
	MaxTicks = 12_000

	maxActors    = 4096
	maxEntries   = 200_000 // of all lists together
	maxText      = 200     // bytes
	maxTolerance = 10_000
	farthest     = 1_000_000 // units; the scene shows nothing beyond
)

var (
	// ErrTooLarge says that a choice is beyond the limits of a scene clip.
	ErrTooLarge = fmt.Errorf("that is more than a scene clip holds (10 minutes, %d objects, or %d positions and events): choose less",
		maxActors, maxEntries)
	// ErrVersion says that a later release made the clip.
	ErrVersion = errors.New("it holds a scene of a later version")
)

// Provenance is what a reader must know of the capture that a clip is from.
type Provenance struct {
	Game, Origin   string // as a bundle's metadata has them
	EstimatedTimes bool
	NoDatabase     bool // it was read without the game's
	Lossy          bool // packets were lost during the clip
}

// Clip is a piece of a scene, rounded. Its times are ticks from its start, and its places are in grains.
type Clip struct {
	Provenance
	Ticks     int
	Grain     int      // hundredths of a unit
	Tolerance int      // at every tick, places are within this many hundredths of a unit of the source's
	Reach     int      // it has what came within this many units of where the camera looked
	Omitted   int      // but for this many objects and drops, which did not fit
	Terrain   *Terrain // or nil

	worlds  []world
	players []player
	actors  []actor
	effects []effect
	drops   []drop
}

// ref is a place in a clip's actors plus one, or 0 for none.
type ref int

type world struct {
	zone, instance uint16
	name           string
}

type player struct {
	captured bool
	moves    []move
}

// move is a player's arrival in a world, or the start of an absence.
type move struct {
	time    int
	absence world3d.Absence
	world   int
	place   string
}

type actor struct {
	world, player int // player is a place in players plus one, or 0
	template      int32
	name          string // the template's
	kind          world3d.Kind
	scale         int  // hundredths
	built         bool // from a blueprint, which the clip does not have
	dress         []garment
	spans         []span
	steps         []step
	vitals        []vitals
	deadFor       int // one more than the ticks that it has been dead at the start, or 0
	deeds         []deed
	rides         []ride
	bearing
}

// garment is a shirt, and then trousers.
type garment struct {
	id       uint32
	hasColor bool
	color    [3]uint8
}

// span lasts beyond the clip if to is past its last tick.
type span struct{ from, to int }

type step struct {
	time    int
	jump    bool
	footing world3d.Footing
	place   [3]int32
	angles  [3]int32 // about y, x and z, in the actor's parts of a turn
}

type vitals struct {
	time   int
	values [6]int32 // in the order of world3d.Vitals
}

type deed struct {
	time  int
	kind  world3d.DeedKind
	emote int32
	other ref
}

type ride struct {
	time  int
	mount ref
}

type effect struct {
	time         int
	kind         world3d.EffectKind
	actor, other ref
	amount       int32
	name         string
}

type drop struct {
	span
	lay      bool // it was there before the clip starts
	world    int
	place    [3]int32
	template int32
	name     string
	coins    int32
	taker    ref
}

func isFigure(kind world3d.Kind) bool {
	return kind <= world3d.KindPet || kind == world3d.KindVehicle || kind == world3d.KindMount
}

// partsOfTurn is coarser for figures, which are small and turn all the time.
func partsOfTurn(kind world3d.Kind) int32 {
	if isFigure(kind) {
		return 64
	}
	return 256
}
