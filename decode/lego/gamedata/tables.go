// Package gamedata holds the few tables of the game's data that decoding and naming need. Its subpackages read
// them from the game's files. None is public API, and all may change.
package gamedata

import (
	"encoding/json"
	"fmt"
	"maps"
)

// Version is that of the JSON form of Tables, which browsers store and bundles carry. Parse must go on reading
// every earlier one.
const Version = 2

// MetadataKey is where a bundle carries the rows that it needs, as the demo does.
const MetadataKey = "bricksharkGameData"

// Tables is game data from one file or several. Any table can be nil.
type Tables struct {
	Version     int               `json:"version"`
	Components  map[int32][]int32 `json:"components,omitempty"` // by LOT; see components.go
	ObjectNames map[int32]string  `json:"objectNames,omitempty"`
	ObjectTypes map[int32]string  `json:"objectTypes,omitempty"` // such as "Enemies"
	ZoneNames   map[int32]string  `json:"zoneNames,omitempty"`
	ZoneFiles   map[int32]string  `json:"zoneFiles,omitempty"` // the .luz, below res/maps
	// Red, green, blue and alpha from 0 to 1, by the ID that characters use and by LXFML's material ID.
	CharacterColors map[int32][4]float32 `json:"characterColors,omitempty"`
	MaterialColors  map[int32][4]float32 `json:"materialColors,omitempty"`
	Notices         []string             `json:"notices,omitempty"` // what was missing or odd, as sentences

	// Unfinished says that a database's missions, emotes, assets and behaviors are still being read. Such tables are
	// never stored.
	Unfinished bool `json:"unfinished,omitempty"`

	// See missions.go for the lookups. Missions are the database's, and names the locale's, but for those of emotes.
	Missions     Lazy[Mission] `json:"missions,omitzero"`
	MissionNames Lazy[string]  `json:"missionNames,omitzero"`
	TaskTexts    Lazy[string]  `json:"taskTexts,omitzero"` // by Task.UID
	SkillNames   Lazy[string]  `json:"skillNames,omitzero"`
	EmoteNames   Lazy[string]  `json:"emoteNames,omitzero"`

	// Assets is by LOT. Tables that were stored before it was read lack it.
	Assets Lazy[Asset] `json:"assets,omitzero"`

	Behaviors Behaviors `json:"behaviors,omitzero"`
}

// New returns empty tables.
func New() *Tables { return &Tables{Version: Version} }

// Parse reads the JSON form.
func Parse(text []byte) (*Tables, error) {
	var header struct{ Version int }
	var tables Tables
	err := json.Unmarshal(text, &tables)
	if err == nil && tables.Version == 1 {
		tables.upgradeFromVersion1()
	}
	if err == nil && tables.Version == Version {
		return &tables, nil
	}
	if json.Unmarshal(text, &header) == nil && header.Version != 1 && header.Version != Version {
		return nil, fmt.Errorf("its game data has version %d, and this Brickshark reads versions 1 to %d", header.Version, Version)
	}
	return nil, fmt.Errorf("its game data is broken: %w", err)
}

// Merge lays tables over each other, row by row; later ones win, and nil ones are passed over. Notices are left out.
func Merge(layers ...*Tables) *Tables {
	merged := New()
	for _, layer := range layers {
		if layer != nil {
			merged.Unfinished = merged.Unfinished || layer.Unfinished
			overlay(&merged.Components, layer.Components)
			overlay(&merged.ObjectNames, layer.ObjectNames)
			overlay(&merged.ObjectTypes, layer.ObjectTypes)
			overlay(&merged.ZoneNames, layer.ZoneNames)
			overlay(&merged.ZoneFiles, layer.ZoneFiles)
			overlay(&merged.CharacterColors, layer.CharacterColors)
			overlay(&merged.MaterialColors, layer.MaterialColors)
			merged.Missions.overlay(layer.Missions)
			merged.MissionNames.overlay(layer.MissionNames)
			merged.TaskTexts.overlay(layer.TaskTexts)
			merged.SkillNames.overlay(layer.SkillNames)
			merged.EmoteNames.overlay(layer.EmoteNames)
			merged.Assets.overlay(layer.Assets)
			merged.Behaviors.overlay(layer.Behaviors)
		}
	}
	return merged
}

func overlay[V any](base *map[int32]V, rows map[int32]V) {
	if *base == nil {
		*base = maps.Clone(rows)
	} else {
		maps.Copy(*base, rows)
	}
}
