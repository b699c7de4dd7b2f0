package gamedata

import (
	"cmp"
	"fmt"
)

// Mission is a row of the Missions table, with its rows of MissionTasks.
type Mission struct {
	Achievement bool   `json:"achievement,omitempty"` // nobody accepts it: it starts at its first progress
	Type        string `json:"type,omitempty"`        // such as "Avant Gardens" or "Battle"
	Tasks       []Task `json:"tasks,omitempty"`       // in row order, which is how packets and saves count them
}

// Task is one thing that a mission asks for.
type Task struct {
	UID    int32 `json:"uid"`
	Type   int32 `json:"type,omitempty"`   // taskType
	Target int32 `json:"target,omitempty"` // targetValue: the progress at which it is done
}

// Mission reports false if no database with that mission was given.
func (t *Tables) Mission(id int32) (_ Mission, found bool) {
	mission, found := t.Missions.Rows()[id]
	return mission, found
}

// Task is task n of a mission, counted from 0.
func (t *Tables) Task(mission int32, n int) (_ Task, found bool) {
	if tasks := t.Missions.Rows()[mission].Tasks; n >= 0 && n < len(tasks) {
		return tasks[n], true
	}
	return Task{}, false
}

// MissionNoun is "achievement" for one that is known to be that, and otherwise "mission".
func (t *Tables) MissionNoun(id int32) string {
	if t.Missions.Rows()[id].Achievement {
		return "achievement"
	}
	return "mission"
}

// MissionName is the locale's name, or else such as "Battle achievement 14", or else "mission 14".
func (t *Tables) MissionName(id int32) string {
	if name := t.MissionNames.Rows()[id]; name != "" {
		return name
	}
	if missionType := t.Missions.Rows()[id].Type; missionType != "" {
		return fmt.Sprintf("%s %s %d", missionType, t.MissionNoun(id), id)
	}
	return fmt.Sprintf("%s %d", t.MissionNoun(id), id)
}

// TaskText is what task n of a mission asks for, or else "task 1" for the first.
func (t *Tables) TaskText(mission int32, n int) string {
	if task, found := t.Task(mission, n); found && t.TaskTexts.Rows()[task.UID] != "" {
		return t.TaskTexts.Rows()[task.UID]
	}
	return fmt.Sprint("task ", n+1)
}

// ItemName is a LOT's name, or else "LOT 1727".
func (t *Tables) ItemName(lot int32) string {
	return cmp.Or(t.ObjectNames[lot], fmt.Sprint("LOT ", lot))
}

// SkillName is the locale's name, or else "skill 12".
func (t *Tables) SkillName(id int32) string {
	return cmp.Or(t.SkillNames.Rows()[id], fmt.Sprint("skill ", id))
}

// EmoteName is the locale's chat line, or else the database's command or animation, or else "emote 12".
func (t *Tables) EmoteName(id int32) string {
	return cmp.Or(t.EmoteNames.Rows()[id], fmt.Sprint("emote ", id))
}

// readMissions passes over missing and unreadable tables in silence: whatever needs them says that they are missing.
// keep stores a cell's text, if it has any.
func (t *Tables) readMissions(db Database, keep func(table map[int32]string, id int32, cell any)) {
	number := func(cell any) int32 {
		value, _ := cell.(int64)
		return int32(value)
	}
	missions, types := map[int32]Mission{}, map[int32]string{}
	_, err := readTable(db, "Missions", []string{"id", "isMission", "defined_type"}, func(id int32, row []any) {
		keep(types, id, row[2])
		missions[id] = Mission{Achievement: row[1] == int64(0), Type: types[id]}
	})
	_, taskErr := readTable(db, "MissionTasks", []string{"id", "taskType", "uid", "targetValue"}, func(id int32, row []any) {
		if mission, found := missions[id]; found {
			mission.Tasks = append(mission.Tasks, Task{UID: number(row[2]), Type: number(row[1]), Target: number(row[3])})
			missions[id] = mission
		}
	})
	if err == nil && taskErr == nil {
		t.Missions = LazyOf(missions)
	}

	emotes := map[int32]string{}
	_, err = readTable(db, "Emotes", []string{"id", "animationName", "command"}, func(id int32, row []any) {
		keep(emotes, id, row[1])
		keep(emotes, id, row[2])
	})
	if err == nil {
		t.EmoteNames = LazyOf(emotes)
	}
}
