package rules_test

import (
	"bytes"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"brickshark/bundle"
	"brickshark/bundle/bundletest"
	"brickshark/bundle/format"
	"brickshark/bundle/lego/liveimport"
	"brickshark/bundle/lego/stream"
	"brickshark/decode/fixtures"
	"brickshark/decode/lego/gamedata"
	"brickshark/decode/lego/gamedata/load"
	"brickshark/decode/lego/packet"
	"brickshark/decode/lego/replica"
	"brickshark/decode/wire"
	"brickshark/viewer/events"
	"brickshark/viewer/export/excerpt"
	"brickshark/viewer/game"
	"brickshark/viewer/index"
	"brickshark/viewer/index/indextest"
)

func fault(name string) []byte { return fixtures.Must(os.ReadFile("testdata/" + name + ".bundle")) }

// noted is the findings of one rule, as "index message".
func noted(x *index.Index, rule string) (all []string) {
	for _, found := range check(x).Findings {
		if found.Rule == rule {
			all = append(all, fmt.Sprint(found.Index, " ", found.Text()))
		}
	}
	return all
}

func failures(x *index.Index) (all []string) {
	for _, event := range fixtures.Must(events.Find(x)) {
		if event.Failed {
			all = append(all, event.Text)
		}
	}
	return all
}

// expectEach wants as many texts as parts, each with its own.
func expectEach(t *testing.T, texts []string, parts ...string) {
	t.Helper()
	if !slices.EqualFunc(texts, parts, strings.Contains) {
		t.Errorf("got %q, want %q", texts, parts)
	}
}

func rewrite[Body any](record *bundle.Record, change func(Body)) {
	var decoder packet.Decoder
	p, _ := decoder.Decode(record.Data, stream.Direction(record))
	change(p.Body.(Body))
	data, _, err := wire.Encode(p)
	record.Data = fixtures.Must(data, err)
}

func TestVersionsThatDifferAreNamed(t *testing.T) {
	const words = "lient has net version 171022 and the server 171023"
	x := indextest.Open(fault("versions-differ"))
	c := check(x).Connections[0]
	expectEach(t, slices.Concat([]string{c.Outcome, c.Steps[1].Remark}, noted(x, "versions-differ"), failures(x)), words, words, words, words)

	// The server does not compare them, so a client that goes on has not failed.
	x = mutated(func(all records) records {
		rewrite(&all[5], func(hello *packet.ServerHandshake) { hello.NetVersion++ })
		return all
	})
	if c := check(x).Connections[1]; c.Failed || c.Outcome != "Logged in." || len(noted(x, "versions-differ")) != 1 {
		t.Errorf("%+v", c)
	}
}

func TestARemoteClientSentToLocalhostNeverArrives(t *testing.T) {
	const words = "remote client was sent to localhost:43100, and never arrived"
	x := indextest.Open(fault("sent-to-localhost"))
	checked := check(x)
	expectEach(t, noted(x, "never-arrived"), words, words)
	expectEach(t, failures(x), words, words)
	expectEach(t, checked.Routes[0].Story, words, words)
	for _, c := range checked.Connections {
		if !c.Failed || c.SentTo.Arrived != game.NeverArrived || !strings.Contains(c.Outcome, words) {
			t.Errorf("%+v", c)
		}
	}
}

