package readcmd

import (
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"brickshark/bundle"
	"brickshark/decode/wire"
	"brickshark/viewer/index"
	"brickshark/viewer/summary"
	"brickshark/viewer/terminal"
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

// rowFlags says what follows a packet's name and object in a row of text.
type rowFlags struct{ fields, summary bool }

func (o *rowFlags) addSummaryFlag(command *cobra.Command) {
	command.Flags().BoolVarP(&o.summary, "summary", "s", false, "add what matters in each packet, in the game's words, as the page's list does")
	command.MarkFlagsMutuallyExclusive("summary", "json")
}

// appendAbout ends a packet's row: the object that it is about, in brackets, and then its summary and fields.
func (o *rowFlags) appendAbout(line []byte, x *index.Index, summaries *summary.Writer, i int, record *bundle.Record) []byte {
	if record.IsGap() {
		return line
	}
	if subject := summaries.Subject(i, record); subject != "" {
		line = fmt.Appendf(line, " [%s]", terminal.Escape(subject))
	} else if object, known := x.About(i); known {
		line = fmt.Appendf(line, " [object %d]", object)
	}
	if o.summary {
		description := x.Describe(i, record)
		if text := summaries.Summary(summary.Packet{Index: i, Record: record, Description: description}); text != "" {
			line = append(append(line, "  "...), terminal.Escape(text)...)
		}
		description.Root.Release()
	}
	if o.fields {
		line = appendFields(line, x, i, record)
	}
	return line
}

// appendFields adds a space and a packet's fields, if it has any.
func appendFields(line []byte, x *index.Index, i int, record *bundle.Record) []byte {
	description := x.Describe(i, record)
	defer description.Root.Release()
	if description.Status == wire.Unknown {
		return line
	}
	return description.Root.AppendJSON(append(line, ' '))
}
