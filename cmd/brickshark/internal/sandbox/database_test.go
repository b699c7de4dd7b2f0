package sandbox

import (
	"database/sql"
	"os"
	"path/filepath"
	"testing"

	"brickshark/decode/fixtures"
	"brickshark/decode/lego/gamedata/load"
)

func TestTheServerGetsTheRowsOfAWALFile(t *testing.T) {
	options, dir := Options{ServerDir: t.TempDir(), CDServer: filepath.Join(t.TempDir(), "CDServer.sqlite")}, t.TempDir()
	for _, name := range programs {
		fixtures.Must(0, os.WriteFile(filepath.Join(options.ServerDir, name), nil, 0o600))
	}
	db := fixtures.Must(sql.Open("sqlite", options.CDServer))
	defer db.Close()
	fixtures.Must(db.Exec(`PRAGMA journal_mode = WAL;
		CREATE TABLE ComponentsRegistry (id, component_type); INSERT INTO ComponentsRegistry VALUES (5, 2)`))
	fixtures.Must(0, fillFolder(dir, &options))
	if tables, err := load.Path(filepath.Join(dir, cdServerFile)); err != nil || tables.Components[5] == nil {
		t.Errorf("the copy lacks the row: %v", err)
	}
}
