package export_test

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"brickshark/bundle"
	"brickshark/bundle/bundletest"
	"brickshark/bundle/lego/demo"
	"brickshark/bundle/lego/stream"
	"brickshark/decode/fixtures"
	"brickshark/decode/lego/gamedata"
	"brickshark/decode/lego/gamedata/fdb"
	"brickshark/decode/lego/packet"
	"brickshark/decode/lego/replica"
	"brickshark/viewer/export/excerpt"
	"brickshark/viewer/game/all"
	legoexport "brickshark/viewer/game/lego/export"
	"brickshark/viewer/game/lego/reading"
	"brickshark/viewer/index"
	"brickshark/world3d"
)

var database = fixtures.Must(gamedata.FromDatabase(fdb.New(fixtures.Read("cdclient.fdb"))))

func open(file []byte, tables *gamedata.Tables) *index.Index {
	x := fixtures.Must(index.Open(bytes.NewReader(file), int64(len(file)), all.Games, tables))
	return fixtures.Must(x, x.Finish())
}

func openRun(run string) *index.Index {
	if run != "demo" {
		return open(fixtures.Read(run+".bundle"), database)
	}
	var file bytes.Buffer
	fixtures.Must(demo.Write(&file, demo.Options{Seed: 1}))
	return open(file.Bytes(), nil)
}

// export opens the result without any game data but its own.
func export(x *index.Index, choice excerpt.Choice) *index.Index {
	var file bytes.Buffer
	fixtures.Must(excerpt.Export(&file, x, choice, excerpt.Options{WithGameData: true}))
	return open(file.Bytes(), nil)
}

func recordsOf(x *index.Index) (records []bundle.Record) {
	for i := range x.Len() {
		records = append(records, fixtures.Must(x.At(i)))
	}
	return records
}

// readAt says how record i decodes.
func readAt(x *index.Index, i int) string {
	record := fixtures.Must(x.At(i))
	if record.IsGap() {
		return "gap"
	}
	layout, status := x.Decode(i, &record)
	var components replica.Layout
	if p, isReplica := layout.(*replica.Packet); isReplica && p != nil && p.Op != replica.Destruction {
		components = p.Layout
	}
	var about string
	// A player is sent messages before its figure, which a part may end without.
	if a := x.ActorOf(i, &record); a != nil && (a.Player == nil || isThere(x, a.Player, a.World, record.Time)) {
		about = x.ActorName(a)
	}
	return fmt.Sprint(record.Time, x.RecordName(i, &record), " ", status, " ", components, " ", about)
}

// view is all that World 3D and the property pane show of a world. It leaves out the places of those that are on their
// way from before the lead-in or to after the end.
func view(x, whole *index.Index, world world3d.WorldID, time int64, choice excerpt.Choice) (lines []string) {
	for _, a := range x.Scene().Actors {
		pose, there := a.PoseAt(time)
		if a.World.ID != world || !there {
			continue
		}
		id, original := a.ID, whole.FindActor(world, a.ID)
		if a.Player != nil {
			id, original = 0, whole.Scene().Actors[slices.IndexFunc(whole.Scene().Actors, func(b *world3d.Actor) bool {
				return b.World.ID == world && b.Player != nil && b.Player.Name == a.Player.Name
			})]
		}
		if track, next := original.Track, original.Track.Search(time); next > 0 && next < len(track) &&
			(track[next].Time > choice.To && (track[next].Steady || track[next].Time-excerpt.LeadIn <= time) ||
				track[next].Steady && track[next-1].Time < choice.From-excerpt.LeadIn) {
			pose = world3d.Pose{}
		}
		vitals, _ := a.VitalsAt(time)
		vitals.Changed = 0
		lines = append(lines, fmt.Sprintf("%s %d %v %.3f %.3f %v dead=%v %v %v bricks=%d", x.ActorName(a), id, a.Kind, pose.Position, pose.Rotation,
			vitals, a.DeadAt(time), a.EquipmentAt(time), a.Dress, len(legoexport.MaterialsOf(x, a.Blueprint))))
	}
	if p := reading.Of(x).Properties.Find(world); p != nil {
		for _, model := range p.Models {
			for _, span := range model.Spans {
				if span.Time <= time && time < span.To {
					lines = append(lines, fmt.Sprint("model ", model.Object, span.Pose))
				}
			}
		}
		for _, info := range slices.Backward(p.Infos) {
			if info.Time <= time {
				lines = append(lines, fmt.Sprint("property ", info.Name, info.OwnerName, info.Access))
				break
			}
		}
	}
	slices.Sort(lines)
	return lines
}

