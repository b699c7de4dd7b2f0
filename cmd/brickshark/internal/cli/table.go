package cli

import (
	"bufio"
	"cmp"
	"io"
	"text/tabwriter"
)

// Table lines up the cells, ended by tabs, that are written to it. Flush prints it.
type Table struct {
	cells    *tabwriter.Writer
	buffered *bufio.Writer // a tabwriter writes each cell and its padding separately
}

// NewTable takes tabwriter's flags.
func NewTable(out io.Writer, flags uint) *Table {
	buffered := bufio.NewWriter(out)
	return &Table{tabwriter.NewWriter(buffered, 0, 0, 2, ' ', flags), buffered}
}

func (t *Table) Write(text []byte) (int, error) { return t.cells.Write(text) }

// Flush prints what has been written. Later rows line up only with each other.
func (t *Table) Flush() error { return cmp.Or(t.cells.Flush(), t.buffered.Flush()) }
