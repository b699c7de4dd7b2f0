package story

import (
	"brickshark/decode/lego/gamemsg"
	"brickshark/viewer/game"
	"brickshark/viewer/game/lego/words"
)

type mission struct {
	character int64
	id        int32
}

// A repeatable mission has 8 added to these states after its first time.
const (
	missionActive   = 2
	missionReady    = 4
	missionComplete = 8
	missionFailed   = 16
)

const idMissionDialogueOK = 520

var missionVerbs = map[int32]string{
	missionActive: "started", missionReady: "finished the tasks of", missionComplete: "completed", missionFailed: "failed",
}

func (m moment) mission(character int64, notice *gamemsg.NotifyMission) {
	key, state := mission{character, notice.MissionID}, notice.State
	if state == missionComplete+missionActive || state == missionComplete+missionReady {
		state -= missionComplete
	}
	verb := missionVerbs[state]
	// Stock calls a mission active once more as it is handed in.
	if before := m.missions[key]; verb == "" || state == before || state == missionActive && before == missionReady {
		return
	}
	m.missions[key] = state

	row, known := m.tables.Mission(key.id)
	title, many := words.Mission(m.tables, key.id), m.tables.MissionNoun(key.id)+"s"
	switch {
	case !known && m.confirmed[key]: // only missions have a dialogue
		title = words.Titled(m.tables, "mission", key.id)
	case !known:
		many = "missions or achievements"
	}
	if state == missionActive && m.confirmed[key] && !row.Achievement {
		verb = "accepted"
	}
	m.noteMissingNames()

	who := m.characterName(character)
	event := &m.Events[m.Tell(m.i, game.Mission, who+" "+verb+" "+title)]
	event.Achievement, event.Players = row.Achievement, []string{who}
	event.Burst = game.Burst{Before: who + " " + verb, After: many}
}

func (t *teller) noteMissingNames() {
	if t.tables.Missions.IsZero() {
		t.Lack("Achievements cannot be told from missions without the game's database, with its Missions table.")
	}
	if t.tables.MissionNames.IsZero() {
		t.Lack("Missions go by number without the client's locale.xml.")
	}
}
