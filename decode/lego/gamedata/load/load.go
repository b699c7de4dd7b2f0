// Package load reads any game data file, recognised by its content. The command line and the browser's importer
// share it; the engine does not import it, to stay small.
package load

import (
	"errors"
	"fmt"
	"io"
	"os"

	"brickshark/decode/lego/gamedata"
	"brickshark/decode/lego/gamedata/fdb"
	"brickshark/decode/lego/gamedata/locale"
	"brickshark/decode/lego/gamedata/sqlite"
)

// File reads a CDServer.sqlite, cdclient.fdb or locale.xml. Only a database gives tables with Components.
func File(file sqlite.File, size int64) (*gamedata.Tables, error) {
	if size == 0 {
		return nil, errors.New("the file is empty")
	}
	start := make([]byte, min(size, gamedata.SniffSize))
	if _, err := io.ReadFull(io.NewSectionReader(file, 0, size), start); err != nil {
		return nil, err
	}
	switch gamedata.Sniff(start, size) {
	case gamedata.SQLite:
		return sqlite.Read(file, size)
	case gamedata.FDB:
		if size > fdb.MaxSize {
			return nil, fmt.Errorf("the fdb file is above the limit of %d MiB", fdb.MaxSize>>20)
		}
		data := make([]byte, size)
		if _, err := io.ReadFull(io.NewSectionReader(file, 0, size), data); err != nil {
			return nil, err
		}
		return gamedata.FromDatabase(fdb.New(data))
	case gamedata.Locale:
		if size > locale.MaxSize {
			return nil, fmt.Errorf("the locale is above the limit of %d MiB", locale.MaxSize>>20)
		}
		return locale.Read(io.NewSectionReader(file, 0, size))
	default:
		return nil, errors.New("the file is not game data: it is no SQLite database, cdclient.fdb or locale.xml")
	}
}

// Path is File for a file on disk. Its errors name the path.
func Path(path string) (*gamedata.Tables, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return nil, err
	}
	if info.IsDir() {
		return nil, fmt.Errorf("%s: it is a folder, not a file", path)
	}
	tables, err := File(file, info.Size())
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return tables, nil
}
