// Package onepacket is one packet apart from any capture: pasted, or taken from a capture that may since have closed.
// It is not public API and may change.
package onepacket

import (
	"fmt"
	"hash/maphash"
	"slices"

	"brickshark/bundle"
	"brickshark/decode/wire"
	"brickshark/viewer/diff"
	"brickshark/viewer/game"
	"brickshark/viewer/index"
	"brickshark/viewer/recordjson"
	"brickshark/viewer/skills"
)

// Packet is a packet with its secrets masked.
type Packet struct {
	wire.Description
	Name     string
	ToServer bool
	Data     []byte // with zeros for secrets
	Masked   bool   // it had some
	// SkillProblem says why its skill is not read, not exact or not certain, as a sentence.
	SkillProblem string

	game    game.Game
	object  []byte      // its JSON
	skill   *wire.Field // its tree, or nil
	secrets []secret
	digest  uint64 // of the bytes before any were masked
}

// Take copies record i out of a capture.
func Take(x *index.Index, i int) (*Packet, error) {
	if i >= x.Len() && i < x.Listed() {
		return nil, fmt.Errorf("record %d is still being read", i)
	}
	if i < 0 || i >= x.Len() {
		return nil, fmt.Errorf("there is no record %d: the capture has %d, counted from 0", i, x.Len())
	}
	record, err := x.At(i)
	if err != nil {
		return nil, err
	}
	if record.IsGap() {
		return nil, fmt.Errorf("record %d is a gap, not a packet", i)
	}
	record.Data = slices.Clone(record.Data)
	p := &Packet{Name: x.RecordName(i, &record), ToServer: record.Direction == bundle.Received, game: x.Game()}
	p.object = recordjson.Append(nil, x, i, &record, nil)
	skill := skills.Of(x, i, &record)
	p.Description = x.Describe(i, &record)
	if skill != nil {
		p.skill, p.SkillProblem = skill.TreeIn(p.Root), skill.Problem
	} else if skills.In(x, x.KindAt(i).ID) {
		p.SkillProblem = skills.Missing(x)
	}
	p.mask(record, detached(p.Root))
	layout, status := x.Decode(i, &record)
	if status != wire.Exact {
		layout = nil
	}
	p.secrets, p.digest = secretsOf(record.Data, p.Root, layout), maphash.Bytes(seed, record.Data)
	return p, nil
}

// Values lists what the packet says.
func (p *Packet) Values() []diff.Value { return diff.Values(p.game, p.Data, p.Root) }

// Skill is the tree of its skill's stream, with the packet's bits, or nil.
func (p *Packet) Skill() *wire.Field { return p.skill }

// detached gives a tree its own bytes, in place of those that the decoder will use again.
func detached(root *wire.Field) *wire.Field {
	root.Walk(func(f *wire.Field) {
		if data, isBytes := f.Value.([]byte); isBytes {
			f.Value = slices.Clone(data)
		}
	})
	return root
}

// Masker is a game.Game that also finds secrets outside the fields of kind Secret, such as a password in a command.
// Without one, or if the record does not read, commands are blanked whole.
type Masker interface {
	Mask(record bundle.Record) (masked []byte, reads bool)
}

func (p *Packet) mask(record bundle.Record, root *wire.Field) {
	var masked []byte
	var reads bool
	if masker, is := p.game.(Masker); is {
		masked, reads = masker.Mask(record)
	}
	// With another length, the fields would no longer be where the description has them.
	if !reads || len(masked) != len(record.Data) {
		masked = record.Data
	}
	p.Data = slices.Clone(masked)
	root.Walk(func(f *wire.Field) {
		if f.End > f.Start && (f.Kind == wire.Secret || f.Kind == wire.Command && !reads) {
			clear(p.Data[f.Start/8 : (f.End+7)/8])
			p.Masked = true
		}
	})
}