func TestWhatBecameOfAClientIsOnlySaidIfItShows(t *testing.T) {
	const answer = 3
	public, private, own := [4]byte{203, 0, 113, 7}, [4]byte{192, 168, 1, 9}, [4]byte{127, 0, 0, 1}
	again := func(all records) records { return all }
	once := func(all records) records { return all[:5] }
	then := func(change func(*bundle.Record)) func(records) records {
		return func(all records) records {
			change(&all[5])
			return all[:6]
		}
	}
	for name, c := range map[string]struct {
		client   [4]byte
		host     string
		cut      func(records) records
		metadata bundle.Metadata
		arrived  game.Arrival
		words    string
	}{
		"any address":     {public, "0.0.0.0", once, nil, game.NeverArrived, "its own machine"},
		"private address": {public, "10.0.0.2", once, nil, game.NeverArrived, "private to the server's network"},
		"back at auth":    {public, "play.example", again, nil, game.NeverArrived, "60 s later it was back at the auth server"},
		"on the LAN":      {private, "localhost", again, nil, game.NeverArrived, "client at 192.168.1.9 was sent to localhost:43100, which is its own"},
		"ends too soon":   {own, "localhost", once, nil, game.NotRecorded, "when the capture ended 0.3 s later"},
		"by the proxy":    {public, "localhost", once, bundle.Metadata{"recorder": "brickshark"}, game.NotRecorded, "the proxy's port for localhost:43100"},
		"an escape":       {public, "a\x1b[2J", again, nil, game.NeverArrived, `a\x1b[2J`},
		"someone else's":  {public, "play.example", then(func(r *bundle.Record) { r.Source, r.Account = bundle.SourceWorld, 2 }), nil, game.NeverArrived, "in the 60 s"},
		"a gap":           {public, "localhost", then(func(r *bundle.Record) { r.Flags, r.Data = bundle.Gap, nil }), nil, game.NotRecorded, "may be missing"},
		"no answer":       {public, "play.example", then(func(r *bundle.Record) { r.Source, r.Data = bundle.SourceWorld, []byte{9, 0} }), nil, game.NeverArrived, "nothing answered"},
		"arrives":         {public, "localhost", then(func(r *bundle.Record) { r.Source = bundle.SourceWorld }), nil, game.Arrived, "Logged in."},
	} {
		all := bundletest.Records(fault("sent-to-localhost"))
		for i := range all {
			all[i].Peer = bundle.NewPeer(c.client, 50000)
		}
		rewrite(&all[answer], func(r *packet.LoginResponse) { r.WorldIP = wire.NewText(c.host) })
		x := indextest.Open(bundletest.File(c.metadata, c.cut(all)))
		got, lost := check(x).Connections[0], c.arrived == game.NeverArrived
		if got.SentTo.Arrived != c.arrived || got.Failed != lost || !strings.Contains(got.Outcome, c.words) || (failures(x) != nil) != lost {
			t.Errorf("%s: %s %+v %q", name, got.Outcome, got.SentTo, failures(x))
		}
	}
}

func TestAFailedLoginInBetweenDoesNotEndATrip(t *testing.T) {
	const refused, accepted = 4, 8 // where the two connections to the auth server end
	checked := check(mutated(func(all records) records {
		for i := range refused {
			all[i].Time = all[accepted-1].Time
		}
		return slices.Concat(all[refused:accepted], all[:refused], all[accepted:])
	}))
	if sent := checked.Connections[0].SentTo; sent == nil || sent.Arrived != game.Arrived || *sent.Connection != 2 {
		t.Errorf("%+v", checked.Connections[0])
	}
}

func TestEachPlayersConnectionsMakeOneStory(t *testing.T) {
	x := indextest.Run("two-players")
	var anonymous bytes.Buffer
	fixtures.Must(excerpt.Export(&anonymous, x, excerpt.Choice{}, excerpt.Options{Anonymise: true}))
	for _, form := range []*index.Index{x, indextest.Open(anonymous.Bytes())} {
		routes := check(form).Routes
		if len(routes) != 2 || fmt.Sprint(routes[0].Connections, routes[1].Connections) != "[0 1 2 6 8] [3 4 5 7]" {
			t.Fatalf("%+v", routes)
		}
		expectEach(t, routes[1].Story, "Connected to auth", "arrived at character selection", "arrived at", "(connection 7) after 1.0 s. Played.")
	}
	if route := check(x).Routes[1]; route.Who != "bexley_m (Bexley)" || !strings.HasPrefix(route.Story[3], "Was sent to 127.0.0.1:3006, and arrived") {
		t.Errorf("%+v", route)
	}
}

