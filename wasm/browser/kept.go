//go:build js && wasm

package browser

import (
	"slices"
	"syscall/js"
)

const (
	smallestKept = 1 << 20
	mostKept     = 256 << 20
)

// keptReads holds large reads until each is made once more. They stay outside Go's heap, which never shrinks.
type keptReads struct {
	keeping bool
	reads   []keptRead
	bytes   int
}

type keptRead struct {
	blob, content js.Value
	offset        int64
	length        int
}

var kept keptReads

// KeepReads says whether what is read from now on will soon be read again. Up to 256 MB of it then come from memory.
func KeepReads(keeping bool) { kept.keeping = keeping }

// ForgetReads drops all that is kept, and keeps no more.
func ForgetReads() { kept = keptReads{} }

// read gives a Uint8Array.
func (k *keptReads) read(blob js.Value, offset int64, length int) js.Value {
	isSame := func(r keptRead) bool { return r.offset == offset && r.length == length && r.blob.Equal(blob) }
	if at := slices.IndexFunc(k.reads, isSame); at >= 0 {
		content := k.reads[at].content
		if !k.keeping {
			k.reads, k.bytes = slices.Delete(k.reads, at, at+1), k.bytes-length
		}
		return content
	}
	part := blob.Call("slice", offset, offset+int64(length))
	content := js.Global().Get("Uint8Array").New(js.Global().Get("FileReaderSync").New().Call("readAsArrayBuffer", part))
	if k.keeping && length >= smallestKept && k.bytes+length <= mostKept {
		k.reads, k.bytes = append(k.reads, keptRead{blob, content, offset, length}), k.bytes+length
	}
	return content
}
