package load_test

import (
	"bytes"
	"database/sql"
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/encoding/unicode"

	"brickshark/decode/fixtures"
	"brickshark/decode/lego/gamedata"
	"brickshark/decode/lego/gamedata/load"
)

// The name has all that is special in a URI, and says nothing of the content.
func loadBytes(t *testing.T, content []byte) (*gamedata.Tables, error) {
	path := filepath.Join(t.TempDir(), "a b#c%41.dat")
	fixtures.Must(0, os.WriteFile(path, content, 0o400))
	file := fixtures.Must(os.Open(path))
	defer file.Close()
	tables, err := load.File(file, int64(len(content)))
	if beside := fixtures.Must(os.ReadDir(filepath.Dir(path))); len(beside) != 1 {
		t.Errorf("files were left beside the input: %v", beside)
	}
	return tables, err
}

func database(t *testing.T, statements string) []byte {
	path := filepath.Join(t.TempDir(), "made.sqlite")
	db := fixtures.Must(sql.Open("sqlite", path))
	fixtures.Must(db.Exec(statements))
	fixtures.Must(0, db.Close())
	return fixtures.Must(os.ReadFile(path))
}

func TestSQLiteAndFDBGiveTheSameTables(t *testing.T) {
	fromSQLite := fixtures.Must(loadBytes(t, fixtures.Read("CDServer.sqlite")))
	if diff := cmp.Diff(fromSQLite, fixtures.Must(loadBytes(t, fixtures.Read("cdclient.fdb")))); diff != "" {
		t.Error(diff)
	}
	if !slices.Equal(fromSQLite.Components[30003], []int32{1, 2, 7, -9, 31, 60}) || fromSQLite.ObjectNames[30003] != "Grumble Bot" ||
		fromSQLite.ObjectTypes[30003] != "Enemies" || fromSQLite.ZoneNames[1100] != "Thimble Meadow" || fromSQLite.Notices != nil ||
		fromSQLite.Assets.Rows()[30003].File != "mesh/invented/obj_30003.nif" {
		t.Errorf("got %+v", fromSQLite)
	}
}

func TestALOTLeadsToItsAssetAlsoAfterStoring(t *testing.T) {
	tables := fixtures.Must(loadBytes(t, database(t, `CREATE TABLE ComponentsRegistry (id, component_type, component_id);
		INSERT INTO ComponentsRegistry VALUES (5, 2, 50), (5, 3, 60), (6, 2, 60), (7, 2, 70), (8, 2, 80);
		CREATE TABLE RenderComponent (id, render_asset, LXFMLFolder);
		INSERT INTO RenderComponent VALUES (50, 'Mesh\\Env/Tree.NIF', 'AuraMar'), (60, '\fox.kfm', NULL), (70, '', 'x')`)))
	stored := fixtures.Must(gamedata.Parse(fixtures.Must(json.Marshal(tables))))
	want := map[int32]gamedata.Asset{5: {File: "mesh/env/tree.nif", LXFMLFolder: "auramar"}, 6: {File: "fox.kfm"}}
	if diff := cmp.Diff(want, gamedata.Merge(stored, gamedata.New()).Assets.Rows()); diff != "" {
		t.Error(diff)
	}
}

func TestOnlyTheRegistryIsRequired(t *testing.T) {
	tables := fixtures.Must(loadBytes(t, database(t, `PRAGMA journal_mode = WAL;
		CREATE TABLE componentsregistry (ID, Component_Type); INSERT INTO componentsregistry VALUES (5, 2), (5, 2), (NULL, 1), (6, 'x');
		CREATE TABLE Objects (id, name); INSERT INTO Objects VALUES (5, CAST(x'436166e9' AS TEXT))`)))
	notices := strings.Join(tables.Notices, " ")
	if len(tables.Components) != 1 || !slices.Equal(tables.Components[5], []int32{2, gamedata.IDsUnknown}) || tables.ObjectNames[5] != "Café" ||
		!strings.Contains(notices, "no ZoneTable") || !strings.Contains(notices, "not UTF-8") {
		t.Errorf("got %+v", tables)
	}
}

func TestWrongFiles(t *testing.T) {
	if _, err := loadBytes(t, database(t, "CREATE TABLE accounts (id)")); !errors.Is(err, gamedata.ErrWrongDatabase) {
		t.Errorf("a server's database: %v", err)
	}
	for want, content := range map[string][]byte{
		"is empty":            nil,
		"is not game data":    fixtures.Read("lossy.bundle"),
		"malformed":           append(fixtures.Read("CDServer.sqlite")[:100], make([]byte, 1<<20)...),
		"cut short":           append([]byte{1, 0, 0, 0, 8, 0, 0, 0}, "points far away"...),
		"syntax error":        []byte("<localization><a></b>"),
		"names no object and": []byte("<localization/>"),
	} {
		if _, err := loadBytes(t, content); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestLocaleAsPeopleSaveIt(t *testing.T) {
	clean := fixtures.Read("locale.xml")
	want := fixtures.Must(loadBytes(t, clean))
	if want.ObjectNames[30001] != "Guide Marlo" || want.ZoneNames[1000] != "Pebble Dock" || want.Components != nil {
		t.Fatalf("got %+v", want)
	}
	german := `<translation locale="de_DE">anders</translation><translation `
	utf16 := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder()
	for name, content := range map[string][]byte{
		"BOM and CRLF": append([]byte("\xef\xbb\xbf"), bytes.ReplaceAll(clean, []byte("\n"), []byte("\r\n"))...),
		"UTF-16":       fixtures.Must(utf16.Bytes(bytes.Replace(clean, []byte("UTF-8"), []byte("UTF-16"), 1))),
		"German first": bytes.ReplaceAll(clean, []byte("<translation "), []byte(german)),
	} {
		if got, err := loadBytes(t, content); !cmp.Equal(got, want) {
			t.Errorf("%s: %v %s", name, err, cmp.Diff(want, got))
		}
	}
}