func TestARangeLooksAndReadsAsItDidInTheWhole(t *testing.T) {
	for _, run := range []string{"two-players", "property", "lossy", "demo"} {
		whole, compared := openRun(run), 0
		const cuts = 24
		for k := range cuts {
			first := whole.Len() * k / cuts
			choice := excerpt.Choice{From: whole.Time(first) + int64(k%2), To: whole.Time(min(first+whole.Len()/12, whole.Len()-1))}
			part := export(whole, choice)
			from, to, lead := whole.Search(choice.From), whole.Search(choice.To+1), part.Search(choice.From)
			if part.Len()-lead != to-from || part.Start() < choice.From-excerpt.LeadIn-int64(lead) {
				t.Fatalf("%s %d: %d records for %d, from %d µs before", run, k, part.Len()-lead, to-from, choice.From-part.Start())
			}
			for i := from; i < to; i++ {
				if got, want := readAt(part, lead+i-from), readAt(whole, i); got != want {
					t.Fatalf("%s %d: record %d reads as %s, not %s", run, k, i, got, want)
				}
			}
			for time := choice.From; time <= choice.To; time += (choice.To-choice.From)/8 + 1 {
				for _, player := range whole.Scene().Players {
					if world := player.WorldAt(time); world != nil && player.Captured && isThere(whole, player, world, time) {
						want := view(whole, whole, world.ID, time, choice)
						compared += len(want)
						if diff := cmp.Diff(want, view(part, whole, world.ID, time, choice)); diff != "" {
							t.Fatalf("%s %d, %d µs in: %s", run, k, time-choice.From, diff)
						}
					}
				}
			}
		}
		if compared < 500 {
			t.Errorf("%s: only %d things were compared", run, compared)
		}
	}
}

func isThere(x *index.Index, player *world3d.Player, world *world3d.World, time int64) (there bool) {
	if figure := x.FindActor(world.ID, player.Character); figure != nil {
		_, there = figure.PoseAt(time)
	}
	return there
}

func TestARangeCarriesLittleAndKeepsItsSetup(t *testing.T) {
	whole := openRun("two-players")
	choice := excerpt.Choice{From: whole.Time(whole.Len() / 2), To: whole.Time(whole.Len()/2 + 10)}
	part := export(whole, choice)
	lead := recordsOf(part)[:part.Search(choice.From)]
	for _, record := range lead {
		if id := packet.Identify(record.Data); id == packet.IDChatLine || record.Source != bundle.SourceWorld || record.Zone == 0 {
			t.Errorf("%s was carried", id.Name())
		}
	}
	t.Logf("%d records carried", len(lead))
	if len(lead) > 100 {
		t.Errorf("%d records were carried", len(lead))
	}
	setup := string(fixtures.Must(json.Marshal(part.Metadata()["setup"])))
	for _, account := range fixtures.Expect("two-players").Accounts {
		if !strings.Contains(setup, `"name":"`+account.CharacterName+`"`) || strings.Count(setup, "obj v=") != 2 {
			t.Errorf("%s or a save is not in %.300s", account.CharacterName, setup)
		}
	}
	if rows := reading.Of(part).Tables(); len(rows.Components) == 0 || len(rows.Components) >= len(database.Components) || len(rows.ZoneFiles) != 1 {
		t.Errorf("it has %d of %d component lists, and zones %v", len(rows.Components), len(database.Components), rows.ZoneFiles)
	}
}

func TestEveryRecordReadsAlone(t *testing.T) {
	for run, stride := range map[string]int{"two-players": 67, "property": 6} {
		whole := openRun(run)
		for i := 0; i < whole.Len(); i += stride {
			part := export(whole, excerpt.Choice{Records: []int{i}})
			if got, want := readAt(part, part.Len()-1), readAt(whole, i); got != want || part.Len() > 20 {
				t.Errorf("%s: record %d reads as %s, not %s, after %d others", run, i, got, want, part.Len()-1)
			}
		}
	}
}

func TestPickedRecordsBringWhatLiesBetween(t *testing.T) {
	whole := openRun("two-players")
	var picked []int
	for i := whole.Len() - 1; i >= 0; i -= 97 {
		picked = append(picked, i, i)
	}
	part := export(whole, excerpt.Choice{Records: picked})
	var readings []string
	for i := range part.Len() {
		readings = append(readings, readAt(part, i))
	}
	for _, i := range picked {
		if !slices.Contains(readings, readAt(whole, i)) {
			t.Errorf("record %d does not read as %s", i, readAt(whole, i))
		}
	}
}

