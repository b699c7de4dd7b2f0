package sqlite

import (
	"encoding/binary"
	"errors"
	"fmt"
	"io"
)

// header is what a database's first 100 bytes say of the file.
type header struct {
	size      int64 // in bytes, or 0 if an old writer did not keep it up to date
	inWALMode bool
}

func readHeader(file io.ReaderAt) (head header, err error) {
	var raw [100]byte
	if _, err := io.ReadFull(io.NewSectionReader(file, 0, int64(len(raw))), raw[:]); err != nil {
		return head, err
	}
	pageSize := int64(binary.BigEndian.Uint16(raw[16:]))
	if pageSize == 1 {
		pageSize = 1 << 16
	}
	if changeCount, countedAt := raw[24:28], raw[92:96]; string(changeCount) == string(countedAt) {
		head.size = pageSize * int64(binary.BigEndian.Uint32(raw[28:]))
	}
	head.inWALMode = raw[19] == 2
	return head, nil
}

// checkWhole refuses a file that is cut short. SQLite would call it malformed, or fill its last page with zeros.
func checkWhole(file io.ReaderAt, size int64) error {
	head, err := readHeader(file)
	switch {
	case errors.Is(err, io.ErrUnexpectedEOF):
		return errors.New("the database is cut short, inside its header")
	case err == nil && size < head.size:
		return fmt.Errorf("the database is cut short: it has %d of its %d bytes", size, head.size)
	}
	return err
}
