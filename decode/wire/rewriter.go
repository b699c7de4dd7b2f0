package wire

import "sync"

// Rewriter is Edit and Encode for many packets in turn, without their allocations. The zero value is ready.
type Rewriter struct {
	codec Codec
	room  []byte
}

// A Codec is several times as large as most packets, so the functions share some.
var rewriters = sync.Pool{New: func() any { return new(Rewriter) }}

// Edit is as the function.
func (r *Rewriter) Edit(layout Layout, editor *Editor) {
	r.codec = Codec{mode: visiting, quickEnd: -1, editor: editor}
	layout.Wire(&r.codec)
}

// Encode is as the function, but its bytes are valid only until the next call.
func (r *Rewriter) Encode(layout Layout) (data []byte, bits int, err error) {
	return r.encode(layout, false)
}

func (r *Rewriter) encode(layout Layout, checking bool) (data []byte, bits int, err error) {
	c := &r.codec
	c.Write()
	c.data, c.checking = r.room[:0], checking
	layout.Wire(c)
	if c.failed {
		return nil, 0, c.Failure()
	}
	r.room = c.data
	return c.data, c.pos, nil
}
