package scrub_test

import (
	"slices"
	"testing"

	"brickshark/bundle"
	"brickshark/bundle/bundletest"
	"brickshark/bundle/lego/scrub"
	"brickshark/bundle/lego/stream"
	"brickshark/decode/fixtures"
	"brickshark/decode/lego/ldf"
	"brickshark/decode/lego/packet"
	"brickshark/decode/lego/replica"
	"brickshark/decode/wire"
)

func TestThePasswordThatStockRepeatsIsRedacted(t *testing.T) {
	const said = "Sent request for private zone with password: "
	line := bundletest.Run("two-players")[139]
	p, _ := new(packet.Decoder).Decode(line.Data, wire.ToClient)
	speech := &p.Body.(*packet.ChatLine).Speech
	speech.Message, speech.Length = wire.NewText(said+canary), uint32(len(said+canary))
	data, bits, err := wire.Encode(p)
	line.Data, line.Bits = fixtures.Must(data, err), uint32(bits)
	if !new(scrub.Redactor).Redact(&line) {
		t.Fatal("it was dropped")
	}
	after := bundletest.NewHaystack(line.Data)
	if after.Text(canary) > 0 || after.Text(said) == 0 || stream.NewStream(nil, replica.Dialect{}).Read(&line).Status != wire.Exact {
		t.Errorf("%q", line.Data)
	}
	if bundletest.NewHaystack(data).Text(canary) == 0 {
		t.Error("the bytes that the proxy relays were changed")
	}
}

func TestALeaderboardsCharacterIDGoesWithoutTheStoredBit(t *testing.T) {
	const id = 0x12345678
	p := &replica.Packet{Op: replica.Construction, Header: replica.Header{ID: 1, LOT: replica.BrickModelLOT}}
	p.Header.Config = wire.Some(ldf.Sized{Entries: ldf.Entries{ldf.Int("Result[0].Row[0].CharacterID", ldf.U64, id)}})
	p.Layout = replica.Registry(nil).UsualLayout(&p.Header, replica.Dialect{Stock: true})
	data, _, err := wire.Encode(p)
	records := []bundle.Record{{Source: bundle.SourceWorld, Direction: bundle.Sent, Data: fixtures.Must(data, err)}}
	if file, _ := anonymise(records); bundletest.NewHaystack(data).ID(id) == 0 || bundletest.NewHaystack(file).ID(id) > 0 {
		t.Error("it is left")
	}
}

func TestAPartOfAPortableBundleKeepsItsCharactersApart(t *testing.T) {
	portable, _ := export(nil, bundletest.Run("two-players"), scrub.Options{Registry: registry})
	second := slices.DeleteFunc(bundletest.Records(portable), func(r bundle.Record) bool { return r.Character != scrub.PlaceholderBase+2 })
	part, _ := export(nil, second, scrub.Options{Registry: registry})
	if haystack := bundletest.NewHaystack(part); haystack.ID(scrub.PlaceholderBase+1) == 0 || haystack.ID(scrub.PlaceholderBase+2) == 0 {
		t.Error("two characters have one placeholder")
	}
}
