// Package words has the turns of phrase that LEGO Universe's events and summaries share. It is not public API and may
// change.
package words

import (
	"fmt"

	"brickshark/decode/lego/gamedata"
)

// Goods is such as "3 × Plum".
func Goods(count int64, name string) string {
	if count != 1 {
		return fmt.Sprintf("%d × %s", count, name)
	}
	return name
}

// Coins is such as "1 coin".
func Coins(count int64) string {
	if count == 1 {
		return "1 coin"
	}
	return fmt.Sprint(count, " coins")
}

// Mission is such as `achievement “Pet Collector” (412)`, or without the locale "achievement 412 (Pets)".
func Mission(tables *gamedata.Tables, id int32) string {
	title := Titled(tables, MissionNoun(tables, id), id)
	if row, _ := tables.Mission(id); row.Type != "" && tables.MissionNames.Rows()[id] == "" {
		return title + " (" + row.Type + ")"
	}
	return title
}

// MissionNoun does not guess where the database is missing.
func MissionNoun(tables *gamedata.Tables, id int32) string {
	if _, known := tables.Mission(id); known {
		return tables.MissionNoun(id)
	}
	return "mission or achievement"
}

// Titled is a noun with a mission's name, if the locale has one, and its number.
func Titled(tables *gamedata.Tables, noun string, id int32) string {
	if name := tables.MissionNames.Rows()[id]; name != "" {
		return fmt.Sprintf("%s “%s” (%d)", noun, name, id)
	}
	return fmt.Sprintf("%s %d", noun, id)
}

// Where items and coins come from, among others.
const (
	NoSource = 0
	Vendor   = 9
	Pickup   = 11
)

var sources = map[int64]string{
	1: "from a chest", 2: "for a mission", 3: "through the mail", 5: "for an achievement", 6: "in a trade",
	7: "for a build", Vendor: "at a vendor", 10: "for an activity", Pickup: "as loot", 13: "on a property",
	14: "by a GM command", 17: "for a claim code", 18: "from a package", 19: "by crafting", 20: "for a new level",
}

// Source is such as " for a mission", or "" for a source that tells a player nothing.
func Source(source int64) string {
	if text := sources[source]; text != "" {
		return " " + text
	}
	return ""
}
