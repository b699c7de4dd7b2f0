package export

import (
	"slices"

	"brickshark/bundle"
	"brickshark/decode/lego/gamedata"
	"brickshark/decode/lego/gamedata/lxfml"
	"brickshark/decode/lego/gamedata/sd0"
	"brickshark/decode/lego/gamemsg"
	"brickshark/decode/lego/packet"
	"brickshark/decode/wire"
	"brickshark/viewer/export/excerpt"
	"brickshark/viewer/game/lego/reading"
	"brickshark/viewer/index"
)

var (
	idSaveRequest  = packet.MessageID(wire.ToServer, 1001)
	idSaveResponse = packet.IDOf(packet.Client, 21)
)

// carryBlueprints finds the bricks of the models that are needed, wherever in the capture they are.
func (n *needs) carryBlueprints() error {
	sources := map[int64][]int{}
	for actor := range n.actors {
		if blueprint := n.Index.Scene().Actors[actor].Blueprint; blueprint != 0 {
			sources[blueprint] = nil
		}
	}
	var candidates []int
	for i := 0; i < n.Index.Len() && len(sources) > 0; i++ {
		if id := idOf(n.Index, i); (id == idSaveRequest || id == idSaveResponse) && n.Allows(i) {
			candidates = append(candidates, i)
		}
	}
	type save struct {
		connection int
		localID    int64
	}
	requests := map[save]int{}
	err := excerpt.EachOf(n.Index, candidates, func(i int, record *bundle.Record) error {
		layout, _ := n.Index.Decode(i, record)
		switch body := layout.(*packet.Packet).Body.(type) {
		case *gamemsg.BBBSaveRequest:
			requests[save{n.Index.Connection(i), body.LocalID}] = i
		case *packet.BlueprintSaveResponse:
			request, asked := requests[save{n.Index.Connection(i), body.LocalID}]
			for _, model := range body.Models {
				switch found, wanted := sources[model.ID]; {
				case !wanted || found != nil && (i >= n.To || !n.Has(i) && slices.ContainsFunc(found, n.Has)):
				case len(model.Data) > 0:
					sources[model.ID] = []int{i}
				case asked && found == nil: // the builder is not sent its own bricks back
					sources[model.ID] = []int{request, i}
				}
			}
		}
		return nil
	})
	for _, records := range sources {
		for _, i := range records {
			n.carried[i] = true
		}
	}
	return err
}

// materialsOf lists the materials of a blueprint's bricks, as far as it reads.
func materialsOf(x *index.Index, blueprint int64) (materials []int32) {
	text, _ := reading.Of(x).Blueprint(blueprint, x.At)
	if !lxfml.Sniff(text[:min(len(text), gamedata.SniffSize)]) {
		text, _ = sd0.Inflate(text, sd0.MaxModelSize)
	}
	if model, err := lxfml.Parse(text); err == nil {
		for _, part := range model.Parts {
			materials = append(materials, part.Material)
		}
	}
	return materials
}
