package main

import (
	"database/sql"
	"os"
	"slices"
	"strings"
	"testing"

	"brickshark/decode/fixtures"
)

// changedDatabase is the fixture after some statements.
func changedDatabase(t *testing.T, statements string) []byte {
	path := write(t, "CDServer.sqlite", fixtures.Read("CDServer.sqlite"))
	db := fixtures.Must(sql.Open("sqlite", path))
	fixtures.Must(db.Exec(statements))
	fixtures.Must(0, db.Close())
	return fixtures.Must(os.ReadFile(path))
}

// damagedDatabase is the fixture with zeros over the first page of a table.
func damagedDatabase(table string) []byte {
	db := fixtures.Must(sql.Open("sqlite", "file:"+database+"?immutable=1"))
	defer db.Close()
	var page, size int
	fixtures.Must(0, db.QueryRow("SELECT rootpage, page_size FROM sqlite_master, pragma_page_size WHERE name = ?", table).Scan(&page, &size))
	content := slices.Clone(fixtures.Read("CDServer.sqlite"))
	clear(content[(page-1)*size : page*size])
	return content
}

// decode has no use for meshes, missions or emotes, and warns of them all the same.
func TestFaultsInADatabaseAreToldAtOnce(t *testing.T) {
	const inWindows1252 = `CAST(x'436166e9' AS TEXT)`
	for want, content := range map[string][]byte{
		"Its Objects table cannot be read":         damagedDatabase("Objects"),
		"Its RenderComponent table cannot be read": damagedDatabase("RenderComponent"),
		"Names that are not UTF-8 (2)": changedDatabase(t, `DROP TABLE IF EXISTS Missions; DROP TABLE IF EXISTS Emotes;
			CREATE TABLE Missions AS SELECT 1 AS id, 1 AS isMission, `+inWindows1252+` AS defined_type;
			CREATE TABLE Emotes AS SELECT 1 AS id, `+inWindows1252+` AS animationName`),
	} {
		stdout, stderr, err := run("decode", twoPlayers, "--cdserver", write(t, "CDServer.sqlite", content))
		if err != nil || stdout == "" || !strings.Contains(stderr, want) {
			t.Errorf("got %q and %v, want %q", stderr, err, want)
		}
	}
}
