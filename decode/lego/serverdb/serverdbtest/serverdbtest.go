// Package serverdbtest writes a server's database for tests.
package serverdbtest

import (
	"database/sql"
	"path/filepath"
	"testing"

	_ "modernc.org/sqlite" // the "sqlite" driver

	"brickshark/decode/fixtures"
)

// Secret is in the tables and columns that must never be read.
const Secret = "not-for-the-viewer"

// The properties and models are the rows that stock DarkflameServer had after the recording "property".
const afterTheRecording = `
CREATE TABLE accounts (id INTEGER PRIMARY KEY, password TEXT);
CREATE TABLE properties (id BIGINT PRIMARY KEY, owner_id BIGINT, clone_id BIGINT, name TEXT, description TEXT,
	privacy_option INTEGER, last_updated BIGINT, rejection_reason TEXT, zone_id INTEGER);
CREATE TABLE properties_contents (id BIGINT PRIMARY KEY, property_id BIGINT, ugc_id BIGINT, lot INT,
	x DOUBLE, y DOUBLE, z DOUBLE, rx DOUBLE, ry DOUBLE, rz DOUBLE, rw DOUBLE);
CREATE TABLE ugc (id BIGINT PRIMARY KEY, lxfml BLOB, filename TEXT);
INSERT INTO accounts VALUES (1, '` + Secret + `');
INSERT INTO ugc VALUES (5, '` + Secret + `', '` + Secret + `');
INSERT INTO properties VALUES
	(1152921504606847178, 1152921504606846978, 1, 'Wren Garden', 'Benches and a windmill', 2, 1798199089, '` + Secret + `', 1150);
INSERT INTO properties_contents VALUES
	(1152921504606847188, 1152921504606847178, 1152921504606847189, 14, -12, 30, -8, 0, 0, 0, 1),
	(1152991873351024847, 1152921504606847178, NULL, 30202, -4.5, 30, 22.25, 0, 0.7071067690849304, 0, 0.7071067690849304),
	(1152991873351024850, 1152921504606847178, NULL, 30201, 26.5, 30, -3, 0, 1, 0, 6.123234262925839e-17);`

// LaterChanges move one model, remove another, and add one of a single brick.
const LaterChanges = `
UPDATE properties SET name = 'Later Garden', last_updated = last_updated + 86400;
UPDATE properties_contents SET x = 14 WHERE lot = 30201;
DELETE FROM properties_contents WHERE lot = 30202;
INSERT INTO properties_contents VALUES (7000000001, 1152921504606847178, 7000000002, 14, 4, 30, 4, 0, 0, 0, 1);
INSERT INTO ugc VALUES (7000000002, CAST('<?xml version="1.0"?><LXFML versionMajor="5"><Bricks><Brick designID="3001"><Part designID="3001" materials="21">' ||
	'<Bone transformation="1,0,0,0,1,0,0,0,1,0,0,0"/></Part></Brick></Bricks></LXFML>' AS BLOB), '');`

// File gives the path of the database as it was after the recording "property", and after some SQL.
func File(t testing.TB, changes string) string {
	path := filepath.Join(t.TempDir(), "dlu.sqlite")
	db := fixtures.Must(sql.Open("sqlite", path))
	defer db.Close()
	fixtures.Must(db.ExecContext(t.Context(), "BEGIN;"+afterTheRecording+changes+"COMMIT;"))
	return path
}
