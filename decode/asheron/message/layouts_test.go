package message_test

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
	"testing"
	"unicode/utf16"

	"brickshark/decode/asheron/message"
	"brickshark/decode/wire"
)

// The messages here are built by hand, for layouts that the recorded traffic lacks.

const player, other = 0x50000001, 0x50000002

var (
	place     = build(0xDA55001D, 1.0, 2.0, 3.0, 0.5, 0.0, 0.0, -0.5)
	placeJSON = `{"frame":{"orientation":[0.0,0.0,-0.5,0.5],"origin":[1.0,2.0,3.0]},"landcell":3663003677}`
	counters  = []uint16{1, 2, 3, 4}
	address   = build(uint16(2), []byte{0x23, 0x28, 192, 0, 2, 1}, uint64(0))
)

func wide(text string) []byte {
	units := utf16.Encode([]rune(text))
	if len(units) > 0x7F {
		return build(uint8(0x80|len(units)>>8), uint8(len(units)), units)
	}
	return build(uint8(len(units)), units)
}

func globalChat(sender, text string) []byte {
	payload := build(2, wide(sender), wide(text), 12, other, 0, 2)
	return build(0xF7DE, 32+len(payload), 1, 1, 1, 0xB00B5, 1, 0xB00B5, 0, len(payload), payload)
}

// house is an object with a movement that names a target, house restrictions, and the second header.
var house = build(0xF745, 0x70000001, []byte{0x11, 0, 0, 0},
	0x10000|0x20, 0, 24, []byte{8, 0}, uint16(0x3D), other, 90.0, 0, 1.0, 0.0, 0, player, 1, make([]uint16, 10),
	0x4000000|0x2000000|0x40, "Villa", []uint16{0x8001, 0x0002, 7}, 0x80, 0x4000000, []byte{0, 0}, 0x8,
	player, 0x10000002, 0, other, []uint16{1, 0x300}, other, 1, other, player)

