package recordcmd

import (
	"fmt"
	"io"
	"sync/atomic"
	"time"
)

// backlog is a log that never makes its writers wait. Lines that its reader has no time for are counted and dropped.
type backlog struct {
	lines   chan string // "" ends it
	dropped atomic.Int64
	done    chan struct{}
}

func newBacklog(out io.Writer) *backlog {
	b := &backlog{lines: make(chan string, 1024), done: make(chan struct{})}
	go func() {
		defer close(b.done)
		for line := <-b.lines; line != ""; line = <-b.lines {
			if dropped := b.dropped.Swap(0); dropped > 0 {
				line += fmt.Sprintf("(%d lines were not logged)\n", dropped)
			}
			_, _ = io.WriteString(out, line)
		}
	}()
	return b
}

func (b *backlog) Write(line []byte) (int, error) {
	select {
	case b.lines <- string(line):
	default:
		b.dropped.Add(1)
	}
	return len(line), nil
}

// finish gives the last lines a moment.
func (b *backlog) finish() {
	go func() { b.lines <- "" }()
	select {
	case <-b.done:
	case <-time.After(2 * time.Second):
	}
}
