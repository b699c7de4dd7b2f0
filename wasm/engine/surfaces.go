//go:build js && wasm

package main

import (
	"slices"
	"syscall/js"

	"brickshark/world3d/prop"
	"brickshark/world3d/render"
)

// webGL's render.PropGL only hands over to static/src/engine/surfaces.ts.
var surfacesClass = js.Global().Get("Surfaces")

func (w *webGL) ReadsDXT() bool { return w.surfaces.Get("readsDXT").Bool() }

func (w *webGL) Texture(image prop.Image, clampU, clampV bool) int {
	var levels []any
	for _, pixels := range image.Levels {
		copied := js.Global().Get("Uint8Array").New(len(pixels))
		js.CopyBytesToJS(copied, pixels)
		levels = append(levels, copied)
	}
	return w.surfaces.Call("texture", int(image.Format), image.Width, image.Height, levels, clampU, clampV).Int()
}

func (w *webGL) Geometry(vertices, indices []uint32) int {
	return w.surfaces.Call("geometry", transfer(w, uint32Array, slices.Concat(vertices, indices)), len(indices)).Int()
}

func (w *webGL) Surface(geometry, first, corners int, material render.Material) int {
	standIn := 0
	if material.StandIn {
		standIn = 1
	}
	values := []any{material.Emissive[0], material.Emissive[1], material.Emissive[2], material.AlphaTest, int(material.Blend), standIn}
	return w.surfaces.Call("surface", geometry, first, corners, material.Texture, material.TwoSided, values).Int()
}

func (w *webGL) Discard(number int) { w.surfaces.Call("discard", number) }

func (w *webGL) Places(instances []float32) { w.surfaces.Call("places", w.floats(instances)) }

func (w *webGL) DrawSurfaces(program int, calls []uint32) {
	w.use(program, true)
	w.surfaces.Call("draw", w.programs[program].handle, transfer(w, uint32Array, calls))
}
