package packet_test

import (
	"strings"
	"testing"
	"unicode/utf16"

	"brickshark/decode/lego/packet"
	"brickshark/decode/wire"
)

func wideText(text string) []uint16 { return utf16.Encode([]rune(text)) }

func servicePacket(service packet.Service, id uint32, parts ...any) []byte {
	return assembled(uint8(0x53), uint16(service), id, uint8(0), assembled(parts...))
}

func TestPacketsOfNewerServers(t *testing.T) {
	type (
		u8  = uint8
		u16 = uint16
		u32 = uint32
	)
	file := func(name, data string) []byte {
		return assembled(u32(2*len(name)+2), u32(len(data)), wideText(name+"\x00"), data)
	}
	privateZone := masterPacket(9, u32(1100), u32(0), u32(4), "abcd")
	var decoder packet.Decoder
	for _, test := range []struct {
		data []byte
		want string
	}{
		{assembled(privateZone, u8(1)), `{"cloneID":0,"editMode":true,"zoneID":1100}`},
		{privateZone, `{"cloneID":0,"editMode":false,"zoneID":1100}`},
		{masterPacket(50, u8(1), u16(2), "ok"), `{"state":"UP_TO_DATE (1)","summary":"ok"}`},
		{servicePacket(packet.World, 8, u8(1)), `{"on":true}`},
		{servicePacket(packet.World, 9), `{}`},
		{servicePacket(packet.World, 10, u8(1), u32(7)), `{"fileType":"SCENE (1)","levelFileId":7}`},
		{servicePacket(packet.World, 12, u8(0), int32(-1)), `{"fileType":"WHOLE_MAP (0)","levelFileId":-1}`},
		{servicePacket(packet.World, 13, u8(0)), `{"lock":false}`},
		{servicePacket(packet.Client, 15), `{}`},
		{
			servicePacket(packet.World, 11, u8(3), u32(0), file("a.luz", "Z")),
			`{"file":{"data":{"hex":"5a"},"name":"a.luz"},"fileType":"ZONE (3)","levelFileId":0}`,
		},
		{
			servicePacket(packet.Client, 19, u8(0), u32(0), file("a.luz", "Z"), file("a.raw", "R"), u16(1), file("a.lvl", "L"), u16(0)),
			`{"fileType":"WHOLE_MAP (0)","levelFileId":0,"scenes":[{"data":{"hex":"4c"},"name":"a.lvl"}],` +
				`"terrain":{"data":{"hex":"52"},"name":"a.raw"},"triggers":[],"zone":{"data":{"hex":"5a"},"name":"a.luz"}}`,
		},
		{
			servicePacket(packet.Client, 18, u8(3), u8(2), u32(0), wideText("ann\x00")),
			`{"fileType":"TERRAIN (2)","levelFileId":0,"lockedBy":"ann","result":"LOCKED_BY_OTHER (3)"}`,
		},
		{
			servicePacket(packet.Client, 20, u8(3), wideText(masterText("ann", 33)), u8(0)),
			`{"locked":false,"lockedBy":"ann","result":"LOCKED_BY_OTHER (3)"}`,
		},
	} {
		if got := assembledJSON(t, &decoder, test.data); got != test.want {
			t.Errorf("got  %s\nwant %s", got, test.want)
		}
	}
}

func describedToClient(data []byte) string {
	var decoder packet.Decoder
	return string(decoder.Describe(data, wire.ToClient).Root.AppendJSON(nil))
}

func TestAHandshakeShowsStocksVersionText(t *testing.T) {
	start := servicePacket(packet.Common, 0, uint32(171022), uint32(861228100), uint32(1))
	if got := describedToClient(assembled(start, uint64(219818307120))); !strings.Contains(got, `"versionMajor":48,`) ||
		!strings.Contains(got, `"versionText":"0.1.3"`) {
		t.Errorf("stock: %s", got)
	}
	if got := describedToClient(assembled(start, []byte{3, 0, 0, 1}, "abcd")); strings.Contains(got, "versionText") {
		t.Errorf("the capture branch: %s", got)
	}
}

func TestAnImmunityAlsoSaysWhatStockMeans(t *testing.T) {
	immunity := func(bits ...byte) string {
		return describedToClient(servicePacket(packet.Client, 12, int64(1), uint16(1435), uint32(0), bits))
	}
	for want, bits := range map[string][]byte{
		"bImmuneToKnockback":                           {0b0010_0000, 0},
		"bImmuneToBasicAttack, bImmuneToInterrupt":     {0b1001_0000, 0},
		"bImmuneToSpeed, bImmuneToPullToPoint":         {0b0000_1000, 0x80},
		"bImmuneToImaginationGain":                     {0b0000_0100, 0},
		"bImmuneToDOT, bImmuneToImaginationLoss":       {0b0100_0010, 0},
		"bImmuneToSpeed, bImmuneToQuickbuildInterrupt": {0b0000_1001, 0},
	} {
		if got := immunity(bits...); !strings.Contains(got, `"(what stock DarkflameServer would mean by it)":"`+want+`"`) {
			t.Errorf("want %s: %s", want, got)
		}
	}
	if got := immunity(0b0010_0000, 0); !strings.Contains(got, `"bImmuneToImaginationGain":true`) {
		t.Errorf("the client's reading is gone: %s", got)
	}
	for _, alike := range [][]byte{{0b1100_0001, 0}, {0b0010_0100, 0}, {0xFF, 0x80}} {
		if got := immunity(alike...); strings.Contains(got, "stock") {
			t.Errorf("both orders give the same here: %s", got)
		}
	}
}
