package sqlite

import (
	"database/sql"
	"fmt"
	"io"

	_ "github.com/ncruces/go-sqlite3/driver" // the "sqlite3" driver
	"github.com/ncruces/go-sqlite3/util/ioutil"
	"github.com/ncruces/go-sqlite3/vfs/readervfs"

	"brickshark/decode/lego/gamedata"
)

// walAdvice is for a database in WAL mode. Nothing in the file itself says whether its -wal file holds rows.
const walAdvice = "in WAL mode, and the page cannot read the -wal file beside it. If there is one, the latest rows are " +
	"missing here: close the program that has the database open, or run PRAGMA wal_checkpoint on it, and drop it again"

// Read reads the game's tables.
func Read(file io.ReaderAt, size int64) (*gamedata.Tables, error) {
	if err := checkWhole(file, size); err != nil {
		return nil, err
	}
	readervfs.Create("game.db", ioutil.NewSizeReaderAt(io.NewSectionReader(file, 0, size)))
	db, err := sql.Open("sqlite3", "file:game.db?vfs=reader")
	if err != nil {
		return nil, err
	}
	defer db.Close()
	tables, err := gamedata.FromDatabase(database{db})
	switch head, _ := readHeader(file); { // checkWhole has read it
	case !head.inWALMode:
	case err != nil:
		return nil, fmt.Errorf("%w. It is %s", err, walAdvice)
	default:
		tables.Notices = append(tables.Notices, "It is "+walAdvice+".")
	}
	return tables, err
}
