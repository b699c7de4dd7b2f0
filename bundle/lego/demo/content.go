package demo

import (
	"math"

	"brickshark/decode/lego/gamedata"
	"brickshark/decode/lego/replica"
	"brickshark/decode/wire"
)

// Everything here is invented. But for those of players and brick models, the LOTs and zones lie outside the game's ranges,
// so its database cannot clash.
const (
	harborZone   = 9100
	woodsZone    = 9200
	propertyZone = 9250
)

const (
	lotHarborMaster = 90001 + iota
	lotTrader
	lotRanger
	lotCrate
	lotLantern
	lotCrane
	lotStar
	lotSprocket
	lotOtter
	lotRaft
)

var templates = map[int32]struct {
	name, objectType string
	components       []int32
}{
	replica.PlayerLOT:     {"Player", "Player", []int32{1, 2, 4, 7, 9, 17, 107}},
	replica.BrickModelLOT: {"Brick Model", "UserGeneratedModels", []int32{2, 3, 11, 42}},
	lotHarborMaster:       {"Harbor Master Quill", "NPC", []int32{2, 3, 73}},
	lotTrader:             {"Trader Fennel", "NPC", []int32{2, 3, 16}},
	lotRanger:             {"Ranger Moss", "NPC", []int32{1, 2}},
	lotCrate:              {"Cargo Crate", "Smashables", []int32{2, 3, 7}},
	lotLantern:            {"Lantern", "Environmental", []int32{2, 3}},
	lotCrane:              {"Dock Crane", "Rebuildables", []int32{2, 3, 7, 48}},
	lotStar:               {"Brass Star", "Collectible", []int32{2, 23, 40}},
	lotSprocket:           {"Stray Sprocket", "Enemies", []int32{1, 2, 7, 9, 60}},
	lotOtter:              {"Clockwork Otter", "Pets", []int32{1, 2, 26}},
	lotRaft:               {"Ferry Raft", "MovingPlatforms", []int32{2, 3, 25}},
}

func gameData() *gamedata.Tables {
	tables := gamedata.New()
	tables.Components, tables.ObjectNames, tables.ObjectTypes = map[int32][]int32{}, map[int32]string{}, map[int32]string{}
	tables.ZoneNames = map[int32]string{harborZone: "Tidepool Harbor", woodsZone: "Lantern Woods", propertyZone: "Clover Meadow"}
	tables.CharacterColors = characterColors
	for lot, template := range templates {
		tables.Components[lot], tables.ObjectNames[lot], tables.ObjectTypes[lot] = template.components, template.name, template.objectType
	}
	return tables
}

var playerNames = [partySize]string{"PipWrenchley", "MarlaCogsworth", "JunoBrightbolt", "TobinFlint"}

// characterColors has IDs that the game's table lacks. Each player has a shirt and then trousers.
var characterColors = map[int32][4]float32{
	firstColor: {0.08, 0.38, 0.8, 1}, firstColor + 1: {0.3, 0.32, 0.35, 1},
	firstColor + 2: {0.96, 0.47, 0.1, 1}, firstColor + 3: {0.08, 0.18, 0.35, 1},
	firstColor + 4: {0.1, 0.6, 0.25, 1}, firstColor + 5: {0.4, 0.22, 0.1, 1},
	firstColor + 6: {0.62, 0.16, 0.6, 1}, firstColor + 7: {0.82, 0.72, 0.5, 1},
}

const firstColor = 9001

// Places in replica.CharacterData.Look.
const shirtLook, trousersLook = 3, 4

var propertyChatLines = [...]string{
	"love the red roof", "is there room for a workshop?", "mind the flowers!", "needs more windows", "can I move in?",
	"so many bricks", "best plot in the meadow",
}

var chatLines = [...]string{
	"anyone up for the woods?", "race you to the crane", "found a brass star!", "careful, sprockets ahead",
	"brb, smashing crates", "that otter keeps following me", "meet at the lanterns", "nice build", "wait for me!",
}

const floor = 20

// placement is an object of a level. With a roam radius it wanders around its place.
type placement struct {
	lot        int32
	x, z, roam float32
}

func level(zone uint16) []placement {
	if zone == propertyZone {
		return ring(lotLantern, 6, 31)
	}
	if zone == harborZone {
		return append(ring(lotLantern, 8, 27),
			placement{lotHarborMaster, -9, -13, 0}, placement{lotTrader, 14, -11, 0}, placement{lotCrane, -19, 6, 0},
			placement{lotRaft, 4, -24, 0}, placement{lotStar, 21, 8, 0}, placement{lotOtter, 3, 6, 9},
			placement{lotCrate, 18, -15, 0}, placement{lotCrate, 20.5, -13, 0}, placement{lotCrate, -14, 15, 0},
			placement{lotCrate, -16.5, 13.5, 0}, placement{lotCrate, -17, -16, 0}, placement{lotSprocket, -30, -26, 6})
	}
	return append(append(ring(lotLantern, 12, 34), ring(lotCrate, 5, 21)...),
		placement{lotRanger, 0, -6, 6}, placement{lotStar, -25, -9, 0}, placement{lotStar, 12, 26, 0},
		placement{lotSprocket, 20, -18, 8}, placement{lotSprocket, -22, 14, 8}, placement{lotSprocket, -12, -25, 7})
}

func ring(lot int32, count int, radius float64) (placements []placement) {
	for i := range count {
		sin, cos := math.Sincos(2 * math.Pi * (float64(i) + 0.3) / float64(count))
		placements = append(placements, placement{lot: lot, x: float32(radius * sin), z: float32(radius * cos)})
	}
	return placements
}

func facing(heading float64) wire.Quat {
	sin, cos := math.Sincos(heading / 2)
	return wire.Quat{0, float32(sin), 0, float32(cos)}
}
