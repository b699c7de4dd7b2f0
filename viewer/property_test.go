package viewer_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"slices"
	"testing"

	"brickshark/bundle"
	"brickshark/bundle/bundletest"
	"brickshark/decode/fixtures"
	"brickshark/decode/lego/gamemsg"
	"brickshark/decode/lego/packet"
	"brickshark/decode/lego/replica"
	"brickshark/decode/wire"
	"brickshark/viewer"
	"brickshark/viewer/game/lego/reading"
)

// The scenario of DarkflameServer's tests, with both orders of answer and construction. Its clock is a second ahead.
func workedExample() *script {
	s := newScript()
	s.data(owner, "First", 1150, 42)
	s.construct(owner, modelA, 10)
	s.answer(owner, 20)
	s.construct(owner, modelB, 20)
	s.replica(owner, replica.Update, modelA, 11)
	s.tell(owner, modelA, 1536, &gamemsg.PlayBehaviorSound{})
	s.pickUp(modelB)
	s.destroy(owner, modelB)
	s.data(owner, "Second", 1150, 42)
	s.data(owner, "Elsewhere", 1250, 42)
	s.data(owner, "Second", 1150, 42)
	s.construct(owner, modelC, 30)
	s.answer(owner, 30)
	return s
}

func TestPropertyWorkedExample(t *testing.T) {
	workedExample().expect(t, "name First", "name Second", "model 1 1-4 4-", "model 2 3-7", "model 3 11-",
		"2: placed 2 see 3 by owner", "4: moved 1", "5: behavior 1", "7: removed 2 picked up see 6 by owner",
		"12: placed 3 see 11 by owner", "8: renamed")
}

func TestPropertyDataOfAnotherCloneIsForeign(t *testing.T) {
	s := newScript()
	s.data(owner, "Stock", 1150, 0)
	s.data(owner, "Neighbour", 1150, 43)
	s.expect(t, "name Stock")
}

func TestTwoPlayersSeeEachPropertyEventOnce(t *testing.T) {
	s := newScript()
	both := func(do func(character int64)) {
		do(visitor)
		s.meanwhile()
		do(owner)
	}
	both(func(c int64) { s.data(c, "Home", 1150, 0) })
	s.ask(owner, 793, &gamemsg.UpdateModelFromClient{Position: wire.Vec3{10}})
	both(func(c int64) { s.construct(c, modelA, 10) })
	both(func(c int64) {
		s.answer(owner, 10)
		s.records[len(s.records)-1].Peer = bundle.NewPeer([4]byte{192, 0, 2, 1}, s.port[c])
		s.records[len(s.records)-1].Character = c
	})
	both(func(c int64) {
		s.replica(c, replica.Update, modelA, 11)
		s.meanwhile().replica(c, replica.Update, modelA, 12)
	})
	both(func(c int64) { s.tell(c, modelA, 1536, &gamemsg.PlayBehaviorSound{}) })
	s.ask(visitor, 1406, nil)
	s.pickUp(modelA)
	both(func(c int64) { s.destroy(c, modelA) })
	both(func(c int64) { s.destroy(c, modelA) })
	s.expect(t, "name Home", "model 1 2-4 4-4 4-8", "5: placed 1 see 3 by owner", "7: moved 1", "8: moved 1",
		"11: behavior 1", "13: behavior by visitor", "16: removed 1 picked up see 14 by owner")
}

func TestComingAndGoingChangesNoProperty(t *testing.T) {
	for name, play := range map[string]func(*script){
		"a visitor": func(s *script) {
			s.construct(visitor, modelA, 10)
			s.destroy(visitor, modelA)
			s.destroy(visitor, modelA)
			s.leave(visitor)
		},
		"the owner": func(s *script) {
			s.leave(owner)
			s.construct(owner, modelA, 10)
		},
		"the owner, whose view is cleared first": func(s *script) {
			s.destroy(owner, modelA)
			s.meanwhile().leave(owner)
			s.construct(owner, modelA, 10)
		},
	} {
		t.Run(name, func(t *testing.T) {
			s := newScript()
			s.construct(owner, modelA, 10)
			s.list(owner, modelA)
			play(s)
			s.list(owner, modelA)
			s.expect(t, "model 1 0-")
		})
	}
}

func TestAModelOutOfRangeIsNotRemoved(t *testing.T) {
	s := newScript()
	s.construct(owner, modelA, 10)
	s.destroy(owner, modelA)
	s.construct(owner, modelA, 10)
	s.expect(t, "model 1 0-1", "model 1 2-")
}

func TestAVisitorAloneSeesChangesButNotWhoMadeThem(t *testing.T) {
	s := newScript()
	s.construct(visitor, modelA, 10)
	s.list(visitor, modelA)
	s.construct(visitor, modelB, 20)
	s.list(visitor, modelA, modelB)
	s.destroy(visitor, modelA)
	s.meanwhile().list(visitor, modelB)
	s.meanwhile().leave(visitor)
	s.expect(t, "model 1 0-4", "model 2 2-", "4: removed 1", "3: appeared 2")
}

func TestARefusedPickingUpIsNoPlacement(t *testing.T) {
	s := newScript()
	s.model.Header.LOT = replica.BrickModelLOT
	s.construct(owner, modelA, 10)
	s.pickUp(modelA)
	s.meanwhile().answer(owner, 3)
	s.expect(t, "model 1 0-")
}

