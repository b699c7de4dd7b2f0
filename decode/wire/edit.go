package wire

import "slices"

// Editor changes the fields of a layout by their kind. Decode, edit, encode is how anything is removed from a packet
// or replaced in it. Every function must be set.
type Editor struct {
	// Integer gets every integer whose kind is not Plain. Signed ones are sign-extended.
	Integer func(kind Kind, value *uint64)
	// Text gets every string. A fixed-size field must not outgrow its size.
	Text func(kind Kind, text *Text)
	// Bytes gets every run of bytes whose kind is not Plain. It may change them in place.
	Bytes func(kind Kind, data *[]byte)
}

// Edit shows each field of a layout to the editor.
func Edit(layout Layout, editor *Editor) {
	r := rewriters.Get().(*Rewriter)
	defer rewriters.Put(r)
	r.Edit(layout, editor)
}

// EachText is Edit for the strings alone.
func EachText(layout Layout, visit func(kind Kind, text *Text)) {
	Edit(layout, &Editor{Integer: func(Kind, *uint64) {}, Text: visit, Bytes: func(Kind, *[]byte) {}})
}

// HasKind reports whether Edit would show a field of any of the kinds.
func HasKind(layout Layout, kinds ...Kind) (found bool) {
	note := func(kind Kind) { found = found || slices.Contains(kinds, kind) }
	Edit(layout, &Editor{
		Integer: func(kind Kind, _ *uint64) { note(kind) },
		Text:    func(kind Kind, _ *Text) { note(kind) },
		Bytes:   func(kind Kind, _ *[]byte) { note(kind) },
	})
	return found
}

// Editing reports whether fields are being shown to an Editor. Containers then offer their decoded content, not
// their packed form.
func (c *Codec) Editing() bool { return c.editor != nil }

// takeKind returns the kind that As gave the field being edited.
func (c *Codec) takeKind() Kind {
	kind := c.kind
	c.kind = Plain
	return kind
}
