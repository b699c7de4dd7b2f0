//go:build js && wasm

package main

import (
	"errors"
	"fmt"
	"syscall/js"
	"unsafe"

	"brickshark/world3d/mesh"
	"brickshark/world3d/render"
)

// WebGL's constants.
const (
	glOne              = 1
	glTriangles        = 0x0004
	glDepthBufferBit   = 0x0100
	glSrcAlpha         = 0x0302
	glOneMinusSrcAlpha = 0x0303
	glCullFace         = 0x0B44
	glDepthTest        = 0x0B71
	glBlend            = 0x0BE2
	glFloat            = 0x1406
	glArrayBuffer      = 0x8892
	glStreamDraw       = 0x88E0
	glStaticDraw       = 0x88E4
	glFragmentShader   = 0x8B30
	glVertexShader     = 0x8B31
	glLinkStatus       = 0x8B82
)

// webGL is a page.Screen on an OffscreenCanvas.
type webGL struct {
	canvas, gl    js.Value
	instances     js.Value // the one buffer for all instances
	programs      []program
	meshes        []vertexArray
	width, height int
	staging       js.Value // an ArrayBuffer on the way to the GPU
	stagingSize   int
}

type program struct{ handle, uniforms js.Value }

type vertexArray struct {
	handle   js.Value
	vertices int
}

func newWebGL() (*webGL, error) {
	w := &webGL{}
	if constructor := js.Global().Get("OffscreenCanvas"); constructor.Truthy() {
		w.canvas = constructor.New(1, 1)
		w.gl = w.canvas.Call("getContext", "webgl2", map[string]any{"alpha": false})
	}
	if !w.gl.Truthy() {
		return nil, errors.New("there is no WebGL 2")
	}
	w.instances = w.gl.Call("createBuffer")
	for _, feature := range []int{glDepthTest, glCullFace, glBlend} {
		w.gl.Call("enable", feature)
	}
	w.gl.Call("blendFuncSeparate", glSrcAlpha, glOneMinusSrcAlpha, glOne, glOneMinusSrcAlpha)
	return w, nil
}

func (w *webGL) Lost() bool { return w.gl.Call("isContextLost").Bool() }

// picture hands over what was drawn. The page shows it together with its labels, so the two never drift apart.
func (w *webGL) picture() js.Value {
	if w.Lost() {
		return js.Undefined()
	}
	return w.canvas.Call("transferToImageBitmap")
}

// floats is valid until the next call.
func (w *webGL) floats(values []float32) js.Value {
	raw := unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(values))), 4*len(values))
	if len(raw) > w.stagingSize {
		w.stagingSize = 2 * len(raw)
		w.staging = js.Global().Get("Uint8Array").New(w.stagingSize)
	}
	js.CopyBytesToJS(w.staging, raw)
	return js.Global().Get("Float32Array").New(w.staging.Get("buffer"), 0, len(values))
}

func (w *webGL) Program(vertexShader, fragmentShader string) (int, error) {
	handle, log := w.gl.Call("createProgram"), ""
	for stage, source := range map[int]string{glVertexShader: vertexShader, glFragmentShader: fragmentShader} {
		shader := w.gl.Call("createShader", stage)
		w.gl.Call("shaderSource", shader, source)
		w.gl.Call("compileShader", shader)
		w.gl.Call("attachShader", handle, shader)
		log += w.gl.Call("getShaderInfoLog", shader).String()
	}
	if w.gl.Call("linkProgram", handle); !w.gl.Call("getProgramParameter", handle, glLinkStatus).Truthy() {
		return 0, fmt.Errorf("a shader does not compile: %s%s", log, w.gl.Call("getProgramInfoLog", handle))
	}
	w.programs = append(w.programs, program{handle, w.gl.Call("getUniformLocation", handle, "u")})
	return len(w.programs) - 1, nil
}

func (w *webGL) Mesh(vertices mesh.Mesh) int {
	handle := w.gl.Call("createVertexArray")
	w.gl.Call("bindVertexArray", handle)
	attribute := func(location, size, stride, offset, divisor int) {
		w.gl.Call("enableVertexAttribArray", location)
		w.gl.Call("vertexAttribPointer", location, size, glFloat, false, 4*stride, 4*offset)
		w.gl.Call("vertexAttribDivisor", location, divisor)
	}
	w.gl.Call("bindBuffer", glArrayBuffer, w.gl.Call("createBuffer"))
	w.gl.Call("bufferData", glArrayBuffer, w.floats(vertices), glStaticDraw)
	attribute(0, 3, 6, 0, 0)
	attribute(1, 3, 6, 3, 0)
	w.gl.Call("bindBuffer", glArrayBuffer, w.instances)
	for i := range render.InstanceFloats / 4 {
		attribute(2+i, 4, render.InstanceFloats, 4*i, 1)
	}
	w.meshes = append(w.meshes, vertexArray{handle, len(vertices) / 6})
	return len(w.meshes) - 1
}

func (w *webGL) Begin(width, height int, uniforms []float32) {
	if width != w.width || height != w.height {
		w.width, w.height = width, height
		w.canvas.Set("width", width)
		w.canvas.Set("height", height)
		w.gl.Call("viewport", 0, 0, width, height)
	}
	w.gl.Call("depthMask", true)
	w.gl.Call("clear", glDepthBufferBit)
	values := w.floats(uniforms)
	for _, p := range w.programs {
		w.gl.Call("useProgram", p.handle)
		w.gl.Call("uniform4fv", p.uniforms, values)
	}
}

func (w *webGL) Draw(program, mesh int, instances []float32, solid bool) {
	w.gl.Call("useProgram", w.programs[program].handle)
	w.gl.Call("bindVertexArray", w.meshes[mesh].handle)
	w.gl.Call("depthMask", solid)
	w.gl.Call("bufferData", glArrayBuffer, w.floats(instances), glStreamDraw)
	w.gl.Call("drawArraysInstanced", glTriangles, 0, w.meshes[mesh].vertices, len(instances)/render.InstanceFloats)
}
