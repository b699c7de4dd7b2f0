package main

import (
	"strings"
	"testing"

	"brickshark/bundle"
	"brickshark/bundle/bundletest"
	"brickshark/decode/fixtures"
	"brickshark/decode/lego/packet"
	"brickshark/decode/wire"
)

func TestAPasswordInChatIsNeverShown(t *testing.T) {
	line := wire.NewText("/join Pwcheck")
	speech := packet.Speech{Length: 14, Sender: wire.NewText("Tamsin"), Message: line}
	var records []bundle.Record
	for _, p := range []*packet.Packet{
		{ID: packet.IDOf(packet.World, 25), Body: &packet.StringCheck{Message: line}},
		{ID: packet.IDChatRequest, Body: &packet.ChatRequest{Length: 14, Message: line}},
		{ID: packet.IDWhisper, Body: &packet.Whisper{Speech: speech}},
	} {
		data, bits, err := wire.Encode(p)
		record := bundle.Record{Source: bundle.SourceWorld, Zone: 1100, Data: fixtures.Must(data, err), Bits: uint32(bits)}
		if p.ID == packet.IDWhisper {
			record.Direction = bundle.Sent
		}
		records = append(records, record)
	}
	path := write(t, "chat.bundle", bundletest.File(nil, records))
	for _, args := range [][]string{{"decode", path, "--fields"}, {"events", path}} {
		stdout, _, err := run(args...)
		if strings.Contains(stdout, "Pwcheck") || !strings.Contains(stdout, "a command with a password") || err != nil {
			t.Errorf("%s: got %q, %v", args[0], stdout, err)
		}
	}
}