func TestThePropertyRunEndsAsTheServersDatabaseDoes(t *testing.T) {
	saved := fixtures.Parse[struct {
		DatabaseAfter struct {
			Properties     []struct{ Name string }
			PropertyModels []struct {
				UgcID                   string `json:"ugc_id"`
				LOT                     int
				X, Y, Z, RX, RY, RZ, RW float32
			}
		}
	}](fixtures.Must(os.ReadFile(fixtures.Outside(t, "dlu/property.expected.json")))).DatabaseAfter
	var want []string
	for _, m := range saved.PropertyModels {
		want = append(want, fmt.Sprint(m.LOT, m.UgcID, [3]float32{m.X, m.Y, m.Z}, [4]float32{m.RX, m.RY, m.RZ, m.RW}))
	}
	slices.Sort(want)
	for _, records := range [][]bundle.Record{bundletest.Run("property"), asEverything("property")} {
		w := propertiesOf(open(t, bundletest.File(bundle.Metadata{}, records), fixtures.Path("CDServer.sqlite")))[0]
		var got []string
		for _, m := range w.Models {
			if last := m.Spans[len(m.Spans)-1]; last.To == nil {
				got = append(got, fmt.Sprint(m.LOT, m.UgcID, last.Position, last.Rotation))
			}
		}
		slices.Sort(got)
		if !slices.Equal(got, want) || w.Info[len(w.Info)-1].Name != saved.Properties[0].Name {
			t.Errorf("got %v and %v, want %v", got, w.Info, want)
		}
	}
}

func TestTheOwnerIsKnownInThePropertyRun(t *testing.T) {
	for _, records := range [][]bundle.Record{bundletest.Run("property"), asEverything("property")} {
		w := propertiesOf(open(t, bundletest.File(bundle.Metadata{}, records), fixtures.Path("CDServer.sqlite")))[0]
		byOwner := map[string]int{}
		for _, e := range w.Events {
			if e.By != nil && *e.By.Owner {
				byOwner[e.Kind]++
			}
		}
		if byOwner["placed"] != 4 || byOwner["removed"] != 2 || len(w.Models) != 5 {
			t.Errorf("%d models, and the owner did %v", len(w.Models), byOwner)
		}
	}
}

func TestBlueprints(t *testing.T) {
	s := newScript()
	respond := func(character, localID int64, models ...packet.Blueprint) {
		s.add(character, bundle.Sent, &packet.Packet{
			ID: packet.IDOf(packet.Client, 21), Body: &packet.BlueprintSaveResponse{LocalID: localID, Models: models},
		})
	}
	model := func(id int64, data string) packet.Blueprint { return packet.Blueprint{ID: id, Data: []byte(data)} }
	respond(owner, 0, model(1, "one"), model(2, "two"))
	s.ask(owner, 1001, &gamemsg.BBBSaveRequest{LocalID: 7, Model: []byte("the owner's")})
	s.ask(visitor, 1001, &gamemsg.BBBSaveRequest{LocalID: 7, Model: []byte("the visitor's")})
	respond(owner, 7, model(3, ""))
	respond(owner, 8, model(4, ""), model(1, ""))
	respond(owner, 0, model(5, "before the cut"), model(6, "cut short"))
	cut := &s.records[len(s.records)-1]
	cut.Data, cut.Flags = cut.Data[:len(cut.Data)-3], bundle.Cut

	x := indexOf(bundletest.File(bundle.Metadata{}, s.records))
	for id, want := range []string{"", "one", "two", "the owner's", "", "before the cut", ""} {
		if got, err := reading.Of(x).Blueprint(int64(id), x.At); string(got) != want || want == "" && got != nil || err != nil {
			t.Errorf("blueprint %d is %q, %v", id, got, err)
		}
	}
	if reading.Of(x).BlueprintCount() != 4 {
		t.Errorf("%d blueprints", reading.Of(x).BlueprintCount())
	}
	if n := testing.AllocsPerRun(5, func() { _, _ = reading.Of(x).Blueprint(1, x.At); _, _ = reading.Of(x).Blueprint(2, x.At) }); n != 0 {
		t.Errorf("reading on in one packet takes %v allocations", n)
	}
}

// Each four bytes of the input play a packet of the worked example, perhaps damaged, to one of three connections.
func FuzzProperty(f *testing.F) {
	s := workedExample()
	s.list(owner, modelA, modelC)
	s.list(owner)
	s.destroy(owner, modelA)
	s.leave(owner)
	options := viewer.Options{GameData: []*viewer.GameData{fixtures.Must(viewer.LoadGameData(fixtures.Path("cdclient.fdb")))}}
	f.Add([]byte{1, 0, 0, 0, 1, 1, 0, 0, 13, 0, 0, 0, 15, 1, 0, 0, 14, 2, 0, 0, 16, 0, 0, 0, 2, 0, 20, 1})
	f.Fuzz(func(t *testing.T, plan []byte) {
		var records []bundle.Record
		for step := range slices.Chunk(plan[:len(plan)&^3], 4) {
			r := s.records[int(step[0])%len(s.records)]
			r.Time, r.Data = int64(len(records))*100_000, slices.Clone(r.Data)
			r.Data[int(step[2])%len(r.Data)] ^= step[3]
			r.Peer, r.Character = bundle.Peer(1+step[1]%3), owner+int64(step[1]%3)
			if step[1]%3 == 2 {
				r.Flags = bundle.Broadcast
			}
			records = append(records, r)
		}
		file := bundletest.File(bundle.Metadata{}, records)
		capture := fixtures.Must(viewer.Open(t.Context(), bytes.NewReader(file), int64(len(file)), options))
		if _, err := json.Marshal(capture.Properties()); err != nil {
			t.Fatal(err)
		}
	})
}
