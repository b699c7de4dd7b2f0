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
	glOne                = 1
	glTriangles          = 0x0004
	glDepthBufferBit     = 0x0100
	glSrcAlpha           = 0x0302
	glOneMinusSrcAlpha   = 0x0303
	glCullFace           = 0x0B44
	glDepthTest          = 0x0B71
	glBlend              = 0x0BE2
	glTexture2D          = 0x0DE1
	glFloat              = 0x1406
	glRGBA               = 0x1908
	glNearest            = 0x2600
	glMagFilter          = 0x2800
	glMinFilter          = 0x2801
	glRGBA32F            = 0x8814
	glArrayBuffer        = 0x8892
	glElementArrayBuffer = 0x8893
	glStreamDraw         = 0x88E0
	glStaticDraw         = 0x88E4
	glFragmentShader     = 0x8B30
	glVertexShader       = 0x8B31
	glLinkStatus         = 0x8B82
)

// webGL is a stage.Screen on an OffscreenCanvas.
type webGL struct {
	canvas, gl    js.Value
	instances     js.Value // the one buffer for all instances
	methods       map[string]js.Value
	programs      []program
	meshes        map[int]*vertexArray
	resident      js.Value // a Map of the meshes with their own instances, for drawMeshes
	surfaces      js.Value
	quads         js.Value
	lastMesh      int
	program       int // in use
	solid         bool
	width, height int
	staging       js.Value // bytes on the way to the GPU
	stagingBuffer js.Value
	stagingSize   int
}

type program struct{ handle, uniforms js.Value }

type vertexArray struct {
	handle  js.Value
	buffers []js.Value
	corners int
}

func newWebGL() (*webGL, error) {
	w := &webGL{meshes: map[int]*vertexArray{}, methods: map[string]js.Value{}, resident: js.Global().Get("Map").New()}
	w.canvas = newCanvas.Invoke()
	if w.canvas.Truthy() {
		w.gl = w.canvas.Call("getContext", "webgl2", map[string]any{"alpha": false})
	}
	if !w.gl.Truthy() {
		return nil, errors.New("there is no WebGL 2")
	}
	w.instances, w.surfaces, w.quads = w.call("createBuffer"), surfacesClass.New(w.gl), quadsClass.New(w.gl)
	w.call("bindTexture", glTexture2D, w.call("createTexture"))
	w.call("texParameteri", glTexture2D, glMinFilter, glNearest)
	w.call("texParameteri", glTexture2D, glMagFilter, glNearest)
	for _, feature := range []int{glDepthTest, glCullFace, glBlend} {
		w.call("enable", feature)
	}
	w.call("blendFuncSeparate", glSrcAlpha, glOneMinusSrcAlpha, glOne, glOneMinusSrcAlpha)
	return w, nil
}

// call keeps each method bound. Value.Call would have JavaScript decode the method's name every time.
func (w *webGL) call(method string, arguments ...any) js.Value {
	bound, known := w.methods[method]
	if !known {
		bound = w.gl.Get(method).Call("bind", w.gl)
		w.methods[method] = bound
	}
	return bound.Invoke(arguments...)
}

func (w *webGL) Lost() bool { return w.call("isContextLost").Bool() }

// The choice of canvas, and the way from it to the page, are in static/src/engine/screen.ts.
var newCanvas, takePicture = js.Global().Get("newCanvas"), js.Global().Get("takePicture")

func (w *webGL) picture(forPane bool) js.Value { return takePicture.Invoke(w.gl, forPane) }

var float32Array, uint32Array = js.Global().Get("Float32Array"), js.Global().Get("Uint32Array")

// transfer copies values out of Go's memory into a typed array, which is valid until the next call.
func transfer[T float32 | uint32](w *webGL, arrayType js.Value, values []T) js.Value {
	raw := unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(values))), 4*len(values))
	if len(raw) >= w.stagingSize {
		w.stagingSize = 2*len(raw) + 4
		w.staging = js.Global().Get("Uint8Array").New(w.stagingSize)
		w.stagingBuffer = w.staging.Get("buffer")
	}
	js.CopyBytesToJS(w.staging, raw)
	return arrayType.New(w.stagingBuffer, 0, len(values))
}

func (w *webGL) floats(values []float32) js.Value { return transfer(w, float32Array, values) }

