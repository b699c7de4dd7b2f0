package render

import (
	"cmp"
	"math/bits"
	"slices"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"brickshark/world3d/voxel"
)

// BlockGL is the part of GL that draws a world of blocks. What it holds is numbered from 1.
type BlockGL interface {
	// Quads uploads the words of voxel.Meshes.
	Quads(words []uint32) int
	DiscardQuads(number int)
	// DrawQuads takes QuadCallFloats for each call: a number from Quads, the first quad, how many, and the shader's
	// uniform "column". Without solid it draws both sides, and leaves the depth buffer as it is.
	DrawQuads(program int, calls []float32, solid bool)
}

// QuadCallFloats is the size of one call of DrawQuads.
const QuadCallFloats = 7

const (
	// BlockReach is how far from the camera's target blocks are drawn.
	BlockReach = 272
	// MaxBlockMeshBytes bounds the meshes of blocks. Past it, the farthest columns are left out.
	MaxBlockMeshBytes = 128 << 20

	// A picture meshes for as long as the last unfinished one took to come back, so that a slow GPU draws few of those.
	leastMeshingTime, mostMeshingTime = 30 * time.Millisecond, 400 * time.Millisecond
)

// BlockReport is what became of the blocks in the last picture.
type BlockReport struct {
	Unfinished bool // some are still to be meshed
	TooMany    bool // some were left out for MaxBlockMeshBytes
	Meshed     int  // sections, for this picture
	Pointed    *voxel.Hit
}

// Blocks tells of the last picture.
func (r *Renderer) Blocks() BlockReport { return r.blocks.report }

// blocks is the columns that are on the GPU, each in one buffer: its sections' solid quads, and then their clear ones.
type blocks struct {
	program  int
	mesher   *voxel.Mesher
	moment   voxel.Moment // that the columns show, but for their stale sections
	revision int
	columns  map[voxel.ColumnID]*blockColumn
	report   BlockReport
	ended    time.Time // the last picture's meshing

	inSight      []*blockColumn // nearest first
	solid, clear []float32      // calls
	words        []uint32       // scratch
}

type blockColumn struct {
	*voxel.Column
	meshes [voxel.Levels]voxel.Mesh
	stale  voxel.SectionSet
	buffer int
	bytes  int
	edges  uint8 // a bit for each of the eight columns around that is unknown

	// In this picture.
	corner   mgl32.Vec3
	distance float32
	seen     voxel.SectionSet
}

// prepare meshes what is in sight, nearest first and as far as time allows, and lists the calls that draw it.
func (b *blocks) prepare(r *Renderer, view *View) {
	wasUnfinished := b.report.Unfinished
	b.report, b.solid, b.clear = BlockReport{}, b.solid[:0], b.clear[:0]
	b.moveTo(r.gl, view.Blocks)
	if !view.showsBlocks() {
		return
	}
	b.look(r, view)
	allowed := leastMeshingTime
	if wasUnfinished {
		allowed = min(max(time.Since(b.ended), leastMeshingTime), mostMeshingTime)
	}
	deadline, bytes := time.Now().Add(allowed), 0
	for i, column := range b.inSight {
		if bytes >= MaxBlockMeshBytes {
			b.report.TooMany, b.inSight = true, b.inSight[:i]
			break
		}
		if column.stale&b.belowCeiling() != 0 && !b.report.Unfinished {
			b.report.Unfinished = b.report.Meshed > 0 && time.Now().After(deadline)
			if !b.report.Unfinished {
				b.mesh(r.gl, column)
			}
		}
		bytes += column.bytes
	}
	b.ended = time.Now()
	b.evict(r.gl)
	for _, column := range b.inSight {
		b.solid = column.appendCall(b.solid, false)
	}
	for _, column := range slices.Backward(b.inSight) {
		b.clear = column.appendCall(b.clear, true)
	}
}

// moveTo marks the sections that look different at another moment.
func (b *blocks) moveTo(gl GL, moment voxel.Moment) {
	revision := moment.History.Revision(moment.Time)
	if moment.History != b.moment.History {
		for _, column := range b.columns {
			b.discard(gl, column)
		}
		b.columns, b.inSight = map[voxel.ColumnID]*blockColumn{}, nil
	}
	if len(b.columns) > 0 {
		for id, sections := range moment.History.Touched(b.revision, revision) {
			if column := b.columns[id]; column != nil {
				column.stale |= sections
			}
		}
	}
	if moment.Ceiling != b.moment.Ceiling {
		// What lies above a ceiling is not drawn, so its meshes can stay.
		cut := voxel.SectionsAround(b.moment.Ceiling, b.moment.Ceiling-1) | voxel.SectionsAround(moment.Ceiling, moment.Ceiling-1)
		for _, column := range b.columns {
			column.stale |= cut
		}
	}
	b.moment, b.revision = moment, revision
}

