// Package nosqlite is the part of package load that a program can have without linking SQLite.
package nosqlite

import (
	"errors"
	"fmt"
	"io"

	"brickshark/decode/lego/gamedata"
	"brickshark/decode/lego/gamedata/fdb"
	"brickshark/decode/lego/gamedata/locale"
)

// Read reads a cdclient.fdb or a locale.xml.
func Read(file io.ReaderAt, size int64) (*gamedata.Tables, error) {
	switch format, err := gamedata.SniffFile(file, size); {
	case err != nil:
		return nil, err
	case size == 0:
		return nil, errors.New("the file is empty")
	case format == gamedata.FDB:
		if size > fdb.MaxSize {
			return nil, fmt.Errorf("the fdb file is above the limit of %d MiB", fdb.MaxSize>>20)
		}
		data := make([]byte, size)
		if _, err := io.ReadFull(io.NewSectionReader(file, 0, size), data); err != nil {
			return nil, err
		}
		return gamedata.FromDatabase(fdb.New(data))
	case format == gamedata.Locale:
		if size > locale.MaxSize {
			return nil, fmt.Errorf("the locale is above the limit of %d MiB", locale.MaxSize>>20)
		}
		return locale.Read(io.NewSectionReader(file, 0, size))
	}
	return nil, errors.New("the file is not game data: it is no SQLite database, cdclient.fdb or locale.xml")
}
