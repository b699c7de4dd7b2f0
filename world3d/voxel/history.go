// Package voxel is a world of blocks through time: its history, the looks of its blocks, and their meshes. It knows no
// game, is not public API and may change.
//
// One unit is one block. A column is 16 by 16 blocks, and a stack of 16 cubic sections from y = 0 up. Times are Unix
// microseconds, and a change holds from its time on.
package voxel

import (
	"iter"
	"math"
	"slices"
	"sort"
)

// The sizes of a column.
const (
	Side   = 16 // of a section, in blocks
	Levels = 16 // sections in a column
	Height = Side * Levels
)

// Block is a game's number for a kind of block.
type Block = uint16

// Air is the absence of a block.
const Air Block = 0

// Never is when a column was loaded of which only parts are known.
const Never = math.MaxInt64

// Position is a block's lowest corner.
type Position struct{ X, Y, Z int }

// Column is the one that holds the position.
func (p Position) Column() ColumnID { return ColumnID{int32(p.X >> 4), int32(p.Z >> 4)} }

// ColumnID counts columns from the origin.
type ColumnID struct{ X, Z int32 }

// isInWorld keeps out the columns whose corners would round as float32, or overflow as int32.
func (id ColumnID) isInWorld() bool {
	const farthest = 1 << 21
	return min(id.X, id.Z) >= -farthest && max(id.X, id.Z) < farthest
}

// History is the blocks of one world, as all its viewers together saw them. Tell it of changes in time order. Nothing
// is ever unloaded: a place stays as it was last seen. A nil History can be asked, and knows nothing.
type History struct {
	Store *Store

	columns []*Column
	byID    map[ColumnID]*Column
	log     []entry // in time order
}

// Column is one column through time.
type Column struct {
	ID     ColumnID
	Loaded int64  // when it was first seen whole, or Never
	Biomes []byte // the game's own, as last seen, or nil

	history *History
	number  int32
	entries [Levels][]int32 // of the log, for each section
}

// entry is one change of a section.
type entry struct {
	time    int64
	column  int32
	section int32  // of the store: all its blocks after the change, or noSection
	seenBy  uint32 // a bit for each viewer
	cell    int16  // or wholeSection
	block   Block
	level   uint8
}

const (
	noSection    = -1
	wholeSection = -1
	// A section is stored anew after this many single changes, so that no question has to go through more.
	snapshotEvery = 256
	// For this long after one viewer saw a change, another's report of the same is taken for that change.
	echoTime = 1_000_000
)

// Load takes the sections of a column, and does not keep the Cells. A nil one is air if whole is set, and otherwise stays
// as it was. Only those that differ from what is known make a change. It returns nil if the store is full, or the
// column is outside the world.
func (h *History) Load(time int64, id ColumnID, sections *[Levels]*Cells, whole bool) *Column {
	if !id.isInWorld() || !h.Store.hasRoom(time) {
		return nil
	}
	column, time := h.ensure(id), h.inOrder(time)
	isNew := whole && column.Loaded == Never
	if isNew {
		column.Loaded = time
	}
	for level, cells := range sections {
		// A column that is all air is news too, which its lowest section carries.
		if isNew && level == 0 || (cells != nil || whole) && !column.holds(level, cells) {
			column.add(entry{time: time, level: uint8(level), cell: wholeSection, section: h.Store.keep(cells)})
		}
	}
	return column
}

// holds reports whether a section is now as given.
func (c *Column) holds(level int, cells *Cells) bool {
	known := c.history.Store.scratch
	if !c.Read(Never, level, known) {
		return cells == nil || *cells == Cells{}
	}
	if cells == nil {
		return *known == Cells{}
	}
	return *known == *cells
}

// Set changes one block, unless it is so already or another viewer has just reported the change. Viewers are any small
// numbers. A position outside the world is ignored.
func (h *History) Set(time int64, viewer int, at Position, block Block) {
	if at.Y < 0 || at.Y >= Height || !at.Column().isInWorld() || !h.Store.hasRoom(time) {
		return
	}
	change := entry{
		time: h.inOrder(time), level: uint8(at.Y / Side), cell: int16(Cell(at.X, at.Y, at.Z)), block: block,
		section: noSection, seenBy: 1 << (viewer & 31),
	}
	column := h.ensure(at.Column())
	if column.isEcho(&change) {
		return
	}
	if before, known := h.At(change.time, at); known && before == block {
		return
	}
	if entries := column.entries[change.level]; len(entries)%snapshotEvery == snapshotEvery-1 {
		cells := h.Store.scratch
		if !column.Read(change.time, int(change.level), cells) {
			clear(cells[:])
		}
		cells[change.cell] = block
		change.section = h.Store.keep(cells)
	}
	column.add(change)
}

