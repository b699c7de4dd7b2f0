package viewer_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"brickshark/bundle"
	"brickshark/bundle/bundletest"
	"brickshark/decode/fixtures"
	"brickshark/decode/lego/gamedata"
	"brickshark/decode/lego/gamedata/fdb"
	"brickshark/decode/lego/gamemsg"
	"brickshark/decode/lego/packet"
	"brickshark/decode/lego/replica"
	"brickshark/decode/wire"
	"brickshark/viewer"
	"brickshark/viewer/game/all"
	"brickshark/viewer/game/lego/reading"
	"brickshark/viewer/index"
)

const (
	owner, visitor         = 501, 502
	modelA, modelB, modelC = 1, 2, 3
)

// script writes the packets of a property, a second apart. Its models are copies of one from the property run.
type script struct {
	records []bundle.Record
	model   replica.Packet
	time    int64
	port    map[int64]uint16
}

func indexOf(file []byte) *index.Index {
	tables := fixtures.Must(gamedata.FromDatabase(fdb.New(fixtures.Read("cdclient.fdb"))))
	x := fixtures.Must(index.Open(bytes.NewReader(file), int64(len(file)), all.Games, tables))
	for !x.Done() {
		fixtures.Must(0, x.Step())
	}
	return x
}

func newScript() *script {
	x := indexOf(fixtures.Read("property.bundle"))
	made := reading.Of(x).Properties.Worlds[0].Models[0].Made.Index
	model, _ := x.Decode(made, new(fixtures.Must(x.At(made))))
	s := &script{model: *model.(*replica.Packet), port: map[int64]uint16{owner: 1, visitor: 2}}
	s.model.Rest = wire.Rest{}
	return s
}

// meanwhile makes the next packet follow the last at once.
func (s *script) meanwhile() *script {
	s.time -= 999_000
	return s
}

func (s *script) add(character int64, direction bundle.Direction, layout wire.Layout) {
	data, bits, err := wire.Encode(layout)
	s.records = append(s.records, bundle.Record{
		Time: s.time, Source: bundle.SourceWorld, Direction: direction, Character: character, Zone: 1150, Instance: 7,
		Clone: 42, Peer: bundle.NewPeer([4]byte{192, 0, 2, 1}, s.port[character]), Bits: uint32(bits),
		Data: fixtures.Must(data, err),
	})
	s.time += 1_000_000
}

func (s *script) tell(character, object int64, message uint16, body wire.Layout) {
	s.add(character, bundle.Sent, &packet.Packet{ID: packet.MessageID(wire.ToClient, message), Object: object, Body: body})
}

func (s *script) ask(character int64, message uint16, body wire.Layout) {
	s.add(character, bundle.Received, &packet.Packet{ID: packet.MessageID(wire.ToServer, message), Object: character, Body: body})
}

func (s *script) replica(character int64, op replica.Op, object int64, x float32) {
	p := s.model
	p.Op, p.NetworkID, p.Header.ID, p.Simple.Place.Position = op, uint16(object), object, wire.Vec3{x}
	s.add(character, bundle.Sent, &p)
}

func (s *script) construct(character, object int64, x float32) {
	s.replica(character, replica.Construction, object, x)
}

func (s *script) destroy(character, object int64) {
	s.replica(character, replica.Destruction, object, 0)
}

func (s *script) data(character int64, name string, zone uint16, clone uint32) {
	s.tell(character, character, 716, &gamemsg.DownloadPropertyData{Name: wire.NewText(name), MapID: zone, CloneID: clone, OwnerID: owner})
}

func (s *script) answer(character int64, x float32) {
	s.tell(character, character, 547, &gamemsg.PlaceModelResponse{
		ModelPlacement: gamemsg.ModelPlacement{Position: wire.Some(wire.Vec3{x}), Response: wire.Some[int32](14)},
	})
}

func (s *script) list(character int64, objects ...int64) {
	var list gamemsg.GetModelsOnProperty
	for _, object := range objects {
		list.Models = append(list.Models, gamemsg.PropertyModelIDs{Model: object})
	}
	s.tell(character, character, 1306, &list)
}

func (s *script) pickUp(object int64) {
	s.ask(owner, 794, &gamemsg.DeleteModelFromClient{ModelID: wire.Some(object)})
}

func (s *script) leave(character int64) {
	s.add(character, bundle.Received, &packet.Packet{ID: packet.IDDisconnection})
	s.port[character] += 2
}

type propertyEvent struct {
	Kind, Object, Reason string
	I, Made, Asked       int
	By                   *struct{ Owner *bool }
}

type propertyWorld struct {
	Info   []struct{ Name string }
	Models []struct {
		Object, UgcID string
		LOT           int
		Spans         []struct {
			From     float64
			To       *float64
			Position [3]float32
			Rotation [4]float32
		}
	}
	Events, OtherEvents []propertyEvent
}

func propertiesOf(capture *viewer.Capture) []propertyWorld {
	return fixtures.Parse[struct{ Worlds []propertyWorld }](fixtures.Must(json.Marshal(capture.Properties()))).Worlds
}

// summary has a line for each name, model and event.
func (w *propertyWorld) summary() (lines []string) {
	for _, info := range w.Info {
		lines = append(lines, "name "+info.Name)
	}
	for _, model := range w.Models {
		text := "model " + model.Object
		for _, span := range model.Spans {
			text += fmt.Sprintf(" %.0f-", span.From)
			if span.To != nil {
				text += fmt.Sprintf("%.0f", *span.To)
			}
		}
		lines = append(lines, text)
	}
	for _, e := range append(w.Events, w.OtherEvents...) {
		text := fmt.Sprintf("%d: %s %s %s", e.I, e.Kind, e.Object, e.Reason)
		if e.Made+e.Asked != 0 {
			text += fmt.Sprintf(" see %d", e.Made+e.Asked)
		}
		if e.By != nil && e.By.Owner != nil {
			text += map[bool]string{true: " by owner", false: " by visitor"}[*e.By.Owner]
		}
		lines = append(lines, strings.Join(strings.Fields(text), " "))
	}
	return lines
}

func (s *script) expect(t *testing.T, want ...string) {
	t.Helper()
	worlds := propertiesOf(open(t, bundletest.File(bundle.Metadata{}, s.records), fixtures.Path("cdclient.fdb")))
	if diff := cmp.Diff(want, worlds[0].summary()); diff != "" || len(worlds) != 1 {
		t.Errorf("%d worlds\n%s", len(worlds), diff)
	}
}
