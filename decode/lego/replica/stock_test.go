package replica_test

import (
	"bytes"
	"database/sql"
	"encoding/json"
	"fmt"
	"maps"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"testing"

	"brickshark/decode/fixtures"
	"brickshark/decode/lego/gamedata"
	"brickshark/decode/lego/gamedata/load"
	"brickshark/decode/lego/replica"
	"brickshark/decode/wire"
)

var stockDialect = replica.Dialect{Stock: true, ExactBits: true}

// registrySets is one spawn for each distinct set of rows in a database, where IDs differ only by being 0 or not.
func registrySets(path string) (spawns []spawn) {
	db := fixtures.Must(sql.Open("sqlite", "file:"+path+"?immutable=1"))
	defer db.Close()
	byLOT := map[int32]map[int32]int32{}
	rows := fixtures.Must(db.Query("SELECT id, component_type, min(component_id, 1) FROM ComponentsRegistry"))
	defer rows.Close()
	for rows.Next() {
		var lot, componentType, id int32
		fixtures.Must(0, rows.Scan(&lot, &componentType, &id))
		if byLOT[lot] == nil {
			byLOT[lot] = map[int32]int32{}
		}
		byLOT[lot][componentType] = id
	}
	fixtures.Must(0, rows.Err())
	seen := map[string]bool{}
	for _, lot := range slices.Sorted(maps.Keys(byLOT)) {
		if key := fmt.Sprint(byLOT[lot]); !seen[key] || lot == 2365 {
			seen[key] = true
			spawns = append(spawns, spawn{lot: lot, rows: byLOT[lot]})
		}
	}
	return spawns
}

// inEveryZone is a spawn with each combination of what a zone's files can say.
func inEveryZone(s spawn) (spawns []spawn) {
	for settings := range 64 {
		for i, setting := range []*bool{&s.smashable, &s.phantom, &s.scripted, &s.onPlatformPath, &s.trigger, &s.moving} {
			*setting = settings>>i&1 != 0
		}
		spawns = append(spawns, s)
	}
	if s.lot == replica.PlayerLOT {
		spawns = append(spawns, spawn{lot: s.lot, rows: s.rows, player: true})
	}
	return spawns
}

// misreading gives a tracker an object's construction and an update, and says what it got wrong, if anything.
func misreading(tracker *replica.Tracker, s spawn) string {
	packets := []*bitWriter{s.packet(true), s.packet(false)}
	var object int32
	for _, p := range packets {
		object = tracker.Read(replica.Link{}, p.data, p.length).Object
	}
	for _, p := range packets {
		decoded, status := tracker.Decode(object, p.data, p.length)
		if status != wire.Exact {
			return tracker.Describe(object, p.data, p.length).Problem
		}
		if again, length, _ := wire.Encode(decoded); !bytes.Equal(again, p.data) || length != p.length {
			return "it is written back otherwise"
		}
	}
	var names []string
	for _, component := range tracker.Describe(object, packets[0].data, packets[0].length).Root.Child("components").Children {
		names = append(names, component.Name)
	}
	// The last is the closing bit, under the name of what the client takes it for.
	if want := s.shownNames(); !slices.Equal(names[:len(names)-1], want) {
		return fmt.Sprintf("read as %v, written as %v", names, want)
	}
	return ""
}

func readEverySet(t *testing.T, registry replica.Registry, sets []spawn) {
	t.Helper()
	tracker := replica.NewTracker(registry, stockDialect)
	for _, set := range sets {
		for _, s := range inEveryZone(set) {
			if problem := misreading(tracker, s); problem != "" {
				t.Errorf("%+v: %s", s, problem)
				break
			}
		}
	}
}

// asVersion1 is the registry as the first release stored it, read again.
func asVersion1(tables *gamedata.Tables) replica.Registry {
	types := map[int32][]int32{}
	for lot := range tables.Components {
		types[lot] = tables.ComponentTypes(lot)
	}
	return fixtures.Must(gamedata.Parse(fixtures.Must(json.Marshal(map[string]any{"version": 1, "components": types})))).Components
}

