// Package render draws a world3d.World at a time, in about ten instanced calls a frame.
package render

import "brickshark/world3d/mesh"

// GL is the little of WebGL 2 that the renderer needs.
//
// Every program has the vertex attributes 0 (position) and 1 (normal), the instance attributes 2 to 5, and one
// uniform array of vec4 named "u".
type GL interface {
	Program(vertexShader, fragmentShader string) (int, error)
	Mesh(vertices mesh.Mesh) int
	// Begin sizes and clears the picture, and sets the uniforms of all programs.
	Begin(width, height int, uniforms []float32)
	// Draw draws a mesh once for every InstanceFloats of instances. Without solid it blends, and leaves the depth
	// buffer as it is.
	Draw(program, mesh int, instances []float32, solid bool)
}

// InstanceFloats is the size of one instance: three rows of a matrix, and a colour.
const InstanceFloats = 16
