package standin

import (
	"encoding/hex"
	"testing"

	"brickshark/decode/asheron/message"
	"brickshark/decode/fixtures"
	"brickshark/decode/wire"
)

// WorldName is what the server calls itself.
const WorldName = "Stand-in"

// The default accounts, which are invented. Marlow and Isolde start 8 m apart.
var (
	Marlow = Account{"marlow_account", "hunter2hunter2", []Character{
		{0x5001A2B3, "Marlow", At(84, 108)}, {0x5001A2B4, "Marlow the Younger", At(84, 100)},
	}}
	Isolde = Account{"isolde_account", "correct horse battery", []Character{{0x500C7D11, "Isolde", At(92, 108)}}}
)

// The objects of Town.
const (
	Lifestone, Baker, Door, Portal = 0x7DA55001, 0x7DA55002, 0x7DA55003, 0x7DA55004
	Rat, Apple                     = 0x80000101, 0x80000102
)

// At is a place in the town's landblock, in metres from its corner, facing north.
func At(x, y float32) message.Position {
	const landblock, cellSize, cellsPerSide, ground = 0xDA550000, 24, 8, 20
	cell := landblock + uint32(x/cellSize)*cellsPerSide + uint32(y/cellSize) + 1
	return message.Position{Cell: cell, Origin: wire.Vec3{x, y, ground}, Rotation: wire.Quat{0, 0, 0, 1}}
}

// Town is the default world: six invented objects.
func Town() [][]byte {
	const food, misc, portal, lifestone = 0x20, 0x80, 0x10000, 0x10000000
	return [][]byte{
		Create(Lifestone, "Life Stone", lifestone, message.TraitStuck|message.TraitLifestone, At(80, 116)),
		Create(Baker, "Baker", message.ItemTypeCreature, message.TraitStuck|message.TraitVendor, At(100, 120)),
		Create(Door, "Door", misc, message.TraitStuck|message.TraitDoor, At(100, 116)),
		Create(Portal, "Portal to the Cellar", portal, message.TraitStuck|message.TraitPortal, At(60, 90)),
		Create(Rat, "Grey Rat", message.ItemTypeCreature, message.TraitAttackable, At(110, 96)),
		Create(Apple, "Apple", food, 0, At(86, 112)),
	}
}

// Create is a CREATE_OBJECT.
func Create(id uint32, name string, itemType, traits uint32, at message.Position) []byte {
	return encode(message.IDCreateObject, func(m *message.Object) {
		m.ObjectID, m.Physics.Flags, m.Physics.Position = id, message.PhysicsHasPosition, at
		m.Weenie.Name, m.Weenie.ItemType, m.Weenie.Traits = text(name), itemType, traits
	})
}

// Delta is the account of RealTown's own character.
var Delta = Account{"delta_account", "a password of delta's", []Character{{ID: 0x50000001, Name: "+Delta"}}}

// RealTown is a server that sends what a real one sent to a character entering Shoushi: 95 objects, of which Delta's
// character is one. Marlow and Isolde may log in too. Without the outside data, the test is skipped.
func RealTown(t testing.TB) Options {
	t.Helper()
	options := Options{Accounts: []Account{Delta, Marlow, Isolde}}
	for _, line := range fixtures.Lines[struct{ Hex string }](fixtures.Outside(t, "asherons-call/town-messages.jsonl")) {
		data := fixtures.Must(hex.DecodeString(line.Hex))
		switch message.Identify(data) {
		case message.IDDDDInterrogation, message.IDDDDEnd, message.IDServerName, message.IDEnterWorldReady: // of the login
		default:
			options.World = append(options.World, data)
		}
	}
	return options
}