// isEcho finds the earliest equal change that is recent and that the viewer has yet to report. Without this, a block that
// came and went before a slower viewer heard of it would do so twice.
func (c *Column) isEcho(report *entry) bool {
	var original *entry
	entries := c.entries[report.level]
	for _, index := range slices.Backward(entries[max(len(entries)-snapshotEvery, 0):]) {
		earlier := &c.history.log[index]
		sameCell := earlier.cell == report.cell
		if earlier.time < report.time-echoTime || earlier.cell == wholeSection || sameCell && earlier.seenBy&report.seenBy != 0 {
			break
		}
		if sameCell && earlier.block == report.block {
			original = earlier
		}
	}
	if original != nil {
		original.seenBy |= report.seenBy
	}
	return original != nil
}

func (h *History) inOrder(time int64) int64 {
	if len(h.log) > 0 {
		return max(time, h.log[len(h.log)-1].time)
	}
	return time
}

func (h *History) ensure(id ColumnID) *Column {
	column := h.byID[id]
	if column == nil {
		column = &Column{ID: id, Loaded: Never, history: h, number: int32(len(h.columns))}
		h.byID[id], h.columns = column, append(h.columns, column)
		h.Store.bytes += columnBytes
	}
	return column
}

func (c *Column) add(change entry) {
	h := c.history
	change.column = c.number
	c.entries[change.level] = append(c.entries[change.level], int32(len(h.log)))
	h.log = append(h.log, change)
	h.Store.bytes += changeBytes
}

// Columns lists all of which anything is ever known, in order of appearance.
func (h *History) Columns() []*Column {
	if h == nil {
		return nil
	}
	return h.columns
}

// Column is nil if nothing of it is ever known.
func (h *History) Column(id ColumnID) *Column {
	if h == nil {
		return nil
	}
	return h.byID[id]
}

// At is the block at a time. One that is not known is Air.
func (h *History) At(time int64, at Position) (block Block, known bool) {
	column := h.Column(at.Column())
	if column == nil || at.Y < 0 || at.Y >= Height {
		return Air, false
	}
	cell := Cell(at.X, at.Y, at.Z)
	for _, index := range slices.Backward(column.until(time, at.Y/Side)) {
		switch change := &h.log[index]; {
		case int(change.cell) == cell:
			return change.block, true
		case change.section != noSection:
			block = h.Store.sections[change.section].at(cell)
			return block, block != Air || change.cell == wholeSection || column.IsLoaded(time)
		}
	}
	return Air, column.IsLoaded(time)
}

// IsLoaded reports whether the column has been seen whole by a time. It may be nil.
func (c *Column) IsLoaded(time int64) bool { return c != nil && c.Loaded != Never && c.Loaded <= time }

func (c *Column) until(time int64, level int) []int32 {
	entries, log := c.entries[level], c.history.log
	return entries[:sort.Search(len(entries), func(i int) bool { return log[entries[i]].time > time })]
}

// parts gives a section at a time as the last stored whole, and the single changes since.
func (c *Column) parts(time int64, level int) (whole packed, since []int32) {
	entries := c.until(time, level)
	for i, index := range slices.Backward(entries) {
		if section := c.history.log[index].section; section != noSection {
			return c.history.Store.sections[section], entries[i+1:]
		}
	}
	return allAir, entries
}

// Read gives a section at a time. If it returns false, the section is all air or unknown, and cells is untouched.
func (c *Column) Read(time int64, level int, cells *Cells) bool {
	whole, since := c.parts(time, level)
	if whole == allAir && len(since) == 0 {
		return false
	}
	whole.unpack(cells)
	for _, index := range since {
		change := &c.history.log[index]
		cells[change.cell] = change.block
	}
	return true
}

// Change is a block that was set, or a section that was loaded.
type Change struct {
	Time   int64
	Column *Column
	Level  int
	// Whole is set for a section, whose blocks Column.Read gives. Position is then its lowest corner.
	Whole    bool
	Position Position
	Block    Block
}

// Changes gives those after one time, up to and including another, in time order.
func (h *History) Changes(after, until int64) iter.Seq[Change] {
	return h.Between(h.Revision(after), h.Revision(until))
}

// Revision is the number of changes up to and including a time. The world is the same at times with equal revisions.
func (h *History) Revision(time int64) int {
	if h == nil {
		return 0
	}
	return sort.Search(len(h.log), func(i int) bool { return h.log[i].time > time })
}

// Between gives the changes that lead from one revision to a later one.
func (h *History) Between(from, to int) iter.Seq[Change] {
	return func(yield func(Change) bool) {
		for i := from; i < to; i++ {
			e := &h.log[i]
			column, cell := h.columns[e.column], max(int(e.cell), 0)
			at := Position{int(column.ID.X)*Side + cell&15, int(e.level)*Side + cell>>8, int(column.ID.Z)*Side + cell>>4&15}
			if !yield(Change{e.time, column, int(e.level), e.cell == wholeSection, at, e.block}) {
				return
			}
		}
	}
}
