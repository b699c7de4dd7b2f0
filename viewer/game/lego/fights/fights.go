// Package fights reads the skills in a capture of LEGO Universe, and tells who hit whom. It is not public API and may
// change.
//
// Nothing is indexed beforehand. A sync or an impact finds its cast by looking back from where it is, so each packet
// can be asked about alone, in any order.
package fights

import (
	"cmp"
	"fmt"

	"brickshark/bundle"
	"brickshark/decode/lego/packet"
	"brickshark/decode/lego/replica"
	"brickshark/decode/lego/skill"
	"brickshark/viewer/game"
	"brickshark/viewer/game/lego/reading"
	"brickshark/viewer/index"
)

// Looking back costs 1 for each record that is passed, and fetchCost for each that is read: mostly the same caster's
// skills. One packet can take several looks, since its cast may be a sync that has a cast of its own.
const (
	fetchCost     = 256
	maxLookCost   = 1 << 20
	maxPacketCost = 4 * maxLookCost
)

var idConstruction = game.ID(packet.IDOf(packet.RakNet, uint32(replica.Construction)))

// Missing says why no skill can be read and what would help, or is "".
func Missing(x *index.Index) string {
	switch rows, err := reading.Of(x).Tables().Behaviors.Rows(); {
	case err != nil:
		return "Skills and hits are not read: " + err.Error() + "."
	case rows != nil:
		return ""
	case reading.Of(x).Tables().Unfinished:
		return "Skills and hits are not read until the rest of the game's database is."
	case x.LacksDatabase():
		return "Skills and hits are not read without the game's database: CDServer.sqlite or cdclient.fdb."
	}
	return "Skills and hits are not read, since the game data in use has no behavior tables. " +
		"Add a whole CDServer.sqlite or cdclient.fdb, again if it was added before."
}

// Reader reads the skills of one index, on one goroutine.
type Reader struct {
	skill.Walker
	x       *index.Index
	live    bool
	packets packet.Decoder

	// Of the question at hand.
	earlier map[int]*Use
	spent   int
}

// NewReader is nil without the behavior tables.
func NewReader(x *index.Index) *Reader {
	rows, _ := reading.Of(x).Tables().Behaviors.Rows()
	if rows == nil {
		return nil
	}
	return &Reader{Walker: skill.Walker{Rows: rows}, x: x, live: x.Metadata()["origin"] == bundle.OriginLive}
}

// Use is one message of a skill, read.
type Use struct {
	Message
	skill.Reading
	Index int
	// Skill is the one that was cast, also for its syncs and projectiles, or 0 if that is not known.
	Skill int32
	// From is the message that announced a sync or launched a projectile, or nil. For a skill that was under way when
	// its caster came into view it is the construction, without a reading.
	From *Use

	start  skill.Start
	walked bool
}

// Read is nil if record i is no cast, sync or impact that reads. It may use the index's decoder.
func (r *Reader) Read(i int, record *bundle.Record) *Use {
	if record.IsGap() || !Has(r.x.KindAt(i).ID) {
		return nil
	}
	m, reads := r.message(record)
	if !reads {
		return nil
	}
	r.earlier, r.spent = nil, 0
	return r.use(i, m, record.FromClient())
}

// Describe is Read with the tree.
func (r *Reader) Describe(i int, record *bundle.Record) *Use {
	use := r.Read(i, record)
	if use != nil && use.walked {
		described := r.Walker.Describe([]byte(use.Stream), use.start)
		use.Root, use.Steps = described.Root, described.Steps
	}
	return use
}

func (r *Reader) use(i int, m Message, fromClient bool) *Use {
	use := &Use{Message: m, Index: i, Skill: m.Skill}
	use.start = skill.Start{Caster: m.Caster, Target: m.Target, Skill: m.Skill, Live: r.live, FromClient: fromClient}
	use.start.MaybeLive = r.x.Metadata()["origin"] == nil
	if m.Stage == Cast {
		r.walk(use)
		return use
	}
	from, fitting := r.origin(i, &m)
	if from != nil {
		use.From, use.Skill, use.SkillHandle = from, from.Skill, from.SkillHandle
	}
	if fitting == nil {
		use.Failure = &skill.Failure{Reason: whyUntied(&m, from)}
		return use
	}
	var best *Use
	for _, pending := range fitting[:min(len(fitting), maxFitting)] {
		tried := *use
		tried.start.Target = cmp.Or(m.Target, pending.Target)
		if m.Stage == Sync {
			tried.start.Sync = &pending
		} else {
			tried.start.Projectile = &pending
		}
		r.walk(&tried)
		switch {
		case best == nil, tried.Exact() && !best.Exact():
			best = &tried
		case tried.Exact():
			best.Weigh(&tried.Reading)
		}
	}
	// A handle from a stream that went wrong elsewhere may be that of another behavior.
	best.Ambiguous = best.Ambiguous || best.Exact() && !from.Exact()
	return best
}

// maxFitting is how many readings of an ambiguous cast its sync or impact is tried with.
const maxFitting = 4

func (r *Reader) walk(use *Use) {
	use.Reading, use.walked = r.Walker.Read([]byte(use.Stream), use.start), true
	if !use.Exact() && !r.live && !use.start.FromClient && !r.isEcho(use.Index, &use.Message) {
		use.start.MaybeByStock = true
		use.Reading = r.Walker.Read([]byte(use.Stream), use.start)
	}
}

func whyUntied(m *Message, from *Use) string {
	switch {
	case from != nil:
		return fmt.Sprintf("its cast, record %d, does not read", from.Index)
	case m.Stage == Sync:
		return "no cast on record has its handles, so its behavior is not known"
	}
	return "no cast on record launched its projectile, so its behavior is not known"
}
