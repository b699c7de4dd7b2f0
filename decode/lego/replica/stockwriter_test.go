package replica_test

import (
	"encoding/binary"
	"math"
	"slices"
	"strings"
)

// This file plays stock DarkflameServer 3.0.0: which components it gives an object, and the bits of each. It shares
// nothing with the decoder, not even the codec.

type bitWriter struct {
	data   []byte
	length int
}

func (w *bitWriter) bit(set bool) {
	if w.length%8 == 0 {
		w.data = append(w.data, 0)
	}
	if set {
		w.data[w.length/8] |= 0x80 >> (w.length % 8)
	}
	w.length++
}

// put writes a string of 0 and 1 as those bits, an int as 32 bits, a float64 as a 32-bit float, and all else as it is.
func (w *bitWriter) put(values ...any) {
	for _, value := range values {
		switch v := value.(type) {
		case bool:
			w.bit(v)
		case string:
			for _, digit := range v {
				w.bit(digit == '1')
			}
		case int:
			w.put(int32(v))
		case float64:
			w.put(math.Float32bits(float32(v)))
		default:
			raw, err := binary.Append(nil, binary.LittleEndian, v)
			if err != nil {
				panic(err)
			}
			for i := range 8 * len(raw) {
				w.bit(raw[i/8]&(0x80>>(i%8)) != 0)
			}
		}
	}
}

// spawn is an object as the server knows it.
type spawn struct {
	lot    int32
	rows   map[int32]int32 // component_id by component_type
	player bool

	// From the zone's files.
	smashable, phantom, scripted, onPlatformPath, trigger bool
	// Whether its platform has been set going.
	moving bool
}

// components names what the object gets, in the order in which it is written.
func (s spawn) components() []string {
	above0 := func(componentType int32) bool { return s.rows[componentType] > 0 }
	listed := func(componentType int32) bool {
		id, found := s.rows[componentType]
		return found && id >= 0
	}
	if s.lot == 14 {
		return []string{"SIMPLE_PHYSICS", "ITEM of a model", "MUTABLE_MODEL_BEHAVIORS", "RENDER", "DESTROYABLE"}
	}
	model := listed(42) && !above0(26)
	character := above0(4) || s.player
	early := above0(7) || above0(23)
	destroyable := early || s.smashable || model

	var names []string
	add := func(name string, present bool) {
		if present {
			names = append(names, name)
		}
	}
	add("POSSESSABLE", above0(108))
	add("MODULE_ASSEMBLY", above0(61))
	add("CONTROLLABLE_PHYSICS", above0(1))
	add("SIMPLE_PHYSICS", above0(3) && !s.phantom)
	add("RIGID_BODY_PHANTOM_PHYSICS", above0(20))
	add("HAVOK_VEHICLE_PHYSICS", above0(30))
	add("PHANTOM_PHYSICS", above0(40) || s.phantom)
	add("SOUND_TRIGGER", listed(77))
	add("RACING_SOUND_TRIGGER", listed(79) && !listed(77))
	add("BUFF", above0(7))
	add("DESTROYABLE", early)
	add("COLLECTIBLE", above0(23))
	add("PET", above0(26))
	add("POSSESSOR", character)
	add("LEVEL_PROGRESSION", character)
	add("PLAYER_FORCED_MOVEMENT", character)
	add("CHARACTER", character)
	add("ITEM", above0(11) && !above0(26) && !model)
	add("INVENTORY", above0(17) || s.player)
	add("SCRIPT", listed(5) || s.scripted || s.player || s.lot == 2365)
	add("SKILL", listed(9) || s.player)
	add("BASE_COMBAT_AI", above0(60))
	add("DESTROYABLE", above0(48) && destroyable && !early)
	add("DESTROYABLE that a quick build makes up", above0(48) && !destroyable)
	add("QUICK_BUILD", above0(48))
	add("MOVING_PLATFORM", listed(25) || s.onPlatformPath)
	add("SWITCH", listed(49))
	add("VENDOR", above0(16))
	add("DONATION_VENDOR", listed(100) && !above0(16))
	add("ACHIEVEMENT_VENDOR", listed(102) && !listed(100) && !above0(16))
	add("BOUNCER", listed(6))
	add("SCRIPTED_ACTIVITY", listed(39))
	add("SHOOTING_GALLERY", above0(19))
	add("RACING_CONTROL", above0(71))
	add("LUP_EXHIBIT", listed(75))
	add("ITEM of a model", model)
	add("MUTABLE_MODEL_BEHAVIORS", model)
	add("RENDER", above0(2) && s.lot != 2365 || s.player)
	add("DESTROYABLE", destroyable && !early && !above0(48))
	add("MINI_GAME_CONTROL", above0(50))
	return names
}

// shownNames is components as the decoder should name them.
func (s spawn) shownNames() (names []string) {
	for _, name := range s.components() {
		names = append(names, strings.Fields(name)[0])
	}
	return names
}

const spawnedID = int64(1<<58 | 77)

var (
	somewhere = [3]float32{12.5, -3, 801}
	turned    = [4]float32{0, 0.6, 0, 0.8}
	nowhere   = [3]float32{}
)

