package progress

import (
	"encoding/xml"
	"strings"

	"brickshark/decode/lego/gamedata"
)

// save is the part of a character's XML that the books follow. The original servers leave out attributes that have
// their default, and a mission's state. Stock writes IDs and slots as unsigned, also a -1.
type save struct {
	XMLName   xml.Name `xml:"obj"`
	Character *struct {
		Coins  int64 `xml:"cc,attr"`
		Score  int64 `xml:"ls,attr"`
		Emotes []struct {
			ID int64 `xml:"id,attr"`
		} `xml:"ue>e"`
	} `xml:"char"`
	Level struct {
		Number *int64 `xml:"l,attr"`
	} `xml:"lvl"`
	Bags []struct {
		Inventory int32 `xml:"t,attr"`
		Size      int64 `xml:"m,attr"`
	} `xml:"inv>bag>b"`
	Inventories []struct {
		Number int32       `xml:"t,attr"`
		Items  []savedItem `xml:"i"`
	} `xml:"inv>items>in"`
	Done  []savedMission `xml:"mis>done>m"`
	Begun []savedMission `xml:"mis>cur>m"`
	Flags []struct {
		Block int64  `xml:"id,attr"`
		Bits  uint64 `xml:"v,attr"`
	} `xml:"flag>f"`
	SessionFlags []struct {
		ID int64 `xml:"si,attr"`
	} `xml:"flag>s"`
}

type savedItem struct {
	ID       int64  `xml:"id,attr"`
	LOT      int64  `xml:"l,attr"`
	Slot     int64  `xml:"s,attr"`
	Count    *int64 `xml:"c,attr"`
	Equipped bool   `xml:"eq,attr"`
}

type savedMission struct {
	ID          int64  `xml:"id,attr"`
	State       *int64 `xml:"state,attr"`
	Completions *int64 `xml:"cct,attr"`
	Values      []struct {
		Number int64 `xml:"v,attr"`
	} `xml:"sv"`
}

func parseSave(text string) (*save, error) {
	var s save
	return &s, xml.NewDecoder(strings.NewReader(text)).Decode(&s)
}

func orElse[T any](value *T, absent T) T {
	if value == nil {
		return absent
	}
	return *value
}

// adopt fills a new stay. Of a save that has no character in it, only what it does say is taken.
func (m moment) adopt(s *save) {
	if s.Character != nil {
		m.saved = true
		m.coins, m.score = m.coins.with(m.i, s.Character.Coins), m.score.with(m.i, s.Character.Score)
		m.wornLists = m.wornLists.with(m.i, struct{}{})
		for _, emote := range s.Character.Emotes {
			m.emotes[emote.ID] = m.emotes[emote.ID].with(m.i, true)
		}
	}
	if s.Level.Number != nil {
		m.level = m.level.with(m.i, *s.Level.Number)
	}
	for _, bag := range s.Bags {
		m.sizes[bag.Inventory] = m.sizes[bag.Inventory].with(m.i, bag.Size)
	}
	for _, inventory := range s.Inventories {
		for _, item := range inventory.Items {
			saved := stack{int32(item.LOT), inventory.Number, int32(item.Slot), known(orElse(item.Count, 1))}
			m.stacks[item.ID] = m.stacks[item.ID].with(m.i, saved)
			if item.Equipped {
				m.worn[item.ID] = m.worn[item.ID].with(m.i, wearing{saved.lot, true})
			}
		}
	}
	for _, block := range s.Flags {
		for bit := range int64(64) {
			if id := 64*block.Block + bit; block.Bits>>bit&1 != 0 {
				m.flags[id] = m.flags[id].with(m.i, true)
			}
		}
	}
	for _, flag := range s.SessionFlags {
		m.flags[flag.ID] = m.flags[flag.ID].with(m.i, true)
	}
	m.adoptMissions(s)
}

// adoptMissions lets a mission that is being repeated keep its completions, since it is in both lists.
func (m moment) adoptMissions(s *save) {
	for _, done := range s.Done {
		id := int32(done.ID)
		m.missions[id] = m.missions[id].with(m.i, mission{stateComplete, known(orElse(done.Completions, 1))})
	}
	for _, begun := range s.Begun {
		id, state := int32(begun.ID), int32(orElse(begun.State, stateUntold))
		if stages[state] == "" {
			state = stateUntold
		}
		m.missions[id] = m.missions[id].with(m.i, mission{state, m.mission(id).completions})
		row, _ := m.tables.Mission(id)
		for number, done := range begun.progress(row.Tasks) {
			key := taskKey{id, number}
			m.tasks[key] = m.tasks[key].with(m.i, known(done))
		}
	}
}

// progress splits the values by task. If the tasks are unknown or do not fit, only the first value is certain.
func (s *savedMission) progress(tasks []gamedata.Task) (done []int64) {
	if len(s.Values) == 0 {
		return nil
	}
	rest := s.Values
	for _, task := range tasks {
		if len(rest) == 0 {
			break
		}
		value := rest[0].Number
		done, rest = append(done, value), rest[1:]
		if task.Type == collectionTask || task.Type == propertyVisitTask && s.State != nil {
			if value < 0 || value > int64(len(rest)) {
				return done[:1]
			}
			rest = rest[value:]
		}
	}
	if len(rest) > 0 || len(done) < len(tasks) {
		return []int64{s.Values[0].Number}
	}
	return done
}
