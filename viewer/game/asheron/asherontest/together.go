package asherontest

import (
	"time"

	"brickshark/bundle/asheron/pcapimport/pcaptest"
	"brickshark/decode/asheron/message"
)

// CaveRat lives in the Dungeon of Together.
const CaveRat = 0x80000103

// Together is Marlow's session and Isolde's, on one server. They watch a rat, and Marlow walks and speaks. He takes a portal
// into a dungeon at second 5.1 and she at 7. He logs off at 9 and she at 11.
func Together() *pcaptest.Capture {
	capture := pcaptest.New()
	start, his, hers := capture.Now, capture.Session(), capture.Session()
	at := func(milliseconds int) { capture.Now = start.Add(time.Duration(milliseconds) * time.Millisecond) }
	player := func(id uint32) []byte {
		return Message(message.IDPlayerCreate, func(p *message.PlayerCreate) { p.CharacterID = id })
	}
	marlow := Create(Marlow, "Marlow Fenn", message.ItemTypeCreature, message.TraitPlayer, At(Shoushi, 88, 107))
	isolde := Create(Isolde, "Isolde Vane", message.ItemTypeCreature, message.TraitPlayer, At(Shoushi, 92, 110))
	rat := Create(Rat, "Brown Rat", message.ItemTypeCreature, message.TraitAttackable, At(Shoushi, 80, 112))
	his.FromServer(player(Marlow), marlow, isolde, rat)
	hers.FromServer(player(Isolde), isolde, marlow, rat)

	// Her copies of the first two steps come after his of the second.
	ratStep := func(n uint16) []byte { return Report(Rat, At(Shoushi, 80+float32(n), 112), n, 0) }
	at(1000)
	his.FromServer(ratStep(1), ratStep(2))
	his.FromClient(Claim(At(Shoushi, 90, 107), 0))
	at(1200)
	his.FromClient(Claim(At(Shoushi, 91, 107), 0))
	hers.FromServer(ratStep(1), ratStep(2), ratStep(3), Report(Marlow, At(Shoushi, 90, 107), 1, 0))
	at(2000)
	his.FromServer(ratStep(3))
	his.FromClient(Claim(At(Shoushi, 92, 107), 0))

	at(4000)
	his.FromClient(Chat(message.IDTalk, 0, "", "follow me"))
	his.FromServer(Chat(message.IDHearSpeech, Marlow, "Marlow Fenn", "follow me"))
	hers.FromServer(Chat(message.IDHearSpeech, Marlow, "Marlow Fenn", "follow me"))

	// He is told of the dungeon's rat before he is there. She hears of his teleport first, while he still walks.
	caveRat := Create(CaveRat, "Cave Rat", message.ItemTypeCreature, message.TraitAttackable, At(Dungeon, 40, -60))
	at(5000)
	his.FromServer(caveRat)
	at(5100)
	hers.FromServer(Report(Marlow, At(Dungeon, 30, -60), 2, 1))
	at(5200)
	his.FromClient(Claim(At(Shoushi, 93, 107), 0))
	his.FromServer(Report(Marlow, At(Dungeon, 30, -60), 2, 1))
	at(6000)
	his.FromClient(Claim(At(Dungeon, 32, -60), 1))
	at(7000)
	hers.FromServer(Report(Isolde, At(Dungeon, 30, -60), 1, 1), caveRat)
	his.FromServer(Report(Isolde, At(Dungeon, 30, -60), 1, 1))

	at(9000)
	his.FromServer(Blank(message.IDLogOff))
	at(10000)
	hers.FromServer(Report(CaveRat, At(Dungeon, 41, -60), 1, 0))
	at(11000)
	hers.FromServer(Blank(message.IDLogOff))
	return capture
}
