package nif

import (
	"bytes"
	"errors"
	"fmt"
)

// A file is a line of text, a header that lists each block's type and size, a table of strings, the blocks, and the
// roots. A block is found by the sizes alone, so one of an unknown type does no harm.

const (
	magic = "Gamebryo File Format, Version "

	maxName = 1024

	oldestVersion, newestVersion = 0x14020008, 0x14030009
)

type file struct {
	version uint32
	blocks  []block
	strings []string
	roots   []int32
}

type block struct {
	kind string
	data []byte
}

func versionText(version uint32) string {
	return fmt.Sprintf("%d.%d.%d.%d", version>>24, version>>16&0xFF, version>>8&0xFF, version&0xFF)
}

func readFile(data []byte) (*file, error) {
	if !Sniff(data) {
		return nil, errors.New("it is not a NIF mesh")
	}
	_, rest, _ := bytes.Cut(data, []byte("\n"))
	r := &reader{data: rest}
	f := &file{version: r.u32()}
	if f.version < oldestVersion || f.version > newestVersion {
		r.fail("it has version %s, outside the game's %s to %s", versionText(f.version), versionText(oldestVersion), versionText(newestVersion))
	}
	if littleEndian := r.flag(); !littleEndian {
		r.fail("it is big-endian, which the game's are not")
	}
	r.skip(4) // user version
	count := r.u32()
	if count > MaxBlocks {
		r.fail("it has more than %d blocks", MaxBlocks)
	}
	kinds := readTexts(r, r.u16())
	kindIndices, sizes := r.items(count, 2), r.items(count, 4)
	stringCount := r.u32()
	r.skip(4) // the longest string's length
	f.strings = readTexts(r, stringCount)
	r.items(r.u32(), 4) // groups
	for i := 0; i < int(count) && r.err == nil; i++ {
		if kind := int(le.Uint16(kindIndices[2*i:]) & 0x7FFF); kind < len(kinds) {
			f.blocks = append(f.blocks, block{kinds[kind], r.items(le.Uint32(sizes[4*i:]), 1)})
		} else {
			r.fail("block %d has a type that is not listed", i)
		}
	}
	f.roots = r.refs()
	if r.err != nil {
		return nil, fmt.Errorf("the mesh cannot be read: %w", r.err)
	}
	return f, nil
}

func readTexts(r *reader, count uint32) (texts []string) {
	if count > MaxBlocks {
		r.fail("it has more than %d strings", MaxBlocks)
	}
	for ; count > 0 && r.err == nil; count-- {
		texts = append(texts, r.text())
	}
	return texts
}

// open gives a block's type and a reader of it. The type is "" if there is no such block.
func (f *file) open(ref int32) (kind string, r *reader) {
	if ref < 0 || int(ref) >= len(f.blocks) {
		return "", &reader{}
	}
	return f.blocks[ref].kind, &reader{data: f.blocks[ref].data}
}

// name reads an index into the strings. Many blocks can share one, so a long one is cut.
func (f *file) name(r *reader) string {
	if i := r.ref(); i >= 0 && int(i) < len(f.strings) {
		return f.strings[i][:min(len(f.strings[i]), maxName)]
	}
	return ""
}

// named reads what nodes, shapes, properties and textures all start with.
func (f *file) named(r *reader) (name string) {
	name = f.name(r)
	r.items(r.u32(), refSize) // extra data
	r.skip(refSize)           // controller
	return name
}