func TestValuesThatCannotBeRightAreNoted(t *testing.T) {
	expectEach(t, noted(indextest.Open(fault("teleport-stray-bit")), "impossible-value"),
		"43 GAME_MSG TELEPORT: rot is a rotation of length 4.63e-20 and no unit quaternion. The sender's layout is probably off")

	for want, change := range map[string]func(*packet.PositionUpdate){
		"position is not a number":            func(p *packet.PositionUpdate) { p.Position[1] = float32(math.NaN()) },
		"position has a coordinate of +Inf":   func(p *packet.PositionUpdate) { p.Position[0] = float32(math.Inf(1)) },
		"position has a coordinate of -3e+20": func(p *packet.PositionUpdate) { p.Position[2] = -3e20 },
		"rotation is a rotation of length 2":  func(p *packet.PositionUpdate) { p.Rotation = wire.Quat{0, 0, 0, 2} },
	} {
		changed := 0
		got := noted(mutated(func(all records) records {
			for i := range all {
				if packet.Identify(all[i].Data) == packet.IDPositionUpdate {
					rewrite(&all[i], change)
					changed++
				}
			}
			return all
		}), "impossible-value")
		expectEach(t, got, "POSITION_UPDATE: "+want)
		expectEach(t, got, fmt.Sprint(changed-1, " more like it"))
	}
}

func TestNoRecordingHasAFalseNote(t *testing.T) {
	expectNone := func(name string, x *index.Index) {
		for _, found := range check(x).Findings {
			if slices.Contains([]string{"impossible-value", "never-arrived", "versions-differ"}, found.Rule) {
				t.Errorf("%s: %d %s", name, found.Index, found.Message)
			}
		}
	}
	for _, run := range fixtures.Runs {
		expectNone(run, indextest.Run(run))
	}
	tables := fixtures.Must(load.Path(fixtures.Outside(t, "real-game/real-client/res/CDServer.sqlite")))
	for _, path := range fixtures.Must(filepath.Glob(fixtures.Outside(t, "real-game/recordings/*.bundle"))) {
		expectNone(path, indextest.With(tables, fixtures.Must(os.ReadFile(path))))
	}
	for _, path := range fixtures.Must(filepath.Glob(fixtures.Outside(t, "live-2014/*/*.zip"))) {
		content := fixtures.Must(os.ReadFile(path))
		var file bytes.Buffer
		fixtures.Must(liveimport.Import(&file, "", []format.TrafficZip{{Name: filepath.Base(path), File: bytes.NewReader(content), Size: int64(len(content))}}))
		expectNone(path, indextest.With(tables, file.Bytes()))
	}
}

func TestTheChangeThatWouldMakeAConstructionReadIsNamed(t *testing.T) {
	const platformLOT, render, simplePhysics, movingPlatform = 9265, 2, 3, 25
	tables := &gamedata.Tables{Components: replica.Registry{platformLOT: {render, simplePhysics, movingPlatform}}}
	expectEach(t, noted(indextest.With(tables, fault("platform-block-missing")), "layout-mismatch"),
		"It would read exactly without MOVING_PLATFORM, which this LOT must have.", "construction does not read either")

	const playerLOT, controllablePhysics, character, destroyable, skill, inventory, bbb = 1, 1, 4, 7, 9, 17, 107
	for want, rows := range map[string][]int32{
		"with CONTROLLABLE_PHYSICS, which this LOT does not have": {render, character, destroyable, skill, inventory, bbb},
		"with DESTROYABLE, which this LOT does not have":          {controllablePhysics, render, character, skill, inventory, bbb},
	} {
		x := indextest.With(&gamedata.Tables{Components: replica.Registry{playerLOT: rows}}, fixtures.Read("first-login.bundle"))
		if got := noted(x, "layout-mismatch"); len(got) == 0 || !strings.Contains(got[0], want) {
			t.Errorf("want %q, got %q", want, got)
		}
	}
}