func TestTheWholeCaptureGainsAndMovesNothing(t *testing.T) {
	whole := openRun("lossy")
	var file bytes.Buffer
	fixtures.Must(excerpt.Export(&file, whole, excerpt.Choice{}, excerpt.Options{}))
	part := open(file.Bytes(), database)
	if part.Len() != whole.Len() || part.Metadata()[gamedata.MetadataKey] != nil || part.Metadata()[stream.DialectKey] != nil {
		t.Fatalf("%d records became %d, with metadata %.200v", whole.Len(), part.Len(), part.Metadata())
	}
	for i := range whole.Len() {
		if got, want := readAt(part, i), readAt(whole, i); got != want {
			t.Fatalf("record %d reads as %s, not %s", i, got, want)
		}
	}
}

func TestACharacterKeepsItsOwnConnectionsAndLogin(t *testing.T) {
	for _, blank := range []bool{false, true} {
		records := bundletest.Run("two-players")
		for i := range records {
			if blank {
				records[i].Character, records[i].Account = 0, 0
			}
		}
		whole, expected := open(bundletest.File(nil, records), database), fixtures.Expect("two-players")
		for _, player := range expected.WorldVisits {
			// The script of the run knows where each visit began, and the recording whose account each port is.
			original, peers := bundletest.Run("two-players"), map[bundle.Peer]bool{}
			for _, visit := range player.Visits {
				peers[original[visit.FirstRecord].Peer] = true
			}
			account := original[slices.IndexFunc(original, func(r bundle.Record) bool { return r.Character == player.CharacterID })].Account
			for _, record := range original {
				peers[record.Peer] = peers[record.Peer] || record.Account == account
			}
			var want, got []int64
			for _, record := range recordsOf(whole) {
				if peers[record.Peer] && record.Flags&bundle.Broadcast == 0 {
					want = append(want, record.Time)
				}
			}
			part, logins := export(whole, excerpt.Choice{Character: player.CharacterID}), 0
			for _, record := range recordsOf(part) {
				if record.Flags&bundle.Broadcast == 0 {
					got = append(got, record.Time)
				}
				if record.Source == bundle.SourceAuth {
					logins++
				}
			}
			if !slices.Equal(got, want) || logins == 0 {
				t.Errorf("%s: %d records for %d, %d of the login", player.Name, len(got), len(want), logins)
			}
			middle := export(whole, excerpt.Choice{Character: player.CharacterID, From: want[len(want)/2]})
			for _, p := range slices.Concat(part.Scene().Players, middle.Scene().Players) {
				if p.Captured != (p.Name == player.Name) {
					t.Errorf("in %s's export, %q is captured: %v", player.Name, p.Name, p.Captured)
				}
			}
		}
	}
}

func TestEmptyChoicesAndCancelling(t *testing.T) {
	whole := openRun("property")
	for _, choice := range []excerpt.Choice{{From: whole.End() + 1}, {To: whole.Start() - 1}, {From: whole.End(), To: whole.Start()}, {Character: 5}} {
		if _, err := excerpt.Export(io.Discard, whole, choice, excerpt.Options{}); !errors.Is(err, excerpt.ErrEmpty) {
			t.Errorf("%+v gives %v", choice, err)
		}
	}
	if _, err := excerpt.Export(io.Discard, whole, excerpt.Choice{Records: []int{whole.Len()}}, excerpt.Options{}); err == nil {
		t.Error("a record that is not there was exported")
	}
	var shares []float64
	choice := excerpt.Choice{From: whole.Time(300)}
	fixtures.Must(excerpt.Export(io.Discard, whole, choice, excerpt.Options{Anonymise: true, WithGameData: true, Progress: func(done float64) error {
		shares = append(shares, done)
		return nil
	}}))
	if !slices.IsSorted(shares) || len(shares) < 3 || shares[len(shares)-1] != 1 {
		t.Errorf("progress went %v", shares)
	}
	if _, err := excerpt.Export(io.Discard, whole, choice, excerpt.Options{Progress: func(float64) error { return io.ErrClosedPipe }}); !errors.Is(err, io.ErrClosedPipe) {
		t.Errorf("cancelling gives %v", err)
	}
}

func TestAStatedDialectOutweighsTheVote(t *testing.T) {
	whole := openRun("property")
	part := export(whole, excerpt.Choice{From: whole.Time(300)})
	if part.Metadata()[stream.DialectKey] == nil || reading.Of(part).Dialect != reading.Of(whole).Dialect {
		t.Errorf("the part states %v", part.Metadata()[stream.DialectKey])
	}
	other := replica.Dialect{Stock: !reading.Of(whole).Dialect.Stock}
	if got := reading.Of(open(bundletest.File(bundle.Metadata{stream.DialectKey: stream.State(other)}, recordsOf(whole)), database)).Dialect; got != other {
		t.Errorf("the dialect is %+v", got)
	}
}
