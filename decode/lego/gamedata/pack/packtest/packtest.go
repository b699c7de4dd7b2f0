// Package packtest writes small packs and indexes for tests.
package packtest

import (
	"bytes"
	"encoding/binary"
	"maps"
	"slices"

	"github.com/klauspost/compress/zlib"

	"brickshark/decode/fixtures"
	"brickshark/decode/lego/gamedata/pack"
	"brickshark/decode/lego/gamedata/sd0"
)

// Pack holds texts by their paths. It has no checksums and no search tree.
func Pack(texts map[string]string, compressed bool) []byte {
	data, table := []byte(pack.Magic), words(nil, len(texts))
	for _, path := range slices.Sorted(maps.Keys(texts)) {
		stored, flag := []byte(texts[path]), 0x123400 // real packs have leftovers above the flag's byte
		if compressed {
			stored, flag = deflate(stored), flag|1
		}
		table = append(words(table, int(pack.KeyOf(path)), -1, -1, len(texts[path])), make([]byte, 36)...)
		table = append(words(table, len(stored)), make([]byte, 36)...)
		table = words(table, len(data), flag)
		data = append(data, stored...)
	}
	return words(append(data, table...), len(data), 0)
}

// Index says that one pack holds the paths.
func Index(packName string, paths ...string) []byte {
	data := words(append(words(nil, 3, 1, len(packName)), packName...), len(paths))
	for _, path := range paths {
		data = words(data, int(pack.KeyOf(path)), -1, -1, 0, 0)
	}
	return data
}

func deflate(data []byte) []byte {
	out := []byte(sd0.Magic)
	for chunk := range slices.Chunk(data, 256<<10) {
		var stream bytes.Buffer
		w := zlib.NewWriter(&stream)
		fixtures.Must(w.Write(chunk))
		fixtures.Must(0, w.Close())
		out = append(words(out, stream.Len()), stream.Bytes()...)
	}
	return out
}

func words(data []byte, values ...int) []byte {
	for _, value := range values {
		data = binary.LittleEndian.AppendUint32(data, uint32(value))
	}
	return data
}
