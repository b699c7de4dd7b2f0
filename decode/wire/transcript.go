package wire

// Transcript writes a packet's JSON while the packet is read, without a tree. The zero value is ready.
//
// JSON has an object's keys in order, and the wire does not. So the values are written as they come, and when their
// object ends they are put into its outline, which was worked out when those keys were first met.
type Transcript struct {
	skim     Skim
	text     []byte
	values   []transcribed // of all open groups
	open     []transcribedGroup
	scratch  []byte
	outlines outlines
}

type transcribed struct {
	start int      // in text. In an array, a comma comes before that
	keys  *outline // of its group, up to and with it. In an array they only help to foresee the next
}

type transcribedGroup struct {
	name, tag string
	shape     Shape
	first     int      // its first among the values
	start     int      // in text
	keys      *outline // before its first value
}

// Skim is what to give the codec. It leaves the root of the tree with no fields but those added to it directly.
func (t *Transcript) Skim() *Skim {
	t.skim.transcript, t.skim.everything = t, true
	return &t.skim
}

// AppendJSON gives the JSON of the packet that was just described, unless the Skim is Unsure. Call it once.
func (t *Transcript) AppendJSON(b []byte) []byte {
	for _, note := range t.skim.root.Children {
		if !note.Framing {
			t.addValue(note.Name, note.Under)
			t.text = note.AppendJSON(t.text)
		}
	}
	return t.appendObject(b, &t.open[0])
}

func (t *Transcript) start() {
	t.text, t.values = t.text[:0], t.values[:0]
	t.open = append(t.open[:0], transcribedGroup{shape: Object, keys: t.outlines.start()})
}

// keysSoFar needs the innermost group.
func (t *Transcript) keysSoFar(group *transcribedGroup) *outline {
	if len(t.values) == group.first {
		return group.keys
	}
	return t.values[len(t.values)-1].keys
}

// addValue comes before a value's text.
func (t *Transcript) addValue(name, under string) *outline {
	group := &t.open[len(t.open)-1]
	keys := t.keysSoFar(group)
	if group.shape == Array {
		t.text = append(t.text, ',')
	}
	if group.shape == Object || name != "" {
		keys = t.outlines.with(keys, name, under)
	}
	t.values = append(t.values, transcribed{len(t.text), keys})
	return keys
}

func (t *Transcript) leaf(name, under string, value any) {
	t.addValue(name, under)
	t.text = appendValue(t.text, value)
}

func (t *Transcript) replaceLast(value any) {
	t.text = appendValue(t.text[:t.values[len(t.values)-1].start], value)
}

func (t *Transcript) removeLast() {
	last := len(t.values) - 1
	t.text, t.values = t.text[:t.values[last].start], t.values[:last]
	if t.open[len(t.open)-1].shape == Array {
		t.text = t.text[:len(t.text)-len(",")]
	}
}

func (t *Transcript) begin(name, under string, shape Shape, tag string) {
	keys := t.outlines.within(t.addValue(name, under))
	t.open = append(t.open, transcribedGroup{name, tag, shape, len(t.values), len(t.text), keys})
}

func (t *Transcript) end() {
	switch group := &t.open[len(t.open)-1]; {
	case group.shape == Array && len(t.text) == group.start:
		t.text = append(t.text, "[]"...)
	case group.shape == Array:
		t.text[group.start] = '['
		t.text = append(t.text, ']')
	case group.tag == "":
		t.scratch = t.appendObject(t.scratch[:0], group)
		t.text = append(t.text[:group.start], t.scratch...)
	default:
		t.scratch = t.appendObject(t.scratch[:0], group)
		t.text = appendTagStart(append(t.text[:group.start], '{'), group.tag, group.name)
		t.text = appendTagEnd(append(t.text, t.scratch...), group.tag, group.name)
	}
	last := len(t.open) - 1
	t.values, t.open = t.values[:t.open[last].first], t.open[:last]
}

func (t *Transcript) appendObject(b []byte, group *transcribedGroup) []byte {
	keys, values := t.keysSoFar(group), t.values[group.first:]
	if keys.text == nil {
		keys.write()
		t.outlines.size += len(keys.text) + 16*len(keys.gaps)
	}
	written := 0
	for _, gap := range keys.gaps {
		value := t.text[values[gap.value].start:]
		if next := gap.value + 1; next < len(values) {
			value = t.text[values[gap.value].start:values[next].start]
		}
		b, written = append(append(b, keys.text[written:gap.at]...), value...), gap.at
	}
	return append(b, keys.text[written:]...)
}
