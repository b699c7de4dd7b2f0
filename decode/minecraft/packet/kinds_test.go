package packet_test

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
	"testing"

	"brickshark/decode/minecraft/nbt"
	"brickshark/decode/minecraft/packet"
	"brickshark/decode/wire"
)

// offered lists what an editor is shown of a record, but for the game's own text.
func offered(record []byte) (all []string) {
	note := func(kind wire.Kind, value any) {
		if kind != wire.GameText {
			all = append(all, fmt.Sprint(kind, ": ", value))
		}
	}
	p, _ := new(packet.Decoder).Decode(record)
	wire.Edit(p, &wire.Editor{
		Integer: func(kind wire.Kind, value *uint64) { note(kind, *value) },
		Text:    func(kind wire.Kind, text *wire.Text) { note(kind, text.Value) },
		Bytes:   func(kind wire.Kind, data *[]byte) { note(kind, fmt.Sprintf("%x", *data)) },
	})
	return all
}

func TestAnEditorIsShownEachPersonalValueWithItsKind(t *testing.T) {
	skull := item(
		compound("SkullOwner", stringTag("Id", "1-2"), stringTag("Name", "Alder"), stringTag("Value", "e30=")),
		compound("display", stringTag("Name", "Head")), stringTag("id", "minecraft:skull"), stringTag("EntityId", "for Birch"),
		nbt.Tag{Type: nbt.Long, Name: text("UUIDMost"), Number: 7}, nbt.Tag{Type: nbt.Long, Name: text("Birch"), Number: 8},
	)
	player := packet.PlayerInfoEntry{
		UUID: packet.UUID{15: 1}, Name: text("Alder"), DisplayName: wire.Some(text(`"A"`)),
		Properties: []packet.PlayerProperty{{Name: text("textures"), Value: text("e30="), Signature: wire.Some(text("c2ln"))}},
	}
	metadata := packet.Metadata{{Type: packet.MetadataString, Text: text("Rex")}, {Type: packet.MetadataSlot, Item: skull}}
	for body, want := range map[wire.Layout]string{
		&packet.SetProtocol{ServerHost: text("home"), ServerPort: 1}:      "address: home|address: 1",
		&packet.LoginSuccess{UUID: text("1-2"), Username: text("A")}:      "UUID: 1-2|player name: A",
		&packet.LoginClientEncryptionBegin{SharedSecret: []byte{1}}:       "secret: 01|secret: ",
		&packet.StatusServerInfo{Response: text("{}")}:                    "document: {}",
		&packet.ClientChat{Message: text("hi")}:                           "typed text: hi",
		&packet.ClientTabComplete{Text: text("/tp A")}:                    "slash command: /tp A",
		&packet.CustomPayload{Channel: text("Bungee"), Data: []byte{1}}:   "typed text: 01",
		&packet.CustomPayload{Channel: text("MC|Brand"), Data: []byte{9}}: "typed text: 09",
		&packet.EntityDestroy{EntityIDs: []int32{4, 5}}:                   "object ID: 4|object ID: 5",
		signedBook(): `player name: Alder|typed text: Mine|document: "Dear diary"`,
		&packet.PlayerInfo{Data: []packet.PlayerInfoEntry{player}}: "UUID: 00000000000000000000000000000001|player name: Alder|" +
			`skin: e30=|skin: c2ln|document: "A"`,
		&packet.EntityMetadata{EntityID: 3, Metadata: metadata}: "object ID: 3|typed text: Rex|UUID: 1-2|player name: Alder|" +
			"skin: e30=|typed text: Head|typed text: for Birch|UUID: 7|typed text: Birch|padding: 8",
	} {
		if got := strings.Join(offered(recordOf(body)), "|"); got != want {
			t.Errorf("%T\n got %s\nwant %s", body, got, want)
		}
	}
}

func TestEditingChangesWhatIsWrittenButNotTheRecord(t *testing.T) {
	name := strings.Repeat("Alder", 100)
	large := &packet.WindowItems{Items: slices.Repeat([]packet.Slot{item(stringTag("author", name))}, 600)}
	for _, body := range []wire.Layout{large, signedBook(), &packet.CustomPayload{Data: []byte(name)}} {
		var d packet.Decoder
		record := recordOf(body)
		before := slices.Clone(record)
		p, _ := d.Decode(record)
		wire.Edit(p, &wire.Editor{
			Integer: func(wire.Kind, *uint64) {},
			Text:    func(_ wire.Kind, t *wire.Text) { t.Overwrite(strings.ReplaceAll(t.Value, "Alder", "Anon")) },
			Bytes:   func(_ wire.Kind, data *[]byte) { copy(*data, bytes.Repeat([]byte("Anon"), len(*data))) },
		})
		edited := recordOf(p.Body)
		_, payload, _ := packet.Load(edited)
		if _, status := d.Decode(edited); status != wire.Exact || bytes.Contains(payload, []byte("Alder")) ||
			!bytes.Contains(payload, []byte("Anon")) || !bytes.Equal(record, before) {
			t.Errorf("%T became %.80q, which is %s", body, payload, status)
		}
	}
	if packet.FormOf(recordOf(large)) != packet.Deflated {
		t.Error("the large packet is not deflated")
	}
}

func TestAKeyIsSecretEvenIfItIsCutShort(t *testing.T) {
	whole := recordOf(&packet.LoginClientEncryptionBegin{SharedSecret: []byte("0123456789"), VerifyToken: []byte("abcd")})
	for size := 3; size <= len(whole); size++ {
		masked := slices.Clone(whole[:size])
		new(packet.Decoder).Describe(whole[:size]).Root.Walk(func(f *wire.Field) {
			if f.Kind == wire.Secret && f.Value == nil {
				clear(masked[f.Start/8 : f.End/8])
			}
		})
		if bytes.ContainsAny(masked, "0123456789abcd") {
			t.Errorf("%q is left of %d bytes", masked, size)
		}
	}
}
