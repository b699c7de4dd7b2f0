package gamedata_test

import (
	"encoding/json"
	"strings"
	"testing"

	"brickshark/decode/fixtures"
	"brickshark/decode/lego/gamedata"
	"brickshark/decode/lego/gamedata/locale"
)

// memoryDatabase has each table's column names as its first row.
type memoryDatabase map[string][][]any

func (db memoryDatabase) Columns(table string) (columns []string, _ error) {
	if rows := db[table]; rows != nil {
		for _, name := range rows[0] {
			columns = append(columns, name.(string))
		}
	}
	return columns, nil
}

func (db memoryDatabase) Rows(table string, _ []string, visit func([]any)) error {
	for _, row := range db[table][1:] {
		for i, cell := range row {
			if number, isNumber := cell.(int); isNumber {
				row[i] = int64(number)
			}
		}
		visit(row)
	}
	return nil
}

func TestNamesFallBackToTheTableAndThenTheNumber(t *testing.T) {
	database := fixtures.Must(gamedata.FromDatabase(memoryDatabase{
		"ComponentsRegistry": {{"id", "component_type"}, {1, 2}},
		"Missions":           {{"id", "isMission", "defined_type"}, {7, 1, "Meadow"}, {8, 0, "Battle"}},
		"MissionTasks":       {{"id", "taskType", "uid", "targetValue"}, {7, 3, 91, 10}, {8, 0, 5, 1}, {7, 0, 90, 2}},
		"Emotes":             {{"id", "animationName", "command"}, {1, "wave-anim", "wave"}, {2, "bow", nil}, {3, "clap", nil}},
	}))
	phrases := fixtures.Must(locale.Read(strings.NewReader(`<phrases>
		<phrase id="Missions_7_name"><translation>Tidy Up</translation></phrase>
		<phrase id="MissionTasks_90_description"><translation>Rake twice.</translation></phrase>
		<phrase id="SkillBehavior_4_name"><translation>Rake</translation></phrase>
		<phrase id="Emotes_3_outputText"><translation>Bravo!</translation></phrase></phrases>`)))
	stored := func(tables *gamedata.Tables) *gamedata.Tables {
		return parse(string(fixtures.Must(json.Marshal(tables))))
	}
	tables := gamedata.Merge(stored(database), stored(phrases))
	got := strings.Join([]string{
		tables.MissionName(7), tables.MissionName(8), tables.MissionName(9), tables.TaskText(7, 0), tables.TaskText(7, 1),
		tables.TaskText(7, 2), tables.SkillName(4), tables.SkillName(5), tables.EmoteName(1), tables.EmoteName(2),
		tables.EmoteName(3), tables.EmoteName(4),
	}, "|")
	const want = "Tidy Up|Battle achievement 8|mission 9|task 1|Rake twice.|task 3|Rake|skill 5|wave|bow|Bravo!|emote 4"
	if got != want {
		t.Errorf("got %s", got)
	}
	if task, _ := tables.Task(7, 0); task != (gamedata.Task{UID: 91, Type: 3, Target: 10}) {
		t.Errorf("the first task is %+v", task)
	}
}

func TestABrokenTableOfMissionsLeavesTheRestUsable(t *testing.T) {
	tables := parse(`{"version":2,"objectNames":{"1":"Rake"},"missions":{"7":"what"}}`)
	if got := tables.ItemName(1) + ", " + tables.MissionName(7); got != "Rake, mission 7" {
		t.Errorf("got %s", got)
	}
}
