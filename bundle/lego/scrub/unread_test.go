package scrub_test

import (
	"slices"
	"strconv"
	"testing"

	"brickshark/bundle"
	"brickshark/bundle/bundletest"
	"brickshark/bundle/lego/scrub"
	"brickshark/decode/fixtures"
	"brickshark/decode/lego/gamemsg"
	"brickshark/decode/lego/ldf"
	"brickshark/decode/lego/replica"
	"brickshark/decode/wire"
)

const owner, placeholder = 1152921507004579166, scrub.PlaceholderBase + 1

type layoutFunc func(*wire.Codec)

func (f layoutFunc) Wire(c *wire.Codec) { f(c) }

// amongBits writes a field between some set bits and two more.
func amongBits(before int, field layoutFunc) layoutFunc {
	return func(c *wire.Codec) {
		set := true
		for range before {
			c.Bit("", &set)
		}
		field(c)
		c.Bit("", &set)
		c.Bit("", &set)
	}
}

func recordOf(layout layoutFunc) bundle.Record {
	data, bits, err := wire.Encode(layout)
	return bundle.Record{Source: bundle.SourceWorld, Direction: bundle.Sent, Character: owner, Data: fixtures.Must(data, err), Bits: uint32(bits)}
}

func TestIDsAreReplacedInComponentsThatNeedTheDatabase(t *testing.T) {
	for shift := range 8 {
		for compressed := range wire.Bool8(2) {
			construction := func(id int64) bundle.Record {
				digits := strconv.FormatInt(id, 10)
				settings := ldf.Sized{Compressed: compressed, Entries: ldf.Entries{
					ldf.Text("PropertyOwnerID", ldf.Narrow, digits), ldf.Text("winner", ldf.Wide, digits), ldf.Int("renter", ldf.ID, id),
				}}
				return recordOf(func(c *wire.Codec) {
					(&replica.Packet{Op: replica.Construction, Header: replica.Header{ID: 1 << 58, LOT: 13541}}).Wire(c)
					amongBits(shift, func(c *wire.Codec) { settings.Wire(c, ""); settings.Wire(c, "") })(c)
				})
			}
			got, want := bundletest.Records(portable([]bundle.Record{construction(owner)}, nil))[0], construction(placeholder)
			if !slices.Equal(got.Data, want.Data) || got.Bits != want.Bits {
				t.Errorf("%d bits in, compressed %d: got %x, want %x", shift, compressed, got.Data, want.Data)
			}
		}
	}
}

func TestIDsAreReplacedInSkillStreamsAtEveryOffset(t *testing.T) {
	for shift := range 8 {
		skill := func(id int64) bundle.Record {
			stream := recordOf(amongBits(shift, func(c *wire.Codec) { c.I64("", &id) })).Data
			record := messageOf(&gamemsg.SyncSkill{Stream: stream})
			record.Character = owner
			return record
		}
		if got := bundletest.Records(portable([]bundle.Record{skill(owner)}, nil))[0]; !slices.Equal(got.Data, skill(placeholder).Data) {
			t.Errorf("%d bits in: got %x", shift, got.Data)
		}
	}
}
