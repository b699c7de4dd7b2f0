package export

import (
	"brickshark/bundle"
	"brickshark/decode/lego/gamedata"
	"brickshark/decode/wire"
	"brickshark/viewer/index"
)

// namedRows collects the rows of the missions, tasks, skills and emotes that game messages speak of.
type namedRows struct {
	all                                 *gamedata.Tables
	missions                            map[int32]gamedata.Mission
	missionNames, tasks, skills, emotes map[int32]string
}

func (n *namedRows) add(x *index.Index, i int, record *bundle.Record) {
	if !x.KindAt(i).IsMessage {
		return
	}
	root := x.Describe(i, record).Root
	defer root.Release()
	root.Walk(func(field *wire.Field) {
		number, _ := field.Value.(int64)
		switch id := int32(number); field.Name {
		case "missionID":
			copyRow(&n.missions, n.all.Missions.Rows(), id)
			copyRow(&n.missionNames, n.all.MissionNames.Rows(), id)
			if root.Child("taskMask") != nil {
				for _, task := range n.missions[id].Tasks {
					copyRow(&n.tasks, n.all.TaskTexts.Rows(), task.UID)
				}
			}
		case "skillID":
			copyRow(&n.skills, n.all.SkillNames.Rows(), id)
		case "emoteID":
			copyRow(&n.emotes, n.all.EmoteNames.Rows(), id)
		}
	})
}

func (n *namedRows) putInto(rows *gamedata.Tables) {
	rows.Missions, rows.MissionNames = gamedata.LazyOf(n.missions), gamedata.LazyOf(n.missionNames)
	rows.TaskTexts, rows.SkillNames, rows.EmoteNames = gamedata.LazyOf(n.tasks), gamedata.LazyOf(n.skills), gamedata.LazyOf(n.emotes)
}
