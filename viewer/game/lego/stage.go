package lego

import (
	"fmt"
	"io"

	"brickshark/decode/lego/gamedata/client"
	"brickshark/viewer/game"
	"brickshark/viewer/game/lego/brickmodels"
	"brickshark/viewer/game/lego/levels"
	"brickshark/viewer/game/lego/propertytab"
	"brickshark/viewer/game/lego/reading"
	"brickshark/viewer/index"
	"brickshark/viewer/page/stage"
	"brickshark/world3d"
)

var (
	_ stage.ModelBuilder   = Game{}
	_ stage.ModelOpener    = Game{}
	_ stage.LevelReader    = Game{}
	_ stage.PropertyTeller = Game{}
	_ stage.Describer      = Game{}
	_ stage.Dresser        = (*reading.Reading)(nil)
)

func (Game) NewModels() stage.Models { return &brickmodels.Models{} }

func (Game) OpenModel(file *io.SectionReader) (*world3d.Actor, stage.Models, error) {
	return brickmodels.Open(file)
}

func (Game) LevelFile(x *index.Index, zone uint16) string { return levels.File(x, zone) }

func (Game) ReadLevel(x *index.Index, clientFolder game.Data, zone uint16) stage.Level {
	if folder, is := clientFolder.(*client.Folder); is {
		return levels.Read(x, folder, zone)
	}
	return stage.Level{}
}

func (Game) Property(x *index.Index, now int64, followed *world3d.Player, onScreen *world3d.World, chosen *int) stage.Property {
	return propertytab.Tell(x, now, followed, onScreen, chosen)
}

func (Game) BehaviorTimes(x *index.Index) (times [][]int64) {
	for _, w := range reading.Of(x).Properties.Worlds {
		times = append(times, w.BehaviorTimes)
	}
	return times
}

func (Game) DescribeVitals(v world3d.Vitals) string {
	return fmt.Sprintf("%d/%d · armor %d/%d · imagination %d/%d", v.Health, v.MaxHealth, v.Armor, v.MaxArmor, v.Imagination, v.MaxImagination)
}

func (Game) DescribeDeed(x *index.Index, deed world3d.Deed) string {
	text, link := "came back to life", ""
	switch deed.Kind {
	case world3d.Emoted:
		text, link = fmt.Sprintf("played emote %d", deed.Emote), " at "
	case world3d.Died:
		text, link = "was smashed", " by "
	default:
	}
	if deed.Other != nil && link != "" {
		text += link + x.ActorName(deed.Other)
	}
	return text
}
