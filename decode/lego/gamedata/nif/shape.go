package nif

import "github.com/go-gl/mathgl/mgl32"

const (
	hasTangents = 0x1000
	uvSetsMask  = 63
)

// arrays is the vertices of a shape as they are stored. Any can be missing.
type arrays struct {
	count                           int
	positions, normals, colors, uvs []byte
}

func (w *walker) shape(r *reader, here inherited) {
	data, skin := r.ref(), r.ref()
	if r.err != nil || data == none || w.damaged[data] {
		return
	}
	kind, geometry := w.open(data)
	if kind != "NiTriShapeData" && kind != "NiTriStripsData" {
		r.fail("it is a shape without triangles")
		return
	}
	stored := readArrays(geometry, here.material.uvSet)
	shape := Shape{Material: here.material, Detail: here.detail, Skinned: skin != none, Shader: here.shader}
	triangleCount := geometry.u16()
	if kind == "NiTriShapeData" {
		shape.Triangles = w.readTriangles(geometry, triangleCount)
	} else {
		shape.Triangles = w.readStrips(geometry)
	}
	for _, t := range shape.Triangles {
		if last := int(max(t[0], t[1], t[2])); last >= stored.count {
			geometry.fail("it uses vertex %d, and has only %d", last, stored.count)
			break
		}
	}
	if !w.intact(data, geometry) || len(shape.Triangles) == 0 || !w.spend(&w.vertices, stored.count, MaxVertices, "vertices") {
		return
	}
	if stored.place(&shape, here.place) {
		w.mesh.Shapes = append(w.mesh.Shapes, shape)
	} else {
		r.fail("it has a number that is out of range")
	}
}

func readArrays(r *reader, uvSet uint32) (a arrays) {
	r.skip(4) // group
	count := r.u16()
	r.skip(2)
	a.positions = r.optional(count, vec3Size)
	a.count = len(a.positions) / vec3Size
	flags := r.u16()
	a.normals = r.optional(count, vec3Size)
	if a.normals != nil && flags&hasTangents != 0 {
		r.items(2*count, vec3Size)
	}
	r.skip(16) // bounding sphere
	a.colors = r.optional(count, colorSize)
	for set := range flags & uvSetsMask {
		if uvs := r.items(count, vec2Size); set == 0 || set == uvSet {
			a.uvs = uvs
		}
	}
	r.skip(2 + refSize) // consistency, and further data
	return a
}

func (w *walker) readTriangles(r *reader, count uint32) [][3]uint16 {
	const triangleSize = 6
	r.skip(4) // the count of corners
	data := r.optional(count, triangleSize)
	if !w.spend(&w.triangles, len(data)/triangleSize, MaxTriangles, "triangles") {
		return nil
	}
	triangles := make([][3]uint16, len(data)/triangleSize)
	for i := range triangles {
		corners := data[i*triangleSize:]
		triangles[i] = [3]uint16{le.Uint16(corners), le.Uint16(corners[2:]), le.Uint16(corners[4:])}
	}
	return triangles
}

// readStrips drops the flat triangles that join one run to the next.
func (w *walker) readStrips(r *reader) (triangles [][3]uint16) {
	lengths := r.items(r.u16(), 2)
	if !r.flag() {
		return nil
	}
	for ; len(lengths) > 0; lengths = lengths[2:] {
		strip := r.items(uint32(le.Uint16(lengths)), 2)
		if !w.spend(&w.triangles, max(len(strip)/2-2, 1), MaxTriangles, "triangles") {
			return nil
		}
		for i := 0; i+2 < len(strip)/2; i++ {
			a, b, c := le.Uint16(strip[2*i:]), le.Uint16(strip[2*i+2:]), le.Uint16(strip[2*i+4:])
			if i%2 == 1 {
				b, c = c, b
			}
			if a != b && b != c && a != c {
				triangles = append(triangles, [3]uint16{a, b, c})
			}
		}
	}
	return triangles
}

// place gives a shape its vertices, and reports whether their positions are in range. Other bad numbers become 0.
func (a arrays) place(shape *Shape, place mgl32.Mat4) bool {
	turn, move := place.Mat3(), place.Col(3).Vec3()
	turned := func(data []byte, i int) mgl32.Vec3 {
		return turn.Mul3x1(mgl32.Vec3{floatAt(data, 3*i), floatAt(data, 3*i+1), floatAt(data, 3*i+2)})
	}
	shape.Positions = make([]mgl32.Vec3, a.count)
	for i := range shape.Positions {
		p := turned(a.positions, i).Add(move)
		if !inRange(p[0]) || !inRange(p[1]) || !inRange(p[2]) {
			return false
		}
		shape.Positions[i] = p
	}
	if a.normals != nil {
		shape.Normals = make([]mgl32.Vec3, a.count)
		for i := range shape.Normals {
			normal := turned(a.normals, i)
			if length := normal.Len(); length > 1e-12 && inRange(length) {
				shape.Normals[i] = normal.Mul(1 / length)
			}
		}
	}
	if a.colors != nil {
		shape.Colors = make([]mgl32.Vec4, a.count)
		for i := range 4 * a.count {
			shape.Colors[i/4][i%4] = fraction(floatAt(a.colors, i))
		}
	}
	if a.uvs != nil {
		shape.UVs = make([]mgl32.Vec2, a.count)
		for i := range 2 * a.count {
			if value := floatAt(a.uvs, i); inRange(value) {
				shape.UVs[i/2][i%2] = value
			}
		}
	}
	if turn.Det() < 0 { // a mirror turns fronts into backs
		for i, t := range shape.Triangles {
			shape.Triangles[i] = [3]uint16{t[0], t[2], t[1]}
		}
	}
	return true
}
