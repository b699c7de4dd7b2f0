package playback

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"slices"

	"brickshark/decode/minecraft/chunk"
	"brickshark/decode/minecraft/packet"
	"brickshark/world3d/voxel"
)

const (
	columnsPerTick = 8
	// With more changes in a tick than this, a column is sent anew.
	mostChanges = 64
	// A column is sent as it was recorded and then corrected, so that the client works out the light around each change.
	// With more corrections than this, that would stall it.
	mostCorrections = 4096

	standingSign, wallSign = 63, 68
	plains                 = 1
)

// heldColumn is one that the client has.
type heldColumn struct {
	blank  bool // nothing was recorded of it. The game draws no entity outside a column.
	stale  bool
	sentAt int // the frame
}

// updateColumns brings the columns that the client holds from one time to another, or marks them as stale.
func (v *view) updateColumns(from, to int64) {
	changed := map[voxel.ColumnID][]packet.BlockRecord{}
	for change := range v.world.Blocks.Changes(min(from, to), max(from, to)) {
		id := change.Column.ID
		switch held := v.columns[id]; {
		case held == nil || held.stale || held.blank:
		case change.Whole || to < from || len(changed[id]) == mostChanges:
			held.stale = true
		default:
			changed[id] = append(changed[id], blockRecord(change.Position, change.Block))
		}
	}
	for id, held := range v.columns {
		signs := v.signs[place{v.world.ID, id}]
		if held.blank == v.world.Blocks.Column(id).IsLoaded(to) || len(signs.between(to, from)) > 0 {
			held.stale = true
		}
		if !held.stale {
			v.sendChanges(id, changed[id])
			v.sendSigns(signs.between(from, to))
		}
	}
}

// streamColumns unloads what is out of sight, and sends the nearest columns that are missing or stale. It reports
// whether more are to come.
func (v *view) streamColumns(occupied map[voxel.ColumnID]bool) (more bool, err error) {
	var wanted []voxel.ColumnID
	for id := range v.columns {
		if v.columnsAway(id) > v.sight+1 { // the margin spares a spectator who flies along a border
			v.unload(id)
		}
	}
	center := columnOf(v.eye)
	for x := center.X - v.sight; x <= center.X+v.sight; x++ {
		for z := center.Z - v.sight; z <= center.Z+v.sight; z++ {
			id := voxel.ColumnID{X: x, Z: z}
			if v.columns[id] == nil && v.isWanted(id, occupied) {
				wanted = append(wanted, id)
			}
		}
	}
	for id, held := range v.columns {
		switch {
		case !held.stale:
		case v.isWanted(id, occupied):
			wanted = append(wanted, id)
		default:
			v.unload(id)
		}
	}
	slices.SortFunc(wanted, func(a, b voxel.ColumnID) int { return cmp.Compare(v.columnsAway(a), v.columnsAway(b)) })
	for _, id := range wanted[:min(len(wanted), columnsPerTick)] {
		if err := v.sendColumn(id); err != nil {
			return false, err
		}
	}
	return len(wanted) > columnsPerTick, nil
}

func (v *view) isWanted(id voxel.ColumnID, occupied map[voxel.ColumnID]bool) bool {
	return occupied[id] || v.world.Blocks.Column(id).IsLoaded(v.time)
}

func (v *view) columnsAway(id voxel.ColumnID) int32 {
	center := columnOf(v.eye)
	return max(id.X-center.X, center.X-id.X, id.Z-center.Z, center.Z-id.Z)
}

func (v *view) unload(id voxel.ColumnID) {
	v.send(&packet.MapChunk{X: id.X, Z: id.Z, GroundUp: true})
	delete(v.columns, id)
}

func (v *view) sendColumn(id voxel.ColumnID) error {
	if v.columns[id] != nil {
		v.unload(id) // or the client would keep the old one in memory
	}
	held := &heldColumn{blank: !v.world.Blocks.Column(id).IsLoaded(v.time), sentAt: v.frame}
	v.columns[id] = held
	var column chunk.Column
	var corrections []packet.BlockRecord
	if !held.blank {
		var err error
		if column, err = v.recordedColumn(id); err != nil {
			return err
		}
		corrections = correct(&column, v.world.Blocks.Column(id), v.time)
	}
	completeColumn(&column, v.dimension == overworld)
	data, contents := column.Append(nil)
	v.send(&packet.MapChunk{X: id.X, Z: id.Z, GroundUp: true, BitMap: contents.BitMap, ChunkData: data})
	if !held.blank {
		v.sendChanges(id, corrections)
		v.sendSigns(v.signs[place{v.world.ID, id}].until(v.time))
	}
	return nil
}