func (w *webGL) Program(vertexShader, fragmentShader string) (int, error) {
	handle, log := w.call("createProgram"), ""
	for stage, source := range map[int]string{glVertexShader: vertexShader, glFragmentShader: fragmentShader} {
		shader := w.call("createShader", stage)
		w.call("shaderSource", shader, source)
		w.call("compileShader", shader)
		w.call("attachShader", handle, shader)
		log += w.call("getShaderInfoLog", shader).String()
	}
	w.call("linkProgram", handle)
	if !w.call("getProgramParameter", handle, glLinkStatus).Truthy() {
		return 0, fmt.Errorf("a shader does not compile: %s%s", log, w.call("getProgramInfoLog", handle))
	}
	w.programs = append(w.programs, program{handle, w.call("getUniformLocation", handle, "u")})
	return len(w.programs) - 1, nil
}

func (w *webGL) Mesh(vertices mesh.Mesh, indices []uint32, instances []float32) int {
	array := &vertexArray{handle: w.call("createVertexArray"), corners: len(vertices) / 6}
	w.call("bindVertexArray", array.handle)
	fill := func(target int, content js.Value) {
		array.buffers = append(array.buffers, w.call("createBuffer"))
		w.call("bindBuffer", target, array.buffers[len(array.buffers)-1])
		w.call("bufferData", target, content, glStaticDraw)
	}
	attribute := func(location, size, stride, offset, divisor int) {
		w.call("enableVertexAttribArray", location)
		w.call("vertexAttribPointer", location, size, glFloat, false, 4*stride, 4*offset)
		if divisor != 0 {
			w.call("vertexAttribDivisor", location, divisor)
		}
	}
	if indices != nil {
		array.corners = len(indices)
		fill(glElementArrayBuffer, transfer(w, uint32Array, indices))
	}
	fill(glArrayBuffer, w.floats(vertices))
	attribute(0, 3, 6, 0, 0)
	attribute(1, 3, 6, 3, 0)
	if instances != nil {
		fill(glArrayBuffer, w.floats(instances))
	} else {
		w.call("bindBuffer", glArrayBuffer, w.instances)
	}
	for i := range render.InstanceFloats / 4 {
		attribute(2+i, 4, render.InstanceFloats, 4*i, 1)
	}
	w.lastMesh++
	w.meshes[w.lastMesh] = array
	if instances != nil {
		w.resident.Call("set", w.lastMesh, []any{array.handle, array.corners, len(instances) / render.InstanceFloats, indices != nil})
	}
	return w.lastMesh
}

func (w *webGL) Release(mesh int) {
	w.call("deleteVertexArray", w.meshes[mesh].handle)
	for _, buffer := range w.meshes[mesh].buffers {
		w.call("deleteBuffer", buffer)
	}
	delete(w.meshes, mesh)
	w.resident.Call("delete", mesh)
}

func (w *webGL) Table(texels []float32) {
	rows := len(texels) / 4 / render.TableWidth
	w.call("texImage2D", glTexture2D, 0, glRGBA32F, render.TableWidth, rows, 0, glRGBA, glFloat, w.floats(texels))
}

func (w *webGL) Begin(width, height int, uniforms []float32) {
	if width != w.width || height != w.height {
		w.width, w.height = width, height
		w.canvas.Set("width", width)
		w.canvas.Set("height", height)
		w.call("viewport", 0, 0, width, height)
	}
	w.program, w.solid = -1, true
	w.call("bindBuffer", glArrayBuffer, w.instances)
	w.call("depthMask", true)
	w.call("clear", glDepthBufferBit)
	values := w.floats(uniforms)
	for _, p := range w.programs {
		w.call("useProgram", p.handle)
		w.call("uniform4fv", p.uniforms, values)
	}
}

// use skips what is set already, since each call into JavaScript costs microseconds.
func (w *webGL) use(program int, solid bool) {
	if program != w.program {
		w.program = program
		w.call("useProgram", w.programs[program].handle)
	}
	if solid != w.solid {
		w.solid = solid
		w.call("depthMask", solid)
	}
}

func (w *webGL) Draw(program, mesh int, instances []float32, solid bool) {
	w.use(program, solid)
	w.call("bindVertexArray", w.meshes[mesh].handle)
	w.call("bufferData", glArrayBuffer, w.floats(instances), glStreamDraw)
	w.call("drawArraysInstanced", glTriangles, 0, w.meshes[mesh].corners, len(instances)/render.InstanceFloats)
}

var drawMeshes = js.Global().Get("drawMeshes") // static/src/engine/meshes.ts

func (w *webGL) DrawResident(program int, meshes []int, solid bool) {
	w.use(program, solid)
	numbers := make([]uint32, len(meshes))
	for i, mesh := range meshes {
		numbers[i] = uint32(mesh)
	}
	drawMeshes.Invoke(w.gl, w.resident, transfer(w, uint32Array, numbers))
}
