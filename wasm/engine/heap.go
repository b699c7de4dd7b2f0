//go:build js && wasm

package main

import (
	"io"
	"runtime"
	"runtime/debug"
)

// The heap never shrinks, and is mostly columns that the collector need not look into. So collecting early is cheap,
// and keeps a large capture within its file's size.
func collectEarly() { debug.SetGCPercent(40) }

// Go asks the browser for memory half a megabyte at a time, and the browser may collect all of the worker's garbage each
// time. reserveHeap asks once for about what opening the files will take, which with the objects of real play is
// twice their size. Pages cost nothing until they are used.
func reserveHeap(files []*io.SectionReader) {
	const least, most = 4 << 20, 1 << 30
	var size int64
	for _, file := range files {
		size += file.Size()
	}
	var heap runtime.MemStats
	runtime.ReadMemStats(&heap)
	size = min(2*size, most)
	if size > least && size > int64(heap.HeapIdle) {
		// Go clears all of an allocation that starts in used memory. The first one takes that, and the second is fresh.
		runtime.KeepAlive([][]byte{make([]byte, heap.HeapIdle), make([]byte, size-int64(heap.HeapIdle))})
		runtime.GC()
	}
}