func TestBuiltMessages(t *testing.T) {
	for _, test := range []struct {
		name  string
		data  []byte
		holds []string // parts of its JSON
		kinds string   // of its fields, in order
	}{
		{"CONTROL LOGIN_REQUEST", build(0, 0x10000, "1802", 30, 2, 0, 7, "alice", "", 7, []byte("\x06secret")),
			[]string{`{"authType":2,"clientVersion":"1802","flags":0,"sequence":7}`}, "game text,secret,clock,secret"},
		{"CONTROL LOGIN_REQUEST", build(0, 0x10000, uint16(12), []byte("alice secret"), 0, 0, 0, 0, 0),
			[]string{`{}`}, "secret"},
		{"CONTROL CONNECT_REQUEST", build(0, 0x40000, uint64(0), uint64(9), 3, 4, 5, 0),
			[]string{`{"netID":3,"serverTime":0.0,"unknown":0}`}, "secret,handle,secret,secret,padding"},
		{"CONTROL REFERRAL", build(0, 0x800, uint64(9), address, uint16(5), uint16(0), 0),
			[]string{`"address":"192.0.2.1"`, `"port":9000`, `"idServer":5`}, "secret,address,address,padding,padding,padding"},
		{"CHARACTER_LIST", build(0xF658, 0, 1, player, "Ann", 0, 0, 11, "alice", 1, 1),
			[]string{`"characters":[{"characterId":1342177281,"name":"Ann","secondsGreyedOut":0}]`},
			"character ID,player name,secret"},
		{"ACCOUNT_BOOT", build(0xF7DC, "bye"), []string{`{"additionalReasonText":"bye"}`}, "typed text"},
		{"ENTER_WORLD", build(0xF657, player, "alice"), []string{`{"characterId":1342177281}`}, "character ID,secret"},
		{"DELETE_OBJECT", build(0xF747, other, uint16(3), uint16(0)), []string{`"objectInstanceSequence":3`}, "object ID,padding"},
		{"CREATE_OBJECT", house,
			[]string{`"weenieClassId":65538`, `"targetId":1342177282`, `"permissions":[{"key":1342177282,"value":1}]`},
			"object ID,object ID,object ID,padding,player name,LOT,padding,object ID,character ID,character ID,character ID,object ID"},
		{"POSITION_AND_MOVEMENT", build(0xF619, other, 0x31, 7, 1.0, 2.0, 3.0, 0.5, -0.5, 4.0, 5.0, 6.0, counters,
			[]uint16{8, 9}, []byte{1, 0, 0, 0}, []byte{0, 1}, uint16(0x3D), 0x82, uint16(7), []uint16{0x87, 1}, 1.5, uint16(0), player),
			[]string{`"wQuat":0.5,"zQuat":-0.5`, `"velocity":[4.0,5.0,6.0]`, `"commands":[{"commandId":135,"packedSequence":1,"speed":1.5}]`},
			"object ID,padding,padding,object ID"},
		{"GAME_ACTION MOVE_TO_STATE", build(0xF7B1, 1, 0xF61C, 1<<11|0x10, 2.0, []uint16{0x87, 1}, 1.0, place, counters, []byte{1, 0, 0, 0}),
			[]string{placeJSON, `"forwardSpeed":2.0`, `"commandId":135`, `"contact":1`}, "padding"},
		{"GAME_ACTION AUTONOMOUS_POSITION", build(0xF7B1, 1, 0xF753, place, counters, []byte{1, 0, 0, 0}),
			[]string{placeJSON, `"objectTeleportSequence":3`}, "padding"},
		{"GAME_ACTION JUMP", build(0xF7B1, 1, 0xF61B, 0.5, 0.0, 0.0, 4.0, place, counters), []string{placeJSON}, ""},
		{"GAME_ACTION JUMP", build(0xF7B1, 1, 0xF61B, 0.5, 0.0, 0.0, 4.0, counters), []string{`"objectTeleportSequence":3`}, ""},
		{"GAME_ACTION TELL", build(0xF7B1, 1, 0x5D, "caf\xe9 \x80", "Ann"),
			[]string{`{"message":"café €","targetName":"Ann"}`}, "typed text,player name"},
		{"GAME_ACTION TALK", build(0xF7B1, 1, 0x15, "a\x81"), []string{"\"a\ufffd\""}, "typed text"},
		{"HEAR_RANGED_SPEECH", build(0x02BC, "hi", "Ann", other, 60.0, 2),
			[]string{`"range":60.0`, `"type":2`}, "typed text,player name,object ID"},
		{"HEAR_EMOTE", build(0x01E0, other, "Ann", "waves"), []string{`"text":"waves"`}, "object ID,player name,typed text"},
		{"TURBINE_CHAT", globalChat("Ann", strings.Repeat("ü", 200)), []string{`"displayName":"Ann"`, `ü"`},
			"object ID,player name,typed text,character ID"},
		{"GAME_ACTION ACCEPT_TRADE", build(0xF7B1, 1, 0x1FA, other, uint64(0x4004000000000000), 2, player, 1, 0),
			[]string{`"accepted":true`, `"partnerAccepted":false`, `"sequence":2.5`}, "character ID,character ID"},
		{"GAME_ACTION FINISH_BARBER", build(0xF7B1, 1, 0x311, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16),
			[]string{`"headTexture":3`, `"setupId":14`, `"option2":16`}, ""},
		{"GAME_EVENT OPPONENT_TURN", build(0xF7B0, player, 1, 0x284, 0x70000001, 1, 5, other, 4, 6, 4, 7),
			[]string{`"xFrom":4,"xTo":4,"yFrom":6,"yTo":7`}, "character ID,object ID,object ID"},
		{"RECEIVE_ACCOUNT_DATA", build(0xF7CA, 0, 1, "alice", 7), []string{`"adminAccountData":[{"bookieId":7}]`}, "secret"},
		{"RECEIVE_PLAYER_DATA", build(0xF7CB, 0, 1, "Ann", player), []string{`"name":"Ann"`}, "player name,character ID"},
		{"AUTONOMOUS_POSITION", build(0xF753, player, place[4:], counters, 1),
			[]string{`"origin":[1.0,2.0,3.0]`, `"objectTeleportSequence":3`}, "object ID"},
		{"PUBLIC_UPDATE_STRING", build(0x02D6, uint8(1), 25, other, []byte{0, 0, 0}, "Ann"),
			[]string{`"key":25`}, "object ID,padding,player name"},
		{"GAME_EVENT IDENTIFY_OBJECT_RESPONSE", build(0xF7B0, player, 1, 0xC9, other, 8, 1, []uint16{5, 8},
			7, "dear", 8, "Ann", 23, "alice", 4, "Sho", 9001, "custom"),
			[]string{`{"key":9001,"value":"custom"}`}, "character ID,object ID,typed text,player name,secret,game text,typed text"},
	} {
		t.Run(test.name, func(t *testing.T) {
			var decoder message.Decoder
			if name := readExactly(t, &decoder, test.data, wire.EitherWay).ID.Name(); name != test.name {
				t.Errorf("named %s", name)
			}
			root := decoder.Describe(test.data, wire.EitherWay).Root
			for _, part := range test.holds {
				if json := string(root.AppendJSON(nil)); !strings.Contains(json, part) {
					t.Errorf("%s lacks %s", json, part)
				}
			}
			var kinds []string
			root.Walk(func(f *wire.Field) {
				if f.Kind != wire.Plain {
					kinds = append(kinds, f.Kind.String())
				}
			})
			if got := strings.Join(kinds, ","); got != test.kinds {
				t.Errorf("the kinds are %s, want %s", got, test.kinds)
			}
		})
	}
}

