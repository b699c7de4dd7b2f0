package zone

import (
	"bytes"
	"strconv"
	"strings"

	"brickshark/decode/wire"
)

// A level is a set of chunks, each headed by "CHNK", a u32 type, two u16 versions, a u32 size and the u32 offset of
// its data. The first gives the level's version and the offsets of the others. Old levels have no chunks: the
// lighting, the sky, the editor's settings and the objects follow each other.

const (
	chunkMagic  = "CHNK"
	infoChunk   = 1000
	objectChunk = 2001

	oldestLevel, newestPlainLevel = 30, 48

	spawnerLOT = 176
	maxObjects = 1 << 20 // in a zone
)

func (l *loader) level(data []byte) error {
	r := &reader{data: data}
	var version uint32
	if bytes.HasPrefix(data, []byte(chunkMagic)) {
		enterChunk(r, 0, infoChunk)
		version = r.u32()
		r.skip(8) // revision, offset of the environment
		offset := r.u32()
		if offset == 0 {
			return r.err
		}
		enterChunk(r, offset, objectChunk)
	} else {
		version = skipPlainHeader(r)
	}
	r.each(r.u32(), func() {
		object := readObject(r, version)
		switch {
		case r.err != nil:
		case len(l.zone.Objects) == maxObjects:
			r.fail("the zone has more than %d objects", maxObjects)
		case finite(object.Position[:]...):
			l.zone.Objects = append(l.zone.Objects, object)
		default:
			l.faults.add(badObject, strconv.FormatInt(object.ID, 10))
		}
	})
	return r.err
}

// enterChunk moves to the data of the chunk whose header is at offset.
func enterChunk(r *reader, offset, kind uint32) {
	r.seek(offset)
	if string(r.items(1, len(chunkMagic))) != chunkMagic || r.u32() != kind {
		r.fail("there is no chunk of type %d at byte %d", kind, offset)
	}
	r.skip(8) // versions and size
	r.seek(r.u32())
}

// skipPlainHeader moves to the objects of a level without chunks.
func skipPlainHeader(r *reader) (version uint32) {
	version = r.u16()
	if version < oldestLevel || version > newestPlainLevel {
		r.fail("it is not a level of a known version")
	}
	r.skip(2)
	hasEditorSettings := r.u8() == 0 && version >= 37
	if version >= 37 {
		r.skip(4) // revision
	}
	skipLighting(r, version)
	r.list32(1) // sky
	if version >= 34 {
		r.each(5, func() { r.list32(1) }) // its layers
	}
	if hasEditorSettings {
		r.skip(4)          // size
		r.list32(vec3Size) // palette
	}
	return version
}

func skipLighting(r *reader, version uint32) {
	if version >= 45 {
		r.skip(4) // blend time
	}
	r.skip(4 * vec3Size) // three colours and a direction
	if version >= 39 {
		r.skip(48) // draw distances
	} else if version >= 31 {
		r.skip(8) // fog distances
	}
	if version >= 40 {
		r.list32(12) // culling distances
	}
	if version >= 31 {
		r.skip(vec3Size) // fog colour
	}
	if version >= 36 {
		r.skip(vec3Size) // sun colour
	}
	if version < 42 {
		r.skip(vec3Size) // start position
		if version >= 33 {
			r.skip(quatSize)
		}
	}
}

func readObject(r *reader, version uint32) Object {
	object := Object{ID: int64(r.unsigned(8)), LOT: int32(r.u32())}
	if version >= 38 {
		r.skip(4) // kind of node
	}
	if version >= 32 {
		r.skip(4) // group for merged drawing
	}
	object.Position, object.Rotation, object.Scale = r.vec3(), r.quat(), r.f32()
	if !finite(object.Rotation[:]...) { // as in a few of the game's own levels
		object.Rotation = wire.Quat{0, 0, 0, 1}
	}
	if !finite(object.Scale) {
		object.Scale = 1
	}
	object.configure(wideText(r.list32(2)))
	if attributes := r.u32(); attributes > 0 {
		const nameSize = 64
		r.skip(nameSize)                         // of a render technique
		r.items(uint64(attributes), nameSize+21) // each with a count, a flag and four floats
	}
	return object
}

// configure looks through lines of key=type:value.
func (o *Object) configure(config string) {
	for line := range strings.Lines(config) {
		key, typed, _ := strings.Cut(line, "=")
		_, value, _ := strings.Cut(typed, ":")
		switch value = strings.TrimSpace(value); key {
		case "spawntemplate":
			if lot, err := strconv.ParseInt(value, 10, 32); err == nil && lot > 0 && o.LOT == spawnerLOT && o.Spawns == 0 {
				o.Spawns = int32(lot)
			}
		case "renderDisabled", "carver_only", "CreateNULLRender":
			o.Unseen = o.Unseen || value == "1"
		}
	}
}
