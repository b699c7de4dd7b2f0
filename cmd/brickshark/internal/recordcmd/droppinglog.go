package recordcmd

import (
	"fmt"
	"io"
	"sync/atomic"
	"time"
)

// droppingLog never makes its writers wait. Lines that its reader has no time for are counted and dropped.
type droppingLog struct {
	lines   chan string // "" ends it
	dropped atomic.Int64
	done    chan struct{}
}

func newDroppingLog(out io.Writer) *droppingLog {
	l := &droppingLog{lines: make(chan string, 1024), done: make(chan struct{})}
	go func() {
		defer close(l.done)
		for line := <-l.lines; line != ""; line = <-l.lines {
			if dropped := l.dropped.Swap(0); dropped > 0 {
				line += fmt.Sprintf("(%d lines were not logged)\n", dropped)
			}
			_, _ = io.WriteString(out, line)
		}
	}()
	return l
}

func (l *droppingLog) Write(line []byte) (int, error) {
	select {
	case l.lines <- string(line):
	default:
		l.dropped.Add(1)
	}
	return len(line), nil
}

// finish gives the last lines a moment.
func (l *droppingLog) finish() {
	go func() { l.lines <- "" }()
	select {
	case <-l.done:
	case <-time.After(2 * time.Second):
	}
}