// recordedColumn is the column as a server last sent it whole. It is empty if the capture has no such packet, as in a clip.
func (v *view) recordedColumn(id voxel.ColumnID) (column chunk.Column, err error) {
	source, found := v.loads[place{v.world.ID, id}].at(v.time)
	if !found {
		return column, nil
	}
	body, err := v.read(source)
	switch body := body.(type) {
	case *packet.MapChunk:
		column, _ = body.Column() // empty if its size is wrong
	case *packet.MapChunkBulk:
		if columns, _ := body.Columns(); source.nth < len(columns) {
			column = columns[source.nth]
		}
	}
	return column, err
}

// correct lists where a recorded column differs from its history at a time. If that is too much, or nothing was recorded,
// it replaces the column's blocks instead.
func correct(column *chunk.Column, history *voxel.Column, time int64) (corrections []packet.BlockRecord) {
	replaced := *column
	for level, recorded := range column.Sections {
		var cells voxel.Cells
		if !history.Read(time, level, &cells) && recorded.Blocks == nil {
			continue
		}
		blocks := make([]byte, 0, chunk.BlocksSize)
		for i, block := range cells {
			blocks = binary.LittleEndian.AppendUint16(blocks, known(block))
			at := voxel.Position{X: i & 15, Y: level*voxel.Side + i>>8, Z: i >> 4 & 15}
			if len(corrections) <= mostCorrections && block != column.Block(at.X, at.Y, at.Z) {
				corrections = append(corrections, blockRecord(at, block))
			}
		}
		replaced.Sections[level].Blocks = blocks
	}
	if len(corrections) <= mostCorrections && column.Biomes != nil {
		return corrections
	}
	*column = replaced
	if column.Biomes == nil && len(history.Biomes) == chunk.BiomesSize {
		column.Biomes = history.Biomes
	}
	return nil
}

var (
	air, dark = make([]byte, chunk.BlocksSize), make([]byte, chunk.LightSize)
	bright    = bytes.Repeat([]byte{0xFF}, chunk.LightSize)
)

// completeColumn makes up what the client needs and was not recorded. The client expects sky light by its dimension, and
// takes a column without sections for an order to unload.
func completeColumn(column *chunk.Column, hasSky bool) {
	if !slices.ContainsFunc(column.Sections[:], func(s chunk.Section) bool { return s.Blocks != nil }) {
		column.Sections[0].Blocks = air
	}
	if column.Biomes == nil {
		column.Biomes = bytes.Repeat([]byte{plains}, chunk.BiomesSize)
	}
	for level := range column.Sections {
		switch section := &column.Sections[level]; {
		case section.Blocks == nil:
		case !hasSky && section.BlockLight == nil:
			section.BlockLight = bright
		case !hasSky:
			section.SkyLight = nil
		case section.BlockLight == nil:
			section.BlockLight, section.SkyLight = dark, bright
		case section.SkyLight == nil:
			section.SkyLight = bright
		}
	}
}

func (v *view) sendChanges(id voxel.ColumnID, changes []packet.BlockRecord) {
	if len(changes) > 0 {
		v.send(&packet.MultiBlockChange{ChunkX: id.X, ChunkZ: id.Z, Records: changes})
	}
}

// sendSigns sends the last text of each sign that stands. For any other, the client would complain in the chat.
func (v *view) sendSigns(signs history[packet.UpdateSign]) {
	sent := map[packet.Location]bool{}
	for _, written := range slices.Backward(signs) {
		sign := written.value
		block, _ := v.world.Blocks.At(v.time, blockAt(sign.Location))
		if !sent[sign.Location] && (block>>4 == standingSign || block>>4 == wallSign) {
			sent[sign.Location] = true
			v.send(&sign)
		}
	}
}

// known gives bedrock for what a clip has left out.
func known(block voxel.Block) voxel.Block {
	const bedrock = 7 << 4
	if block == voxel.Hidden {
		return bedrock
	}
	return block
}

func blockRecord(at voxel.Position, block voxel.Block) packet.BlockRecord {
	return packet.BlockRecord{HorizontalPos: uint8(at.X&15<<4 | at.Z&15), Y: uint8(at.Y), BlockID: int32(known(block))}
}
