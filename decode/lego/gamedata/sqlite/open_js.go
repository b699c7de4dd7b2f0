package sqlite

import (
	"fmt"
	"io"

	"github.com/ncruces/go-sqlite3"
	"github.com/ncruces/go-sqlite3/util/ioutil"
	"github.com/ncruces/go-sqlite3/vfs/readervfs"

	"brickshark/decode/lego/gamedata"
	"brickshark/decode/lego/serverdb"
)

// walAdvice is for a database in WAL mode. Nothing in the file itself says whether its -wal file holds rows.
const walAdvice = "in WAL mode, and the page cannot read the -wal file beside it. If there is one, the latest rows are " +
	"missing here: close the program that has the database open, or run PRAGMA wal_checkpoint on it, and drop it again"

// Read reads the game's tables.
func Read(file io.ReaderAt, size int64) (*gamedata.Tables, error) {
	content, err := ReadEither(file, size, func(*gamedata.Tables) {})
	if tables, is := content.(*gamedata.Tables); is || err != nil {
		return tables, err
	}
	return nil, gamedata.ErrWrongDatabase
}

// ReadEither gives *gamedata.Tables, or *serverdb.Saved if the database is the server's own. For early, see
// gamedata.InTwoSteps.
func ReadEither(file io.ReaderAt, size int64, early func(*gamedata.Tables)) (any, error) {
	if err := checkWhole(file, size); err != nil {
		return nil, err
	}
	readervfs.Create("game.db", ioutil.NewSizeReaderAt(io.NewSectionReader(file, 0, size)))
	db, err := sqlite3.Open("file:game.db?vfs=reader")
	if err != nil {
		return nil, err
	}
	defer db.Close()
	content, notices, err := byItsTables(database{connection{db}}, early)
	switch head, _ := readHeader(file); { // checkWhole has read it
	case !head.inWALMode:
	case err != nil:
		return nil, fmt.Errorf("%w. It is %s", err, walAdvice)
	default:
		*notices = append(*notices, "It is "+walAdvice+".")
	}
	return content, err
}

func byItsTables(db gamedata.Database, early func(*gamedata.Tables)) (content any, notices *[]string, err error) {
	if isServers, _ := serverdb.Is(db); isServers { // FromDatabase says why one does not read
		saved, err := serverdb.Read(db)
		if err != nil {
			return nil, nil, err
		}
		return saved, &saved.Notices, nil
	}
	tables, err := gamedata.InTwoSteps(db, early)
	if err != nil {
		return nil, nil, err
	}
	return tables, &tables.Notices, nil
}

// connection goes without database/sql, which in a browser costs as much for each row as SQLite does.
type connection struct{ db *sqlite3.Conn }

// query fills row with each row in turn, and calls filled.
func (c connection) query(query string, arguments, row []any, filled func() error) error {
	statement, _, err := c.db.Prepare(query)
	if err != nil {
		return err
	}
	defer statement.Close()
	for i, argument := range arguments {
		if err := statement.BindText(i+1, argument.(string)); err != nil {
			return err
		}
	}
	for statement.Step() {
		if err := statement.Columns(row...); err != nil {
			return err
		}
		if err := filled(); err != nil {
			return err
		}
	}
	return statement.Err()
}
