package message

import "brickshark/decode/wire"

// DataFile names one of the client's data files: the portal file is 0 and 1, the cell file 1 and 2, and the language
// file 1 and 3.
type DataFile struct{ Type, ID uint32 }

func (m *DataFile) wireFile(c *wire.Codec) {
	c.U32("datFileType", &m.Type)
	c.U32("datFileId", &m.ID)
}

// DataVersions is the body of DDD_INTERROGATION_RESPONSE, in which a client says which iterations of its data files it
// has. ACE reads no further than Files, and some clients send no more.
type DataVersions struct {
	Language uint32
	Files    []FileVersion

	hasTail          bool
	filesWithoutKeys []FileVersion
	flags            uint32
}

func (m *DataVersions) Wire(c *wire.Codec) {
	if listing(c) {
		m.Files = []FileVersion{{Runs: []int32{0}}}
	}
	file := func(name string, v *FileVersion) { c.Nested(name, v) }
	c.U32("language", &m.Language)
	wire.List(c, "files", &m.Files, wire.Count32, file)
	if c.More(&m.hasTail, 8*8) || listing(c) {
		wire.List(c, "filesWithoutKeys", &m.filesWithoutKeys, wire.Count32, file)
		c.U32("flags", &m.flags)
	}
}

// FileVersion is the iterations that one data file holds.
type FileVersion struct {
	DataFile
	Iterations uint32  // how many
	Runs       []int32 // each an iteration, or minus the length of a run that starts at the next entry
}

func (m *FileVersion) Wire(c *wire.Codec) {
	m.wireFile(c)
	c.U32("iterations", &m.Iterations)
	c.BeginArray("runs")
	if c.Reading() {
		m.Runs = nil
		for listed := int64(0); listed < int64(m.Iterations) && c.OK(); {
			var entry int32
			c.I32("", &entry)
			m.Runs = append(m.Runs, entry)
			if entry < 0 {
				listed += -int64(entry) - 1
			} else {
				listed++
			}
		}
	} else {
		for i := range m.Runs {
			c.I32("", &m.Runs[i])
		}
	}
	c.End()
}

// dataPatch is the body of DDD_DATA: one resource of a data file. If it is compressed, it starts with its full size.
type dataPatch struct {
	DataFile
	resourceType, resourceID, iteration uint32
	compression                         uint8
	version, size                       uint32 // size counts its own four bytes
	data                                []byte
}

func (m *dataPatch) Wire(c *wire.Codec) {
	m.wireFile(c)
	c.U32("resourceType", &m.resourceType)
	inHex(c, "resourceId", &m.resourceID)
	c.U32("iteration", &m.iteration)
	c.U8("compression", &m.compression)
	c.U32("version", &m.version)
	c.U32("dataSize", &m.size)
	if length := max(m.size, 4) - 4; countFits(c, "data", length) {
		c.Bytes("data", &m.data, int(length), wire.Plain)
	}
}
