package mesh

import "github.com/go-gl/mathgl/mgl32"

// Heightfield is a grid of terrain. Vertex (x, z) lies at (X + x*Scale, Heights[x*Depth+z], Z + z*Scale).
type Heightfield struct {
	X, Z, Scale  float32
	Width, Depth int
	Heights      []float32
	Colors       []uint32 // 0xRRGGBB
}

// MaxTerrainVertices is about how many a terrain is drawn with. A finer one is thinned out evenly.
const MaxTerrainVertices = 1_200_000

// Terrain joins heightfields into one indexed mesh. A vertex has its colour in place of its normal's y.
func Terrain(fields []Heightfield) (vertices Mesh, indices []uint32) {
	total, step := 0, 1
	for i := range fields {
		total += len(fields[i].Heights)
	}
	for total/(step*step) > MaxTerrainVertices {
		step++
	}
	// Each field keeps its last row and column, or there would be cracks between them.
	kept := func(size int) int { return (size+step-2)/step + 1 }
	total = 0
	for i := range fields {
		total += kept(fields[i].Width) * kept(fields[i].Depth)
	}
	vertices, indices = make(Mesh, 0, 6*total), make([]uint32, 0, 6*total)
	for i := range fields {
		f := &fields[i]
		first, columns, rows := uint32(len(vertices)/6), kept(f.Width), kept(f.Depth)
		for column := range columns {
			for row := range rows {
				vertices = f.appendVertex(vertices, min(column*step, f.Width-1), min(row*step, f.Depth-1))
				if at, next := first+uint32(column*rows+row), uint32(rows); column+1 < columns && row+1 < rows {
					indices = append(indices, at, at+1, at+next+1, at, at+next+1, at+next)
				}
			}
		}
	}
	return vertices, indices
}

func (f *Heightfield) appendVertex(vertices Mesh, x, z int) Mesh {
	height := func(x, z int) float32 { return f.Heights[x*f.Depth+z] }
	left, right, near, far := max(x-1, 0), min(x+1, f.Width-1), max(z-1, 0), min(z+1, f.Depth-1)
	normal := mgl32.Vec3{
		(height(left, z) - height(right, z)) / float32(right-left), f.Scale, (height(x, near) - height(x, far)) / float32(far-near),
	}.Normalize()
	return append(vertices, f.X+float32(x)*f.Scale, height(x, z), f.Z+float32(z)*f.Scale, normal[0], float32(f.Colors[x*f.Depth+z]&0xFFFFFF), normal[2])
}
