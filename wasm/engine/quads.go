//go:build js && wasm

package main

import "syscall/js"

// webGL's render.BlockGL only hands over to static/src/engine/quads.ts.
var quadsClass = js.Global().Get("Quads")

func (w *webGL) Quads(words []uint32) int {
	return w.quads.Call("upload", transfer(w, uint32Array, words)).Int()
}

func (w *webGL) DiscardQuads(number int) { w.quads.Call("discard", number) }

func (w *webGL) DrawQuads(program int, calls []float32, solid bool) {
	w.use(program, solid)
	w.quads.Call("draw", w.programs[program].handle, w.floats(calls), !solid)
}
