package minecraft_test

import (
	"bytes"
	"fmt"
	"io"
	"testing"

	"brickshark/bundle/minecraft/sessiontest"
	"brickshark/decode/fixtures"
	"brickshark/viewer/game/all/importers"
	"brickshark/viewer/index"
	"brickshark/viewer/index/indextest"
	"brickshark/world3d"
)

func imported(file []byte) *index.Index {
	var out bytes.Buffer
	fixtures.Must(importers.Converter().Convert(&out, "replay", io.NewSectionReader(bytes.NewReader(file), 0, int64(len(file))), 1<<20))
	return indextest.Open(out.Bytes())
}

func whereabouts(x *index.Index) (all []string) {
	for _, actor := range x.Scene().Actors {
		vitals, _ := actor.VitalsAt(x.End())
		all = append(all, fmt.Sprintf("%s, %s, %s, health %d", x.ActorName(actor), x.ZoneName(actor.World.ID.Zone), way(actor), vitals.Health))
	}
	return all
}

func TestThePlayersOfAnErplStartWhereItsHeaderHasThem(t *testing.T) {
	x := imported(sessiontest.Erpl())
	same(t, "actors", whereabouts(x), []string{"Moss_Lantern, Overworld, 8.5 9, health 15", "FernKettle, Nether, 1, health 20"})
	same(t, "chat", spoken(x), []string{"FernKettle: warm down here"})
	same(t, "swings", len(x.Scene().Actors[0].GesturesBetween(world3d.Swing, 0, x.End())), 1)
}

func TestThePlayerOfAnMcprMovesByTheModsOwnPackets(t *testing.T) {
	same(t, "actors", whereabouts(imported(sessiontest.Mcpr())), []string{"Moss_Lantern, The End, 8.5 9, health 0"})
}
