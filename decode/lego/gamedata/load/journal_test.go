package load_test

import (
	"database/sql"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"brickshark/decode/fixtures"
	"brickshark/decode/lego/gamedata/load"
)

func contentOf(folder string) map[string]string {
	files := map[string]string{}
	for _, entry := range fixtures.Must(os.ReadDir(folder)) {
		files[entry.Name()] = string(fixtures.Must(os.ReadFile(filepath.Join(folder, entry.Name()))))
	}
	return files
}

// inUse runs statements on a new database, and leaves it open.
func inUse(t *testing.T, statements string) (path string) {
	path = filepath.Join(t.TempDir(), "CDServer.sqlite")
	db := fixtures.Must(sql.Open("sqlite", path))
	db.SetMaxOpenConns(1)
	t.Cleanup(func() { fixtures.Must(0, db.Close()) })
	fixtures.Must(db.Exec(statements))
	return path
}

func TestTheCommittedRowsAreReadAndNoFileChanges(t *testing.T) {
	const create = "CREATE TABLE ComponentsRegistry (id, component_type, component_id); INSERT INTO ComponentsRegistry VALUES (5, 2, 1);"
	const second = "INSERT INTO ComponentsRegistry VALUES (6, 2, 1);"
	// It is too large for the cache, so it reaches the disk before its end.
	const unfinished = `PRAGMA cache_size = 1; BEGIN; DELETE FROM ComponentsRegistry;
		WITH n(i) AS (SELECT 7 UNION SELECT i+1 FROM n WHERE i < 20000) INSERT INTO ComponentsRegistry SELECT i, 2, 1 FROM n;`
	for name, statements := range map[string]string{
		"one row in the -wal file":   create + "PRAGMA journal_mode = WAL;" + second,
		"all in the -wal file":       "PRAGMA journal_mode = WAL;" + create + second,
		"unfinished, in a -wal file": "PRAGMA journal_mode = WAL;" + create + second + unfinished,
		"unfinished, with a journal": create + second + unfinished,
	} {
		t.Run(name, func(t *testing.T) {
			path, temporary := inUse(t, statements), t.TempDir()
			paths := []string{path}
			if link := filepath.Join(t.TempDir(), "link"); os.Symlink(path, link) == nil {
				paths = append(paths, link)
			}
			t.Setenv("TMPDIR", temporary)
			before := contentOf(filepath.Dir(path))
			for _, path := range paths {
				if lots := slices.Sorted(maps.Keys(fixtures.Must(load.Path(path)).Components)); !slices.Equal(lots, []int32{5, 6}) {
					t.Errorf("%s has %d LOTs, from %d on", path, len(lots), lots[0])
				}
			}
			if !maps.Equal(before, contentOf(filepath.Dir(path))) || len(contentOf(temporary)) > 0 {
				t.Error("files were changed, or left behind")
			}
		})
	}
}

func TestAFileThatIsCutSaysSo(t *testing.T) {
	for name, shortest := range map[string]int{"CDServer.sqlite": 16, "cdclient.fdb": 8, "locale.xml": 100} {
		content := fixtures.Read(name)
		whole := fixtures.Must(loadBytes(t, content))
		sizes := []int{len(content) - 3}
		for size := shortest; size < len(content); size += 1 + size/3 {
			sizes = append(sizes, size)
		}
		for _, size := range sizes {
			tables, err := loadBytes(t, content[:size])
			if err == nil && cmp.Equal(tables, whole) || err != nil && strings.Contains(err.Error(), "cut short") {
				continue
			}
			t.Errorf("%d bytes of %s: %v", size, name, err)
		}
	}
}
