package sqlite

import (
	"database/sql"
	"io"

	_ "github.com/ncruces/go-sqlite3/driver" // the "sqlite3" driver
	"github.com/ncruces/go-sqlite3/util/ioutil"
	"github.com/ncruces/go-sqlite3/vfs/readervfs"
)

func open(file File, size int64) (*sql.DB, error) {
	readervfs.Create("game.db", ioutil.NewSizeReaderAt(io.NewSectionReader(file, 0, size)))
	return sql.Open("sqlite3", "file:game.db?vfs=reader")
}