func TestEditing(t *testing.T) {
	dirty := slices.Concat(build(0xF7E0, uint16(3)), []byte("oldXYZ"), build(5))
	for _, test := range []struct{ data, want []byte }{
		{dirty, build(0xF7E0, "a new text", 5)},
		{build(0x02D5, uint8(1), 1, []byte("XYZ"), "old"), build(0x02D5, uint8(1), 1, []byte{0, 0, 0}, "a new text")},
		{globalChat("Ann", strings.Repeat("x", 200)), globalChat("a new text", "a new text")},
		{build(0x02BB, "hi", "Ann", other, 2), build(0x02BB, "a new text", "a new text", player, 2)},
	} {
		var decoder message.Decoder
		m := readExactly(t, &decoder, test.data, wire.ToClient)
		wire.Edit(m, &wire.Editor{
			Text: func(_ wire.Kind, text *wire.Text) { text.Overwrite("a new text") },
			Integer: func(_ wire.Kind, id *uint64) {
				if *id == other && m.ID == message.IDHearSpeech {
					*id = player
				}
			},
			Bytes: func(kind wire.Kind, data *[]byte) {
				if kind == wire.Junk {
					clear(*data)
				}
			},
		})
		if got, _, err := wire.Encode(m); !bytes.Equal(got, test.want) {
			t.Errorf("%s\n got %x, %v\nwant %x", m.ID.Name(), got, err, test.want)
		}
	}
}

func TestEditorSeesEveryID(t *testing.T) {
	var decoder message.Decoder
	m := readExactly(t, &decoder, house, wire.ToClient)
	wire.Edit(m, &wire.Editor{
		Text: func(wire.Kind, *wire.Text) {}, Bytes: func(wire.Kind, *[]byte) {},
		Integer: func(kind wire.Kind, id *uint64) {
			if kind.IsID() && *id == other {
				*id = player
			}
		},
	})
	if got, _, _ := wire.Encode(m); !bytes.Equal(got, bytes.ReplaceAll(house, build(other), build(player))) {
		t.Errorf("written as %x", got)
	}
}

func TestDecoderForgetsTheMessageBefore(t *testing.T) {
	bare := build(0xF745, 1, []byte{0x11, 0, 0, 0}, 0, 0, make([]uint16, 10), 0, "", []uint16{1, 1}, 0, 0)
	var decoder message.Decoder
	readExactly(t, &decoder, house, wire.ToClient)
	physics := readExactly(t, &decoder, bare, wire.ToClient).Body.(*message.Object).Physics
	if got := fmt.Sprint(physics.ParentID, physics.Scale); got != "0 1" {
		t.Errorf("the parent and scale are %s", got)
	}
}

func TestFalseCountAddsFewEntries(t *testing.T) {
	const commands = 100_000
	motion := build(0xF74C, player, counters, 0, commands<<7)
	var decoder message.Decoder
	m, _ := decoder.Decode(motion, wire.ToClient)
	if failure := decoder.Failure(); failure == nil || failure.Field != "commands" {
		t.Fatalf("the failure is %v", failure)
	}
	if data, _, _ := wire.Encode(m); len(data) > 10*len(motion) {
		t.Errorf("%d bytes are written as %d", len(motion), len(data))
	}
}
