// Package skill reads the streams of casts, syncs and projectile impacts. It is not public API and may change.
//
// A stream has no tags. It records the choices of one walk down a tree of behaviors in the game's database, and
// reading it takes the same walk. A few choices depend on what is not in the stream, such as whether the target is an
// enemy. Those are tried both ways, and a reading is kept if it is exact: no read passes the end, each attack takes
// just its stated size, and only zero padding is left.
package skill

import (
	"fmt"
	"slices"

	"brickshark/decode/lego/gamedata"
	"brickshark/decode/wire"
)

// The bounds of reading one stream, whatever is in the database. A list of targets must also fit in the stream.
const (
	MaxDepth    = 64     // the game's deepest tree has 14 levels, apart from its one cycle
	MaxSteps    = 10_000 // behaviors and targets in one walk
	MaxAttempts = 256    // walks
)

// Start is where a stream's walk begins.
type Start struct {
	Caster, Target int64

	// The stream is of the first of these that is set.
	Sync       *Pending
	Projectile *Pending
	Skill      int32

	Live         bool // from the original servers, which act on targets by ascending ID and not as listed
	MaybeLive    bool // nothing says which server it is from
	FromClient   bool
	MaybeByStock bool // DarkflameServer may have written it, which follows other rules than a client
}

// Pending is a step whose outcome comes in a later message: a sync with its Handle, or an impact of its Projectile.
type Pending struct {
	Handle     uint32
	Projectile int64
	LOT        int32 // of the projectile

	Behavior int32 // which put it off; 0 if that is not known
	Template Template
	Action   int32
	Target   int64
}

// Attack is one blow. The original servers do not cap Health at what the target had.
type Attack struct {
	Target                int64
	Armor, Health         uint32
	Blocked, Immune, Died bool
}

// Step is a behavior that the walk went through.
type Step struct {
	Behavior int32
	Template Template // 0 if the database has no row for it, and so it is taken to read nothing
	Depth    int
	Target   int64
	Field    *wire.Field // its own values, and a group for each child; bits count from the start of the stream
}

// Failure says where a stream does not read.
type Failure struct {
	Behavior int32 // 0 if no walk could begin
	Template Template
	Bit      int // of the stream
	Reason   string
}

func (f *Failure) Error() string {
	if f.Behavior == 0 && f.Bit == 0 {
		return f.Reason
	}
	return fmt.Sprintf("stopped at behavior %d (%s), bit %d of the stream: %s", f.Behavior, f.Template, f.Bit, f.Reason)
}

// Reading is what a stream says. If it is not exact, it is as much as the likeliest walk found.
type Reading struct {
	Failure      *Failure // nil if it is exact
	Ambiguous    bool     // another exact reading has another outcome
	Skill        int32    // that the walk began with; 0 for a sync
	Attacks      []Attack
	Pending      []Pending
	OtherPending []Pending // that only other exact readings have
	IDs          []int     // the bits at which object IDs start

	// Only Describe sets these.
	Root  *wire.Field
	Steps []Step
}

// Exact reports whether the walk explains every bit.
func (r *Reading) Exact() bool { return r.Failure == nil }

// Weigh takes note of another exact reading.
func (r *Reading) Weigh(other *Reading) {
	if slices.Equal(r.Attacks, other.Attacks) && slices.Equal(r.Pending, other.Pending) && slices.Equal(r.IDs, other.IDs) {
		return
	}
	r.Ambiguous = true
	for _, pending := range other.Pending[:min(len(other.Pending), MaxAttempts)] {
		if len(r.OtherPending) < MaxAttempts && !slices.Contains(r.Pending, pending) && !slices.Contains(r.OtherPending, pending) {
			r.OtherPending = append(r.OtherPending, pending)
		}
	}
}

// Walker reads streams with one set of tables.
type Walker struct {
	Rows *gamedata.BehaviorRows
	Used *gamedata.BehaviorRows // if it is set, it gets each row that is looked at
}

// Read finds the likeliest exact reading.
func (w Walker) Read(stream []byte, start Start) Reading {
	reading, _ := w.search(stream, start)
	return reading
}

// Describe is Read with the tree.
func (w Walker) Describe(stream []byte, start Start) Reading {
	found, best := w.search(stream, start)
	described := w.walk(stream, start, best, true).Reading
	described.Ambiguous, described.OtherPending = found.Ambiguous, found.OtherPending
	return described
}

// attempt is one way to read a stream.
type attempt struct {
	rules
	unlikely []bool // of each question in turn, whether to take its less likely answer; no for all further ones
}

// rules are departures from how a client writes, tried only if a stream does not read without them.
type rules struct {
	byStock bool
	// Other programs' portable bundles can have a character's real ID in a stream and its placeholder in the message.
	mixedIDs bool
}

// search tries the attempts with the fewest unlikely answers first. Without an exact one it gives the very first.
func (w Walker) search(stream []byte, start Start) (best Reading, bestAttempt attempt) {
	ruleSets := []rules{{}, {mixedIDs: true}}
	if start.MaybeByStock {
		ruleSets = []rules{{}, {byStock: true}, {mixedIDs: true}, {byStock: true, mixedIDs: true}}
	}
	walks := 0
	for n, r := range ruleSets {
		// Each set of rules may use half of what is left, and the last one all.
		limit := MaxAttempts - (MaxAttempts-walks)/2*min(len(ruleSets)-1-n, 1)
		for queue := []attempt{{rules: r}}; len(queue) > 0; queue = queue[1:] {
			current := queue[0]
			walked := w.walk(stream, start, current, false)
			walks++
			switch {
			case walks == 1, walked.Exact() && !best.Exact():
				best, bestAttempt = walked.Reading, current
			case walked.Exact():
				best.Weigh(&walked.Reading)
			}
			for question := len(current.unlikely); question < len(walked.questions) && walks+len(queue) <= limit; question++ {
				unlikely := make([]bool, question+1)
				copy(unlikely, current.unlikely)
				unlikely[question] = true
				queue = append(queue, attempt{r, unlikely})
			}
		}
		if best.Exact() {
			break
		}
	}
	return best, bestAttempt
}

// MapIDs replaces the object IDs that start at those bits of a stream, in place.
func MapIDs(stream []byte, bits []int, mapped func(id int64) int64) {
	var codec wire.Codec
	codec.Read(stream)
	for _, start := range bits {
		var id int64
		codec.SkipTo(start)
		codec.ObjectID("id", &id)
		if !codec.OK() {
			return
		}
		id = mapped(id)
		for n := range 64 {
			at, bit := start+n, byte(id>>(n/8*8+7-n%8))&1
			stream[at/8] = stream[at/8]&^(0x80>>(at%8)) | bit<<(7-at%8)
		}
	}
}
