// Package asherontest makes captures of Asheron's Call for tests. It is not public API and may change.
package asherontest

import (
	"bytes"
	"encoding/hex"
	"testing"
	"time"

	"brickshark/bundle/asheron/pcapimport"
	"brickshark/bundle/asheron/pcapimport/pcaptest"
	"brickshark/bundle/pcap"
	"brickshark/decode/asheron/message"
	"brickshark/decode/fixtures"
	"brickshark/decode/wire"
)

// Who and what is in Play. All are invented.
const (
	Account, Password = "marlow_account", "hunter2hunter2"

	Marlow, Alt, Isolde = 0x5001A2B3, 0x5001A2B4, 0x500C7D11
	Rat, Sword, Portal  = 0x80000101, 0x80000102, 0x7DA55001

	Shoushi, Dungeon = 0xDA55001D, 0x01D90108
)

// Message encodes one, whose body fill may change.
func Message[Body wire.Layout](id message.ID, fill func(Body)) []byte {
	m := message.New(id, wire.EitherWay)
	m.Player = Marlow
	if fill != nil {
		fill(m.Body.(Body))
	}
	data, _, err := wire.Encode(m)
	return fixtures.Must(data, err)
}

// Blank is a message with every field zero.
func Blank(id message.ID) []byte { return Message[wire.Layout](id, nil) }

// At is a position that faces north.
func At(cell uint32, x, y float32) message.Position {
	return message.Position{Cell: cell, Origin: wire.Vec3{x, y, 20}, Rotation: wire.Identity}
}

// Create is a CREATE_OBJECT.
func Create(id uint32, name string, itemType, traits uint32, at message.Position) []byte {
	return Message(message.IDCreateObject, func(o *message.Object) {
		o.ObjectID, o.Physics.Flags, o.Physics.Position = id, message.PhysicsHasPosition, at
		o.Weenie.Name.Value, o.Weenie.ClassID.Value, o.Weenie.ItemType, o.Weenie.Traits = name, 7, itemType, traits
	})
}

// Report is an UPDATE_POSITION with its counters.
func Report(id uint32, at message.Position, position, teleport uint16) []byte {
	return Message(message.IDUpdatePosition, func(u *message.UpdatePosition) {
		u.ObjectID, u.Position, u.PositionSequence, u.TeleportSequence = id, at, position, teleport
	})
}

// Claim is a client's AUTONOMOUS_POSITION.
func Claim(at message.Position, teleport uint16) []byte {
	return Message(message.IDAutonomousPosition, func(m *message.Move) { m.Position, m.TeleportSequence = at, teleport })
}

// Chat is any message with a message.Chat. other is its sender or its target.
func Chat(id message.ID, other uint32, name, text string) []byte {
	return Message(id, func(c *message.Chat) {
		c.SenderID, c.TargetID, c.SenderName.Value, c.TargetName.Value, c.Text.Value = other, Marlow, name, name, text
	})
}

// List is the account's CHARACTER_LIST.
func List() []byte {
	return Message(message.IDCharacterList, func(l *message.CharacterList) {
		l.Account.Value, l.Characters = Account, []message.Character{{CharacterID: Marlow}, {CharacterID: Alt}}
		l.Characters[0].Name.Value, l.Characters[1].Name.Value = "Marlow Fenn", "Second Self"
	})
}

// Enter is the client's choice of a character.
func Enter(character uint32) []byte {
	return Message(message.IDEnterWorld, func(e *message.EnterWorld) { e.CharacterID, e.Account.Value = character, Account })
}

// Arrive plays from the login until Marlow stands in Shoushi.
func Arrive(capture *pcaptest.Capture) *pcaptest.Session {
	s := capture.Session()
	s.Login(Account, Password)
	s.FromServer(List(), Blank(message.IDServerName), Blank(message.IDDDDEnd))
	capture.Wait(time.Second)
	s.FromClient(Blank(message.IDEnterWorldRequest))
	s.FromServer(Blank(message.IDEnterWorldReady))
	s.FromClient(Enter(Marlow))
	capture.Wait(time.Second)
	s.FromServer(
		Blank(message.IDPlayerDescription),
		Message(message.IDPlayerCreate, func(p *message.PlayerCreate) { p.CharacterID = Marlow }),
		Create(Marlow, "Marlow Fenn", message.ItemTypeCreature, message.TraitPlayer, At(Shoushi, 88, 107)),
	)
	return s
}

// Play is a whole session. Marlow arrives at second 2, walks east into the next landblock, talks with Isolde from
// second 12, picks up a sword at 14, takes a portal into a dungeon at 15, and logs off at 20.
func Play() *pcaptest.Capture {
	capture := pcaptest.New()
	s := Arrive(capture)
	s.FromServer(
		Create(Isolde, "Isolde Vane", message.ItemTypeCreature, message.TraitPlayer, At(Shoushi, 92, 110)),
		Create(Rat, "Brown Rat", message.ItemTypeCreature, message.TraitAttackable, At(Shoushi, 80, 112)),
		Create(Sword, "Sword", 1, 0, At(Shoushi, 90, 103)),
		Create(Portal, "Cave Portal", 0, message.TraitPortal, At(Shoushi, 97, 101)),
	)
	for step := range 10 {
		capture.Wait(time.Second)
		if x := float32(100 + 12*step); x < 192 {
			s.FromClient(Claim(At(Shoushi, x, 107), 0))
		} else {
			s.FromClient(Claim(At(Shoushi+1<<24, x-192, 107), 0))
		}
	}
	s.FromClient(Chat(message.IDTalk, 0, "", "meet me by the lifestone"))
	s.FromServer(Chat(message.IDHearSpeech, Marlow, "Marlow Fenn", "meet me by the lifestone"))
	capture.Wait(time.Second)
	s.FromServer(Chat(message.IDHearTell, Isolde, "Isolde Vane", "the café is closed"))
	s.FromClient(Chat(message.IDTell, 0, "Isolde Vane", "a pity indeed"))
	s.FromServer(Chat(message.IDServerMessage, 0, "", `You tell Isolde Vane, "a pity indeed"`))
	capture.Wait(time.Second)
	s.FromServer(Message(message.IDPickupEvent, func(p *message.PickupEvent) { p.ObjectID = Sword }))
	capture.Wait(time.Second)
	s.FromServer(Blank(message.IDPlayerTeleport), Report(Marlow, At(Dungeon, 30, -60), 1, 1))
	capture.Wait(5 * time.Second)
	s.FromClient(Blank(message.IDLogOff))
	s.FromServer(Blank(message.IDLogOff), List(), Blank(message.IDServerName))
	capture.Wait(time.Second)
	s.Disconnect()
	return capture
}

// TownMessage is a real server's message, and what another decoder read from it.
type TownMessage struct {
	Hex, ID, Name, Cell string
	XYZ                 []float32
}

// Town frames the outside data's town messages as a capture, 20 ms apart.
func Town(t testing.TB) (*pcaptest.Capture, []TownMessage) {
	capture, messages := pcaptest.New(), fixtures.Lines[TownMessage](fixtures.Outside(t, "asherons-call/town-messages.jsonl"))
	s := capture.Session()
	for _, m := range messages {
		s.FromServer(fixtures.Must(hex.DecodeString(m.Hex)))
		capture.Wait(20 * time.Millisecond)
	}
	return capture, messages
}

// Bundle imports a pcap.
func Bundle(capture []byte) []byte {
	var out bytes.Buffer
	fixtures.Must(0, pcapimport.Import(&out, pcap.Frames(bytes.NewReader(capture), int64(len(capture))), nil))
	return out.Bytes()
}
