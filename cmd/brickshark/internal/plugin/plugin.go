package plugin

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
	"sync"
	"time"

	"golang.org/x/time/rate"

	"brickshark/viewer/watch"
)

const (
	longestLine = 4096 // bytes, on either output

	// Past these, a plugin's output is a flood. A longer line counts once for each longestLine.
	linesPerSecond, mostLinesAtOnce       = 100, 1000
	logLinesPerSecond, mostLogLinesAtOnce = 100, 10_000
)

// plugin is one running program.
type plugin struct {
	host    *Host
	name    string
	process *process
	events  *watch.Subscription
	replies chan refusal
	moves   *rate.Limiter
	speech  *rate.Limiter

	stopping sync.Once
	gone     chan struct{} // closed when its processes and goroutines have ended
}

func (h *Host) start(name string, words, environment []string) error {
	process, err := startProcess(words, environment)
	if err != nil {
		return err
	}
	p := h.newPlugin(name, process)
	h.plugins = append(h.plugins, p)
	go p.run()
	return nil
}

func (h *Host) newPlugin(name string, process *process) *plugin {
	return &plugin{
		host: h, name: name, process: process, events: h.hub.Subscribe(), replies: make(chan refusal, mostLinesAtOnce),
		moves: rate.NewLimiter(movesPerSecond, movesPerSecond), speech: rate.NewLimiter(linesSaidPerSecond, mostLinesSaidAtOnce),
		gone: make(chan struct{}),
	}
}

func (p *plugin) run() {
	defer close(p.gone)
	var readers, writers sync.WaitGroup
	readers.Go(p.readActions)
	readers.Go(p.readLog)
	writers.Go(p.writeEvents)
	writers.Go(p.writeReplies)
	writers.Go(p.watchBacklog)

	status := p.process.wait()
	wasLastEvent := p.events.Err() == io.EOF
	p.events.Cancel()
	// A process that got away may still hold the pipes.
	giveUp := time.AfterFunc(time.Second, p.process.closePipes)
	readers.Wait()
	giveUp.Stop()
	p.process.closePipes()
	close(p.replies)
	writers.Wait()
	switch {
	case status != 0:
		p.stop(fmt.Sprintf("ended with status %d.", status))
	case !wasLastEvent:
		p.stop("ended.")
	}
	p.stopping.Do(p.process.kill) // so that nothing more is said of it
}

// stop kills the plugin, and logs only the first reason.
func (p *plugin) stop(why string) {
	p.stopping.Do(func() {
		p.events.Cancel()
		p.process.kill()
		p.report(why)
	})
}

func (p *plugin) report(predicate string) { p.host.print("brickshark: " + p.name + " " + predicate) }

func (p *plugin) watchBacklog() {
	<-p.events.Ended()
	if errors.Is(p.events.Err(), watch.ErrTooSlow) {
		p.stop(fmt.Sprintf("was stopped, because it fell more than %d events behind.", watch.Backlog))
	}
}

// writeEvents writes whole lines at a time, so that no reply can land inside one.
func (p *plugin) writeEvents() {
	defer p.process.input.Close()
	var lines bytes.Buffer
	for {
		events, err := p.events.Next()
		if err != nil {
			return
		}
		lines.Reset()
		if err := watch.Write(&lines, events...); err != nil {
			p.stop(fmt.Sprintf("was stopped, because an event could not be written: %v.", err))
			return
		}
		// A plugin may close its input and go on acting.
		_, _ = p.process.input.Write(lines.Bytes())
	}
}

func (p *plugin) writeReplies() {
	for reply := range p.replies {
		_ = json.NewEncoder(p.process.input).Encode(reply)
	}
}

// eachPiece visits each line, and of one that is too long each piece, until the end or until visit returns false.
func eachPiece(from *os.File, visit func(piece []byte, endsLine bool) bool) {
	reader := bufio.NewReaderSize(from, longestLine+1)
	for {
		piece, more, err := reader.ReadLine()
		if err != nil || !visit(piece, !more) {
			return
		}
	}
}

func (p *plugin) readActions() {
	flood := rate.NewLimiter(linesPerSecond, mostLinesAtOnce)
	var lines int
	var overlong, reported bool
	eachPiece(p.process.output, func(piece []byte, endsLine bool) bool {
		if !flood.Allow() {
			p.stop(fmt.Sprintf("was stopped, because it wrote more than %d lines a second.", linesPerSecond))
			return false
		}
		if !endsLine {
			overlong = true
			return true
		}
		lines++
		var err error
		if overlong {
			err, overlong = errOverlong, false
		} else if len(bytes.TrimSpace(piece)) > 0 {
			err = p.act(piece)
		}
		if err == nil {
			return true
		}
		if !reported {
			reported = true
			p.report(fmt.Sprintf("was refused its line %d, because %v; only the plugin is told of further refusals.", lines, err))
		}
		return p.refuse(lines, err)
	})
}

// refusal is the answer to a line of a plugin's output.
type refusal struct {
	Event   string `json:"event"`
	Version int    `json:"version"`
	Line    int    `json:"line"` // from 1
	Reason  string `json:"reason"`
}

func (p *plugin) refuse(line int, why error) (isReading bool) {
	select {
	case p.replies <- refusal{"refused", watch.Version, line, why.Error()}:
		return true
	default:
		p.stop("was stopped, because it does not read its input.")
		return false
	}
}

func (p *plugin) readLog() {
	flood := rate.NewLimiter(logLinesPerSecond, mostLogLinesAtOnce)
	eachPiece(p.process.log, func(piece []byte, _ bool) bool {
		if !flood.Allow() {
			p.stop(fmt.Sprintf("was stopped, because it wrote more than %d lines of error output a second.", logLinesPerSecond))
			return false
		}
		p.host.print(p.name + ": " + strings.ReplaceAll(string(piece), "\t", "    "))
		return true
	})
}