// look lists the columns in sight.
func (b *blocks) look(r *Renderer, view *View) {
	const half = voxel.Side / 2
	b.inSight = b.inSight[:0]
	frustum, eye, target := r.lens.frustum(), [3]float32(r.lens.eye), view.Camera.Target.Sub(r.origin)
	for _, known := range b.moment.History.Columns() {
		x, z := float32(int(known.ID.X)*voxel.Side-int(r.origin[0])), float32(int(known.ID.Z)*voxel.Side-int(r.origin[2]))
		box := extent{[3]float32{x + half, voxel.Height / 2, z + half}, [3]float32{half, voxel.Height / 2, half}}
		if box.distanceSquared(&[3]float32{target[0], 0, target[2]}) > BlockReach*BlockReach || !frustum.sees(&box) {
			continue
		}
		distance, seen := box.distanceSquared(&eye), voxel.SectionSet(0)
		for rest := known.Filled() & b.belowCeiling(); rest != 0; rest &= rest - 1 {
			level := bits.TrailingZeros16(uint16(rest))
			box.middle[1], box.reach[1] = float32(level*voxel.Side+half), half
			if frustum.sees(&box) {
				seen |= 1 << level
			}
		}
		if seen == 0 {
			continue
		}
		column := b.columns[known.ID]
		if column == nil {
			column = &blockColumn{Column: known, stale: voxel.AllSections}
			b.columns[known.ID] = column
		}
		column.corner, column.distance, column.seen = mgl32.Vec3{x, 0, z}, distance, seen
		b.inSight = append(b.inSight, column)
	}
	slices.SortFunc(b.inSight, func(one, other *blockColumn) int { return cmp.Compare(one.distance, other.distance) })
}

func (b *blocks) belowCeiling() voxel.SectionSet {
	return voxel.SectionSet(1<<((b.moment.Ceiling+voxel.Side-1)/voxel.Side) - 1)
}

// mesh leaves the sections above the ceiling stale.
func (b *blocks) mesh(gl GL, column *blockColumn) {
	if b.mesher == nil {
		b.mesher = new(voxel.Mesher)
	}
	differs := false
	for rest := column.stale & column.Filled() & b.belowCeiling(); rest != 0; rest &= rest - 1 {
		level := bits.TrailingZeros16(uint16(rest))
		mesh, before := b.mesher.Mesh(&b.moment, column.Column, level), column.meshes[level]
		differs = differs || !slices.Equal(mesh.Solid, before.Solid) || !slices.Equal(mesh.Clear, before.Clear)
		column.meshes[level] = mesh
		b.report.Meshed++
	}
	column.stale &^= b.belowCeiling()
	column.edges = 0
	for bit, step := range [...][2]int32{{-1, 0}, {1, 0}, {0, -1}, {0, 1}, {-1, -1}, {1, -1}, {-1, 1}, {1, 1}} {
		beside := b.moment.History.Column(voxel.ColumnID{X: column.ID.X + step[0], Z: column.ID.Z + step[1]})
		if column.IsLoaded(b.moment.Time) && !beside.IsLoaded(b.moment.Time) {
			column.edges |= 1 << bit
		}
	}
	if !differs {
		return
	}
	b.discard(gl, column)
	b.words = b.words[:0]
	for i := range column.meshes {
		b.words = append(b.words, column.meshes[i].Solid...)
	}
	for i := range column.meshes {
		b.words = append(b.words, column.meshes[i].Clear...)
	}
	if len(b.words) > 0 {
		column.buffer, column.bytes = gl.Quads(b.words), 4*len(b.words)
	}
}

func (*blocks) discard(gl GL, column *blockColumn) {
	if column.buffer != 0 {
		gl.DiscardQuads(column.buffer)
	}
	column.buffer, column.bytes = 0, 0
}

// evict frees all that is not drawn, once there is too much.
func (b *blocks) evict(gl GL) {
	bytes := 0
	for _, column := range b.columns {
		bytes += column.bytes
	}
	if bytes <= MaxBlockMeshBytes {
		return
	}
	for _, column := range b.inSight {
		delete(b.columns, column.ID)
	}
	for _, column := range b.columns {
		b.discard(gl, column)
	}
	clear(b.columns)
	for _, column := range b.inSight {
		b.columns[column.ID] = column
	}
}

// appendCall draws from the lowest section in sight to the highest.
func (c *blockColumn) appendCall(calls []float32, isClear bool) []float32 {
	lowest, highest := bits.TrailingZeros16(uint16(c.seen)), bits.Len16(uint16(c.seen))-1
	before, words := 0, 0
	for level := range c.meshes {
		own := len(c.meshes[level].Solid)
		if isClear {
			before, own = before+own, len(c.meshes[level].Clear)
		}
		if level < lowest {
			before += own
		} else if level <= highest {
			words += own
		}
	}
	if words == 0 {
		return calls
	}
	seed := c.ID.X&15 | c.ID.Z&15<<4
	return append(calls,
		float32(c.buffer), float32(before/voxel.QuadWords), float32(words/voxel.QuadWords),
		c.corner[0], c.corner[2], float32(c.edges), float32(seed))
}

func (r *Renderer) drawQuads(calls []float32, solid bool) {
	if len(calls) > 0 {
		r.gl.DrawQuads(r.blocks.program, calls, solid)
		r.drawCalls += len(calls) / QuadCallFloats
	}
}
