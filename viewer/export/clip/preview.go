package clip

import (
	"cmp"
	"fmt"
	"slices"

	"brickshark/decode/sorting"
	"brickshark/viewer/game"
	"brickshark/viewer/index"
)

// Preview says what a clip's bundle holds. No list is null.
type Preview struct {
	Seconds float64  `json:"seconds"` // from the first record to the last
	LeadIn  float64  `json:"leadIn"`  // how many of those seconds come before the chosen range
	Records int      `json:"records"`
	Packets []Count  `json:"packets"` // by name, the commonest first
	Players []string `json:"players"` // their stand-in names
	Objects []Count  `json:"objects"` // other than players, by name
	Zones   []string `json:"zones"`
	Rows    []Count  `json:"rows"`  // of the game's database, by table
	Scene   []string `json:"scene"` // what a scene clip holds, as sentences
	Cut     []string `json:"cut"`   // what was left out, as sentences
}

// Count is how many things have a name.
type Count struct {
	Name  string `json:"name"`
	Count int    `json:"count"`
}

func preview(x *index.Index) (Preview, error) {
	var n note
	if err := x.Metadata().Decode(game.ClipKey, &n); err != nil {
		return Preview{}, err
	}
	p := Preview{
		Seconds: x.Seconds(x.End()), LeadIn: float64(n.LeadInMs) / 1000, Records: x.Len(),
		Players: []string{}, Zones: []string{}, Scene: []string{}, Cut: n.sentences(),
	}
	if terrain := x.ClipTerrain(); terrain != nil {
		p.Scene = append(p.Scene, terrain.About())
		p.Cut = append(p.Cut, terrain.Lacks(), "Packets of terrain keep only their header, unless they were selected.")
	}
	packets, objects := map[string]int{}, map[string]int{}
	for _, kind := range x.Kinds() {
		if kind.Gap {
			packets["(packets lost)"] += kind.Count
		} else {
			packets[kind.Name] += kind.Count
		}
	}
	for _, player := range x.Scene().Players {
		p.Players = append(p.Players, player.Label())
	}
	for _, actor := range x.Scene().Actors {
		if actor.Player == nil {
			objects[x.ActorName(actor)]++
		}
	}
	for _, world := range x.Scene().Worlds {
		if name := cmp.Or(x.ZoneName(world.ID.Zone), fmt.Sprint("Zone ", world.ID.Zone)); world.ID.Zone != 0 && !slices.Contains(p.Zones, name) {
			p.Zones = append(p.Zones, name)
		}
	}
	var rows map[string]int
	if counter, is := x.Game().(RowCounter); is && x.SceneClip() == nil {
		rows = counter.CountRows(x)
	}
	p.Packets, p.Objects, p.Rows = ranked(packets), ranked(objects), ranked(rows)
	return p, nil
}

func ranked(counts map[string]int) []Count {
	list := []Count{}
	for name, count := range counts {
		if count > 0 {
			list = append(list, Count{name, count})
		}
	}
	sorting.SortFunc(list, func(a, b Count) int { return cmp.Or(b.Count-a.Count, cmp.Compare(a.Name, b.Name)) })
	return list
}

func (n note) sentences() []string {
	cut := []string{"Names, typed text, accounts, keys, addresses and the date."}
	for _, part := range []Count{
		{"Packets dropped because they did not read", n.Dropped}, {"Packets cut where they stopped reading", n.Unread},
		{"Models and other packed data emptied because they did not read", n.Emptied}, {"Character saves", n.Saves},
	} {
		if part.Count > 0 {
			cut = append(cut, fmt.Sprintf("%s: %d.", part.Name, part.Count))
		}
	}
	return cut
}
