package packet

import (
	"math/bits"
	"strconv"

	"brickshark/decode/minecraft/chunk"
	"brickshark/decode/wire"
)

// Terrain is described by a summary, as its blocks would be 65,536 fields a column.
const (
	talliesOfChunk = 5
	talliesOfBulk  = 3
	// maxSummaries is as many whole columns of one section as fit in a packet. More can only be empty.
	maxSummaries = MaxPayload / (chunk.BlocksSize + chunk.LightSize)
)

// summaryNames are the fields that summaries add.
var summaryNames = []string{"bytes", "fault", "unloads", "columns", "sections", "skyLight", "blocks", "top", "commonest", "biomes", "id", "count"}

func (p *MapChunk) summarize(data *wire.Field) {
	column, err := p.Column()
	switch {
	case err != nil:
		data.Note("fault", err.Error())
	case p.Unloads():
		data.Note("unloads", true)
	default:
		lowest := bits.TrailingZeros16(p.BitMap) % chunk.Sections
		data.Note("skyLight", column.Sections[lowest].SkyLight != nil)
		noteColumn(data, &column, p.BitMap, talliesOfChunk)
	}
}

func (p *MapChunkBulk) summarize(data *wire.Field) {
	columns, err := p.Columns()
	if err != nil {
		data.Note("fault", err.Error())
	}
	all := addGroup(data, "columns", wire.Array)
	for i := range columns[:min(len(columns), maxSummaries)] {
		noteColumn(addGroup(all, strconv.Itoa(i), wire.Object), &columns[i], p.Meta[i].BitMap, talliesOfBulk)
	}
}

func noteColumn(field *wire.Field, column *chunk.Column, bitMap uint16, most int) {
	summary := column.Summarize(most)
	field.Note("sections", int64(bits.OnesCount16(bitMap)))
	field.Note("blocks", int64(summary.Blocks))
	if summary.Blocks > 0 {
		field.Note("top", int64(summary.Top))
		noteTallies(field, "commonest", summary.Commonest, blockName)
	}
	if column.Biomes != nil {
		noteTallies(field, "biomes", summary.Biomes, nil)
	}
}

func noteTallies(parent *wire.Field, name string, tallies []chunk.Tally, nameOf func(id int) string) {
	all := addGroup(parent, name, wire.Array)
	for i, tally := range tallies {
		entry := addGroup(all, strconv.Itoa(i), wire.Object)
		entry.Note("id", int64(tally.ID))
		if nameOf != nil {
			entry.Children[0].Label = nameOf(tally.ID)
		}
		entry.Note("count", int64(tally.Count))
	}
}

func addGroup(parent *wire.Field, name string, shape wire.Shape) *wire.Field {
	group := &wire.Field{Name: name, Shape: shape}
	parent.Children = append(parent.Children, group)
	return group
}
