// Package render draws a world3d.World at a time, with one instanced call for each shape.
package render

import "brickshark/world3d/mesh"

// GL is the little of WebGL 2 that the renderer needs.
//
// Every program has one uniform array of vec4 named "u". Bar those of props and blocks, it has the vertex attributes 0 (position)
// and 1 (normal), and the instance attributes 2 to 5.
type GL interface {
	PropGL
	BlockGL
	Program(vertexShader, fragmentShader string) (int, error)
	// Mesh uploads triangles, or with indices their corners. With instances, those stay on the GPU as well.
	Mesh(vertices mesh.Mesh, indices []uint32, instances []float32) int
	Release(mesh int)
	// Table fills the one texture, of vec4 texels, TableWidth a row.
	Table(texels []float32)
	// Begin sizes and clears the picture, and sets the uniforms of all programs.
	Begin(width, height int, uniforms []float32)
	// Draw draws a mesh without indices once for every InstanceFloats of instances. Without solid it blends, and
	// leaves the depth buffer as it is.
	Draw(program, mesh int, instances []float32, solid bool)
	// DrawResident is Draw for meshes that have their own instances.
	DrawResident(program int, meshes []int, solid bool)
}

// InstanceFloats is the size of one instance: three rows of a matrix, and a colour.
const InstanceFloats = 16

// TableWidth is the width of the table in texels: 256 matrices of three rows.
const TableWidth = 768