func (s spawn) packet(constructing bool) *bitWriter {
	w := &bitWriter{}
	if constructing {
		w.put(uint8(36), "1", uint16(9), spawnedID, s.lot, uint8(0), 0, "0", s.trigger, "1", spawnedID+1, "0000", "100")
	} else {
		w.put(uint8(39), uint16(9), "0")
	}
	for _, name := range s.components() {
		w.put(s.body(name, constructing)...)
	}
	w.put("0")
	return w
}

// body is a component in a construction, or in an update for which all of it has changed.
func (s spawn) body(name string, constructing bool) []any {
	all := func(values ...any) []any { return values }
	once := func(values ...any) []any {
		if constructing {
			return values
		}
		return nil
	}
	later := func(values ...any) []any {
		if constructing {
			return nil
		}
		return values
	}
	place := all("1", somewhere, turned)
	oneName := all(uint16(2), []uint16{'a', 'b'})
	players := all("1", 1, spawnedID+2, [10]float32{3})
	switch name {
	case "POSSESSABLE":
		return all("1", "1", spawnedID+2, "1", 9, "0")
	case "MODULE_ASSEMBLY":
		return once(slices.Concat(all("1", "1", spawnedID+3, "0"), oneName)...)
	case "CONTROLLABLE_PHYSICS":
		return slices.Concat(once("01", [7]int32{}), all("1", 1.0, 1.0, "1", 0.0, "0", "10"), place, all("10000"), later("0"))
	case "SIMPLE_PHYSICS":
		return slices.Concat(once("0", 0), all("1", nowhere, nowhere, "1", 5), place)
	case "RIGID_BODY_PHANTOM_PHYSICS":
		return place
	case "HAVOK_VEHICLE_PHYSICS":
		return slices.Concat(place, all("10000", "1", 0.0, 0.0, "00", 125.0), later("0"), once(uint8(3), "1"), all("0"))
	case "PHANTOM_PHYSICS":
		return append(place, "10")
	case "SOUND_TRIGGER", "RACING_SOUND_TRIGGER":
		return all("1", uint8(1), uint8(2), []byte("ab"), 1, 0.0, uint8(0), uint8(1), [16]byte{7}, 1, uint8(0), uint8(0))
	case "BUFF":
		return once("00")
	case "DESTROYABLE":
		stats := all("1", 4, 4.0, 0, 0.0, 0, 0.0, 0, "000", 4.0, 0.0, 0.0, 2, -1, 6, "1")
		return slices.Concat(once("1", [9]int32{}), stats, once("0000"), all("10"))
	case "DESTROYABLE that a quick build makes up":
		return append(once("0"), "00")
	case "COLLECTIBLE":
		return all(int16(3))
	case "PET":
		return append(all("1", 67108866, 0, "00"), once("0")...)
	case "POSSESSOR":
		return all("10", uint8(0))
	case "LEVEL_PROGRESSION":
		return all("1", 12)
	case "PLAYER_FORCED_MOVEMENT":
		return all("101")
	case "CHARACTER":
		return append(once("0000", [10]int32{1}, [4]int64{2}, "0", [27]int64{3}, "00"), "000")
	case "ITEM", "SWITCH", "BOUNCER":
		return all("0")
	case "INVENTORY":
		return all("1", 1, spawnedID+4, 4106, "0", "1", 1, "000", "1", "0")
	case "SCRIPT", "SKILL":
		return once("0")
	case "BASE_COMBAT_AI":
		return all("1", 3, int64(0))
	case "QUICK_BUILD":
		return append(all("1", 0, "1", 0, "01", 0.0, 0.0), once("0", somewhere, "1")...)
	case "MOVING_PLATFORM":
		if !s.moving {
			return all("00")
		}
		return slices.Concat(all("111"), oneName, all(0, "0", "1", 4, "1", 25, -1, "00", 0.5, somewhere, 0, 1, 0.0, 0.0))
	case "VENDOR", "ACHIEVEMENT_VENDOR":
		return all("110")
	case "DONATION_VENDOR":
		return all("100", "1", 0.5, 10, 10)
	case "SCRIPTED_ACTIVITY":
		return players
	case "SHOOTING_GALLERY":
		return slices.Concat(players, once(somewhere, nowhere), all("1", [3]float64{100, 0.8, 30}, nowhere, 0.0, somewhere, int64(0), -1.0, 58.0))
	case "RACING_CONTROL":
		return slices.Concat(all("1", 0, "1", uint16(0), "10", "0", constructing), once(append(all(uint16(3)), oneName...)...), all("0"))
	case "LUP_EXHIBIT":
		return all("1", 11121)
	case "ITEM of a model":
		return all("1", spawnedID, 0, "0")
	case "MUTABLE_MODEL_BEHAVIORS":
		return append(all("10", 2, somewhere, turned, "1", 0, "0"), once("0")...)
	case "RENDER":
		return once(0)
	case "MINI_GAME_CONTROL":
		return all(0x40000000)
	}
	panic(name)
}
