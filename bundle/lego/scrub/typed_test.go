package scrub_test

import (
	"slices"
	"testing"

	"brickshark/bundle"
	"brickshark/bundle/bundletest"
	"brickshark/bundle/lego/scrub"
	"brickshark/decode/fixtures"
	"brickshark/decode/lego/gamemsg"
	"brickshark/decode/lego/packet"
	"brickshark/decode/wire"
)

func messageOf[Body wire.Layout](body Body) bundle.Record {
	all := packet.All()
	registration := all[slices.IndexFunc(all, func(r packet.Registration) bool { _, is := r.New().(Body); return is })]
	data, bits, err := wire.Encode(&packet.Packet{ID: registration.ID, Body: body})
	record := bundle.Record{Source: bundle.SourceWorld, Direction: bundle.Sent, Data: fixtures.Must(data, err), Bits: uint32(bits)}
	if registration.ID == packet.MessageID(wire.ToServer, 850) {
		record.Direction = bundle.Received
	}
	return record
}

func TestWhatIsTypedIntoOtherFieldsGoesToo(t *testing.T) {
	command := func(text string) bundle.Record {
		return messageOf(&gamemsg.ParseChatMessage{Command: wire.NewText(text)})
	}
	file, summary := export(nil, []bundle.Record{
		command("I am Quillon"), command("/announce well done Bexley!"),
		messageOf(&gamemsg.ScriptNetworkVarUpdate{Variables: gamemsg.NameValueText{Text: wire.NewText("userModelDesc=0:A track,Quillon best lap=1:23")}}),
		messageOf(&gamemsg.FireEventClientSide{Args: wire.NewText("winner_1152921504606999111")}),
	}, scrub.Options{Anonymise: true, KeepCommands: true, Names: []string{"Bexley"}})
	haystack := bundletest.NewHaystack(file)
	for text, want := range map[string]int{"Quillon": 0, "Bexley": 0, "1152921504606999111": 0, "well done Anon01!": 1, "winner_": 1} {
		if got := haystack.Text(text); got != want {
			t.Errorf("%q is there %d times", text, got)
		}
	}
	if summary.Commands != 1 || summary.Cut != 0 {
		t.Errorf("%+v", summary)
	}
}

func TestAPortableBundleHasNoSaveThatDoesNotRead(t *testing.T) {
	records := bundletest.Run("two-players")
	for i := range records {
		if r := &records[i]; packet.Identify(r.Data) == packet.IDCreateCharacter {
			r.Data, r.Flags = r.Data[:len(r.Data)-3], r.Flags|bundle.Cut
		}
	}
	file, summary := export(nil, records, scrub.Options{Registry: registry})
	if found := bundletest.NewHaystack(file).Text(`acct="`); found > 0 || summary.Cut == 0 {
		t.Errorf("%d account numbers are left; %+v", found, summary)
	}
}
