// Package plugin runs programs that read events on their input and write actions on their output, as JSON lines. It knows
// no game. docs/plugins.md describes the protocol.
package plugin

import (
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/kballard/go-shellquote"
	"github.com/spf13/cobra"

	"brickshark/viewer/terminal"
	"brickshark/viewer/watch"
)

// Actions is all that a plugin may do. The host has checked the arguments and the rate. Each plugin calls from a goroutine
// of its own, and the methods must return promptly. A plugin is given an error's text as the reason for a refusal.
type Actions interface {
	// Move sets off for a place, in place of any earlier one. The events last had the own character at from.
	Move(from, to watch.Place) error
	Say(text string) error
	Tell(name, text string) error
}

// Options are the inputs of Start.
type Options struct {
	Commands []string
	Actions  Actions   // nil refuses all, as for a capture
	Log      io.Writer // takes the plugins' error output, and sentences about them
	Password string    // is kept out of their environment and arguments
	// Patience is how long Publish waits for a plugin that is far behind. It must be 0 where a connection depends on it.
	Patience time.Duration
}

// Host is the running plugins.
type Host struct {
	actions Actions
	hub     *watch.Hub
	plugins []*plugin
	grace   time.Duration

	logging sync.Mutex
	log     io.Writer

	mutex sync.Mutex
	own   watch.Object // the character that actions move, or zero
}

// A plugin has at least so long to end by itself after the last event.
const shortestGrace = 2 * time.Second

// AddFlag adds --plugin.
func AddFlag(command *cobra.Command, commands *[]string) {
	command.Flags().StringArrayVar(commands, "plugin", nil, "run `COMMAND` with the events on its input; may be repeated; see docs/plugins.md")
}

// Start runs every plugin, or none. Ask for the password first. The caller must Close the host.
func Start(o Options) (*Host, error) {
	h := &Host{actions: o.Actions, hub: watch.NewHub(o.Patience), log: o.Log, grace: max(o.Patience, shortestGrace)}
	if o.Password != "" && len(o.Commands) > 0 {
		if err := hideMemory(); err != nil {
			return nil, fmt.Errorf("hiding the password from plugins: %w", err)
		}
	}
	for n, command := range o.Commands {
		words, err := split(command, o.Password)
		if err == nil {
			err = h.start(nameOf(n, words), words, environment(o.Password))
		}
		if err != nil {
			h.Close()
			return nil, fmt.Errorf("plugin %d: %w", n+1, err)
		}
	}
	return h, nil
}

// split takes a command apart as a POSIX shell would, expands nothing, and finds its program.
func split(command, password string) ([]string, error) {
	words, err := shellquote.Split(command)
	switch {
	case err != nil:
		return nil, fmt.Errorf("its command cannot be split into words: %w", err)
	case len(words) == 0:
		return nil, errors.New("its command is empty")
	case slices.ContainsFunc(words, func(word string) bool { return holds(word, password) }):
		return nil, errors.New("its command holds the password, which plugins must not see")
	}
	words[0], err = exec.LookPath(words[0])
	return words, err
}

// holds looks for a short password only as the whole text or a whole value, since it is part of much else by chance.
func holds(text, password string) bool {
	const distinctive = 8
	return password != "" &&
		(text == password || strings.HasSuffix(text, "="+password) || len(password) >= distinctive && strings.Contains(text, password))
}

func environment(password string) []string {
	return slices.DeleteFunc(os.Environ(), func(variable string) bool {
		name, _, _ := strings.Cut(variable, "=")
		return strings.Contains(strings.ToUpper(name), "PASSWORD") || holds(variable, password)
	})
}

// nameOf is a plugin's number and its script, if its first argument is a file, or else its program.
func nameOf(n int, words []string) string {
	file := words[0]
	if len(words) > 1 {
		if info, err := os.Stat(words[1]); err == nil && info.Mode().IsRegular() {
			file = words[1]
		}
	}
	return fmt.Sprintf("plugin %d (%s)", n+1, filepath.Base(file))
}

// Publish gives an event to the plugins. Only one goroutine may call it.
func (h *Host) Publish(event watch.Event) {
	if event.Object.Own {
		h.mutex.Lock()
		switch event.Type {
		case watch.Spawned, watch.Updated, watch.Moved:
			h.own = event.Object
		case watch.Despawned:
			if event.Object.Number == h.own.Number {
				h.own = watch.Object{}
			}
		}
		h.mutex.Unlock()
	}
	h.hub.Publish(event)
}

func (h *Host) ownPlace() *watch.Place {
	h.mutex.Lock()
	defer h.mutex.Unlock()
	return h.own.Place
}

// Close ends the plugins' input, gives them a moment to end, and kills what is left. No action is called after it returns.
func (h *Host) Close() {
	h.hub.Close()
	deadline := time.Now().Add(h.grace)
	for _, p := range h.plugins {
		select {
		case <-p.gone:
		case <-time.After(time.Until(deadline)):
			p.stop("was stopped, because it did not end after the last event.")
			<-p.gone
		}
	}
}

func (h *Host) print(line string) {
	h.logging.Lock()
	defer h.logging.Unlock()
	fmt.Fprintln(h.log, terminal.Escape(line))
}
