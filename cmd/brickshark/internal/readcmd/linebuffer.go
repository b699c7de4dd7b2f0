package readcmd

import (
	"io"

	"brickshark/bundle"
	"brickshark/decode/wire"
	"brickshark/viewer/index"
)

// A worker whose lines are longer than this waits for its turn, and writes them.
const maxHeldBack = 4 << 20

// lineBuffer is what one worker has to print, once it is its share's turn.
type lineBuffer struct {
	text []byte
	ends []int
}

func (l *lineBuffer) add(text []byte) {
	l.text = append(text, '\n')
	l.ends = append(l.ends, len(l.text))
}

func (l *lineBuffer) full() bool { return len(l.text) > maxHeldBack }

// write writes the first n lines, and forgets all.
func (l *lineBuffer) write(out io.Writer, n int) (err error) {
	if n > 0 {
		_, err = out.Write(l.text[:l.ends[n-1]])
	}
	l.text, l.ends = l.text[:0], l.ends[:0]
	return err
}

// appendFields adds a space and a packet's fields, if it has any.
func appendFields(line []byte, x *index.Index, i int, record *bundle.Record) []byte {
	if record.IsGap() {
		return line
	}
	description := x.Describe(i, record)
	defer description.Root.Release()
	if description.Status == wire.Unknown {
		return line
	}
	return description.Root.AppendJSON(append(line, ' '))
}
