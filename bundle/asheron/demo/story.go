package demo

import (
	"brickshark/decode/asheron/message"
	"brickshark/decode/wire"
)

const creature, food, misc = message.ItemTypeCreature, 0x20, 0x80

// The classes' numbers are invented.
var (
	player    = class{1, creature, message.TraitPlayer | message.TraitAttackable}
	vendor    = class{900001, creature, message.TraitStuck | message.TraitVendor}
	townsfolk = class{900002, creature, message.TraitStuck}
	rat       = class{900003, creature, message.TraitAttackable}
	door      = class{900004, misc, message.TraitStuck | message.TraitDoor}
	fixture   = class{900005, misc, message.TraitStuck}
	lifestone = class{900006, misc, message.TraitStuck | message.TraitLifestone}
	portal    = class{900007, misc, message.TraitStuck | message.TraitPortal}
	fruit     = class{900008, food, 0}
)

// The main street runs north along x = 90, to the square.
var square = spot{90, 100}

func (s *session) tell() {
	const own, friend, fixed, spawned = 0x50000001, 0x50000002, 0x7A9B4000, 0x80000000
	s.logIn(own, "Tamsin")
	s.own = s.create(own, "Tamsin", player, spot{90, 58}, square)
	s.create(fixed, "Life Stone", lifestone, spot{86, 60}, square)
	s.create(fixed+1, "Well", fixture, square, spot{90, 0})
	var keepers []*figure
	for i, name := range []string{"Baker", "Bowyer", "Tailor", "Archmage", "Healer", "Innkeeper"} {
		side, north, id := float64(i%2*2-1), 70+float64(i/2)*10, fixed+10+3*uint32(i)
		s.create(id, "Door", door, spot{90 + 8*side, north}, spot{90, north})
		s.create(id+1, "Lamp Post", fixture, spot{90 + 5*side, north + 5}, spot{90, north + 5})
		keepers = append(keepers, s.create(id+2, name, vendor, spot{90 + 6*side, north - 2}, spot{90, north - 2}))
	}
	crier := s.create(spawned+1, "Town Crier", townsfolk, spot{94, 103}, spot{90, 90})
	guard := s.create(spawned+2, "Town Guard", townsfolk, spot{92, 92}, square)
	apple := s.create(spawned+3, "Apple", fruit, spot{87, 71}, square)
	s.create(fixed+2, "Portal to the Cellar", portal, spot{110, 106}, square)
	osric := s.create(friend, "Osric", player, spot{72, 108}, square)
	s.send(wire.ToServer, message.IDLoginComplete, nil)

	guard.setOff(1.2, spot{92, 64}, spot{88, 64}, spot{88, 92})
	s.wait(1)
	s.say(s.own, "Good morning, all.")
	s.walk(spot{89, 65}, spot{86.5, 68})
	s.say(keepers[0], "Take an apple for the road.")
	s.walk(spot{87, 70.2})
	s.send(wire.ToClient, message.IDPickupEvent, &message.PickupEvent{ObjectID: apple.ObjectID})
	s.wait(1)
	osric.setOff(2.5, spot{84, 102}, spot{87, 96.5})
	s.walk(spot{90, 76}, spot{92, 84}, spot{89, 94.5})
	s.say(crier, "Rats in the cellar again!")
	s.say(osric, "Shall we have a look?")
	s.say(s.own, "After you.")
	osric.setOff(4.5, spot{95, 97}, spot{109.5, 105.5})
	s.wait(2)
	s.walk(spot{95, 97}, spot{106, 103.5})
	s.delete(osric)
	s.walk(spot{109.5, 105.5})

	s.teleportToCellar(spot{10, -30})
	s.create(0x701D9000, "Portal to the Town", portal, spot{10, -34}, spot{10, 0})
	s.create(0x701D9001, "Door", door, spot{10, -6}, spot{10, -30})
	osric = s.create(friend, "Osric", player, spot{12, -26}, spot{10, 0})
	for i := range uint32(3) {
		east := 6 + 4*float64(i)
		s.create(spawned+10+i, "Cellar Rat", rat, spot{east, -10}, spot{10, -30}).setOff(1.5, spot{20 - east, -16}, spot{east, -19})
	}
	s.send(wire.ToServer, message.IDLoginComplete, nil)
	s.wait(1)
	s.walk(spot{9, -24})
	s.say(osric, "That is three more than I was told.")
	s.wait(3)
	s.send(wire.ToServer, message.IDLogOff, nil)
	s.wait(1)
	s.send(wire.ToClient, message.IDLogOff, nil)
	s.send(wire.ToServer, message.IDDisconnect, nil)
}
