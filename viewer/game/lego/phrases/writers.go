package phrases

import (
	"cmp"
	"fmt"
	"math"
	"math/bits"
	"strings"

	"brickshark/decode/wire"
	"brickshark/viewer/game/lego/words"
	"brickshark/viewer/page/display"
)

// writers are the phrases that a template cannot give.
var writers = map[string]func(sentence) string{
	"NOTIFY_MISSION":                    sentence.missionState,
	"NOTIFY_MISSION_TASK":               sentence.taskProgress,
	"DROP_CLIENT_LOOT":                  sentence.drop,
	"ADD_ITEM_TO_INVENTORY_CLIENT_SYNC": sentence.addition,
	"REMOVE_ITEM_FROM_INVENTORY":        sentence.removal,
	"DIE":                               sentence.death,
	"ROUTE_PACKET":                      sentence.route,
	"SET_STUNNED":                       sentence.stun,
	"POSITION_UPDATE":                   sentence.place,

	"SET_CURRENCY": func(s sentence) string {
		if s.number("sourceType") == words.NoSource {
			return "has " + words.Coins(s.number("currency"))
		}
		return "has " + words.Coins(s.number("currency")) + s.fill(", reason: {sourceType}")
	},
	"PICKUP_CURRENCY": func(s sentence) string { return "asks to pick up " + words.Coins(s.number("currency")) },
	"MODIFY_LEGO_SCORE": func(s sentence) string {
		return fmt.Sprintf("U-score %+d%s", s.number("score"), s.reason("sourceType"))
	},
	"BUY_FROM_VENDOR":     func(s sentence) string { return "is asked to sell " + s.goods("count", "item") },
	"SELL_TO_VENDOR":      func(s sentence) string { return "is asked to buy " + s.goods("count", "itemObjID") },
	"BUYBACK_FROM_VENDOR": func(s sentence) string { return "is asked to sell back " + s.goods("count", "item") },
	"VENDOR_STATUS_UPDATE": func(s sentence) string {
		return "sells " + cmp.Or(s.list("inventoryList", "lot"), "nothing")
	},
	"CHARACTER_LIST_RESPONSE": func(s sentence) string { return cmp.Or(s.list("characters", "name"), "no characters") },
}

func (s sentence) reason(field string) string { return words.Source(s.number(field)) }

func (s sentence) death() string {
	if victim, _ := s.x.About(s.packet.Index); victim == s.number("killerID") {
		return "is smashed"
	}
	return s.fill("is smashed[ by {killerID}]")
}

// route leaves a routed line of chat to its values.
func (s sentence) route() string {
	if s.field("message") != nil {
		return ""
	}
	return s.fill("[for the chat server: {routed}]")
}

func (s sentence) goods(count, item string) string {
	return words.Goods(s.number(count), cmp.Or(s.word(s.field(item)), "no item"))
}

// list words one field of each of an array's first few entries.
func (s sentence) list(array, name string) string {
	const most = 6
	entries := s.field(array)
	if entries == nil {
		return ""
	}
	var all []string
	for _, entry := range entries.Children {
		if entry.Framing {
			continue
		}
		if word := s.word(find(entry, name)); word != "" {
			all = append(all, word)
		}
	}
	if len(all) > most {
		return fmt.Sprintf("%s and %d more", strings.Join(all[:most], ", "), len(all)-most)
	}
	return strings.Join(all, ", ")
}

var missionStates = map[int64]string{
	0: "being rewarded", 1: "available", 2: "active", 4: "ready to hand in", 8: "complete", 9: "available again",
	10: "active again", 12: "ready to hand in again", 16: "failed",
}

func (s sentence) missionState() string {
	state := s.number("missionState")
	return s.fill("{missionID} is") + " " + cmp.Or(missionStates[state], fmt.Sprint("in state ", state))
}

// taskOf counts from 0. It reports false unless the mask is that of one task.
func taskOf(mask int64) (n int, isOne bool) {
	return bits.TrailingZeros64(uint64(mask)) - 1, mask > 1 && bits.OnesCount64(uint64(mask)) == 1
}

func (s sentence) taskProgress() string {
	mission := int32(s.number("missionID"))
	n, isOne := taskOf(s.number("taskMask"))
	update := find(s.field("updates"), "0")
	if !isOne || update == nil {
		return s.fill("{missionID}, task mask {taskMask}")
	}
	progress := display.Value(update.Value, 2)
	// Above the target it is no count: some servers send a collectible's ID.
	if task, known := s.tables.Task(mission, n); known {
		if value, _ := update.Value.(float64); value <= float64(task.Target) {
			progress += fmt.Sprint(" of ", task.Target)
		} else {
			progress = "value " + progress
		}
	}
	return fmt.Sprintf("%s: %s · %s", strings.TrimSuffix(s.tables.TaskText(mission, n), "."), progress, words.Mission(s.tables, mission))
}

func (s sentence) drop() string {
	var things []string
	if item := s.word(s.field("item")); item != "" {
		things = append(things, item)
	}
	if coins := s.number("currency"); coins != 0 {
		things = append(things, words.Coins(coins))
	}
	return cmp.Or(s.word(s.field("sourceID")), "something") + " drops " + cmp.Or(strings.Join(things, " and "), "nothing")
}

func (s sentence) addition() string {
	return "gets " + s.goods("itemCount", "iObjTemplate") + s.reason("eLootTypeSource") + s.fill(", into {invType}")
}

func (s sentence) removal() string {
	item := "iObjID"
	if s.number("iObjTemplate") > 0 {
		item = "iObjTemplate"
	}
	if s.packet.Record.FromClient() {
		return "asks to remove " + s.goods("iStackCount", item)
	}
	return "loses " + s.goods("iStackCount", item) + s.fill(", leaving {iStackRemaining}")
}

func (s sentence) stun() string {
	var acts []string
	for _, field := range s.group.Children {
		if act, isAct := strings.CutPrefix(field.Name, "bCant"); isAct && field.Value == true && !strings.HasSuffix(act, "Applied") {
			acts = append(acts, plainly(act))
		}
	}
	const push = 0
	switch {
	case acts == nil:
		return ""
	case s.number("StateChangeType") == push:
		return "is stunned, and cannot " + strings.Join(acts, ", ")
	}
	return "a stun ends that forbade to " + strings.Join(acts, ", ")
}

// place words a position, with the speed along the ground.
func (s sentence) place() string {
	text := s.fill("[at {position}]")
	if velocity := s.field("velocity"); text != "" && velocity != nil {
		v, _ := velocity.Value.(wire.Vec3)
		if speed := display.Floats(1, float32(math.Hypot(float64(v[0]), float64(v[2])))); speed != "0" {
			text += ", speed " + speed
		}
	}
	if onGround := s.field("onGround"); text != "" && onGround != nil && onGround.Value == false {
		text += ", in the air"
	}
	return text
}
