package progress

import (
	"math"
	"math/bits"
	"unicode"
	"unicode/utf8"

	"brickshark/decode/lego/gamemsg"
	"brickshark/viewer/game"
	"brickshark/viewer/progress"
)

// A mission's states. When it is repeated, it has stateComplete added to the first three.
const (
	stateRewarding = 0
	stateAvailable = 1
	stateActive    = 2
	stateReady     = 4
	stateComplete  = 8
	stateFailed    = 16

	stateUntold    = -2 // begun, in a save that does not say how far
	stateForgotten = -3
)

var stages = map[int32]progress.Stage{
	stateAvailable: progress.Available, stateActive: progress.Active, stateReady: progress.Ready,
	stateComplete: progress.Complete, stateFailed: progress.Failed, stateUntold: progress.Open,
	stateComplete + stateAvailable: progress.Complete, stateComplete + stateActive: progress.Active, stateComplete + stateReady: progress.Ready,
}

// The types of task whose progress, in a save, is followed by that many further numbers.
const (
	collectionTask    = 3
	propertyVisitTask = 30 // on stock only
)

// maxTasks is how many a taskMask can tell apart.
const maxTasks = 31

func isUnderWay(state int32) bool {
	stage := stages[state]
	return stage == progress.Open || stage == progress.Active || stage == progress.Ready
}

// mission is a mission's latest state. One that has none was never completed, if the capture would have shown that.
func (m moment) mission(id int32) mission {
	if f, found := m.missions[id].latest(); found {
		return f.value
	}
	return mission{stateForgotten, maybe{known: m.isWhole(m.i + 1)}}
}

func (m moment) notifyMission(id, state int32) {
	before := m.mission(id)
	if state == stateRewarding {
		m.beginRewards(id)
		return
	}
	if stages[state] == "" {
		return
	}
	after := mission{state, before.completions}
	if last, found := m.missions[id].latest(); found && isOutdated(m.stay, last, m.i+1) {
		after.completions = maybe{}
	}
	switch {
	case state == stateComplete:
		if wasRewarded := m.endRewards(id); wasRewarded || before.state != stateComplete {
			after.completions = after.completions.plus(1)
			if !wasRewarded {
				m.tell(progress.Rewarded, "completed "+m.missionPhrase(id))
			}
		}
	case isUnderWay(state) && !isUnderWay(before.state):
		m.startTasks(id, stages[state] == progress.Active)
	}
	m.missions[id] = restated(m.stay, m.missions[id], m.i, after)
}

// startTasks is for a mission that was not known to be under way. With packets missing it may have been, since stock
// calls a mission active once more as it is handed in.
func (m moment) startTasks(id int32, isFresh bool) {
	row, _ := m.tables.Mission(id)
	for number := range maxTasks {
		if key := (taskKey{id, number}); number < len(row.Tasks) || m.tasks[key] != nil {
			m.tasks[key] = m.tasks[key].with(m.i, maybe{known: isFresh && m.isWhole(m.i+1)})
		}
	}
}

func (m moment) notifyTask(message *gamemsg.NotifyMissionTask) {
	id, number := message.MissionID, bits.TrailingZeros32(uint32(message.TaskMask))-1
	if bits.OnesCount32(uint32(message.TaskMask)) != 1 || number < 0 || len(message.Updates) == 0 {
		return
	}
	if before := m.mission(id); before.state == stateForgotten {
		m.startTasks(id, true)
		m.missions[id] = m.missions[id].with(m.i, mission{stateUntold, before.completions})
	}
	var done maybe
	if value := float64(message.Updates[0]); value >= 0 && value <= math.MaxInt32 {
		done = known(int64(value))
	}
	key := taskKey{id, number}
	m.tasks[key] = restated(m.stay, m.tasks[key], m.i, done)
}

func (m moment) resetMission(id int32) {
	if m.mission(id).state != stateForgotten {
		m.missions[id] = m.missions[id].with(m.i, mission{stateForgotten, known(0)})
		m.tell(progress.Other, "had "+m.missionPhrase(id)+" reset")
	}
}

// capital makes a heading of a name such as "mission 14".
func capital(name string) string {
	first, size := utf8.DecodeRuneInString(name)
	return string(unicode.ToUpper(first)) + name[size:]
}

// missionPhrase names a mission within a sentence.
func (b *Books) missionPhrase(id int32) string {
	if name := b.tables.MissionNames.Rows()[id]; name != "" {
		return b.tables.MissionNoun(id) + " " + game.Quote(name)
	}
	return b.tables.MissionName(id)
}