func TestStockObjectsOfTheRealDatabase(t *testing.T) {
	path := fixtures.Outside(t, "real-game/real-client/res/CDServer.sqlite")
	tables, sets := fixtures.Must(load.Path(path)), registrySets(path)
	t.Logf("%d sets of rows", len(sets))
	if len(sets) < 300 {
		t.Fatal("this is not the real database")
	}
	t.Run("version 2", func(t *testing.T) { readEverySet(t, tables.Components, sets) })
	t.Run("version 1", func(t *testing.T) { readEverySet(t, asVersion1(tables), sets) })
}

// databaseOf writes the rows of the spawns to a file.
func databaseOf(t *testing.T, spawns []spawn) string {
	statements := []byte("BEGIN; CREATE TABLE ComponentsRegistry (id, component_type, component_id);")
	for _, s := range spawns {
		for componentType, id := range s.rows {
			statements = fmt.Appendf(statements, "INSERT INTO ComponentsRegistry VALUES (%d, %d, %d);", s.lot, componentType, id)
		}
	}
	path := filepath.Join(t.TempDir(), "CDServer.sqlite")
	db := fixtures.Must(sql.Open("sqlite", path))
	fixtures.Must(db.Exec(string(statements) + "COMMIT"))
	fixtures.Must(0, db.Close())
	return path
}

// Servers edit their databases, so any type may come with any other, and with ID 0.
func TestStockObjectsOfAMadeUpDatabase(t *testing.T) {
	types := []int32{
		1, 2, 3, 4, 5, 6, 7, 9, 11, 16, 17, 19, 20, 23, 25, 26, 30, 39, 40, 42, 48, 49, 50, 60, 61, 71, 75, 76, 77, 79, 85,
		98, 100, 102, 106, 107, 108, 109, 110,
	}
	random := rand.New(rand.NewPCG(1, 2))
	spawns := []spawn{{lot: 2365, rows: map[int32]int32{2: 1, 50: 0}}, {lot: 1, rows: map[int32]int32{1: 1, 4: 0}}}
	for lot := range int32(200) {
		s := spawn{lot: 5000 + lot, rows: map[int32]int32{}}
		for range 1 + random.IntN(16) {
			s.rows[types[random.IntN(len(types))]] = min(random.Int32N(3), 1)
		}
		spawns = append(spawns, s)
	}
	readEverySet(t, fixtures.Must(load.Path(databaseOf(t, spawns))).Components, spawns)
}

var objectsWithoutIDs = []spawn{
	{lot: 2365, rows: map[int32]int32{50: 0}},
	{lot: 5001, rows: map[int32]int32{2: 1, 3: 1, 19: 0}},
	{lot: 5002, rows: map[int32]int32{2: 1, 3: 1, 19: 1}},
	{lot: 5003, rows: map[int32]int32{5: 1, 71: 0}},
	{lot: 5004, rows: map[int32]int32{5: 1, 71: 1}},
	{lot: 5005, rows: map[int32]int32{1: 1, 2: 1, 4: 0, 7: 1, 17: 0}},
	{lot: 5006, rows: map[int32]int32{2: 0, 3: 1, 17: 1}},
}

func TestTablesOfVersion1AreTriedBothWays(t *testing.T) {
	readEverySet(t, asVersion1(fixtures.Must(load.Path(databaseOf(t, objectsWithoutIDs)))), objectsWithoutIDs)
}

func TestAComponentWhoseIDIsKnownMustBeThere(t *testing.T) {
	tracker := replica.NewTracker(replica.Registry{5001: {2, 3, 19}}, stockDialect)
	if misreading(tracker, objectsWithoutIDs[1]) == "" {
		t.Error("a shooting gallery without its component reads")
	}
}

// The capture branch chooses components as stock does, and leaves out the closing bit.
func TestOtherServersMayHeedAnIDOf0OrNot(t *testing.T) {
	for _, id := range []int32{0, 1} {
		tracker := replica.NewTracker(replica.Registry{5001: {2, 3, -19}}, replica.Dialect{ExactBits: true})
		p := spawn{lot: 5001, rows: map[int32]int32{2: 1, 3: 1, 19: id}}.packet(true)
		length := p.length - 1
		result := tracker.Read(replica.Link{}, p.data[:(length+7)/8], length)
		if result.Status != wire.Exact || result.Packet.Layout.Has(replica.ShootingGallery) != (id > 0) {
			t.Errorf("with ID %d: %v", id, result.Status)
		}
	}
}
