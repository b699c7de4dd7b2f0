package plugin

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"brickshark/viewer/game"
	"brickshark/viewer/watch"
)

// What each plugin may do.
const (
	movesPerSecond      = 10
	farthestMove        = 100
	linesSaidPerSecond  = 1 // said and told together
	mostLinesSaidAtOnce = 3
	longestText         = 255 // characters
	longestName         = 64
)

var errOverlong = fmt.Errorf("the line is longer than %d bytes", longestLine)

// act carries out a line of a plugin's output. Its error is the reason for refusing, and never repeats the line.
func (p *plugin) act(line []byte) error {
	var request struct{ Action string }
	if json.Unmarshal(line, &request) != nil {
		return errors.New(`the line is not a JSON object with an "action"`)
	}
	switch {
	case request.Action != "move" && request.Action != "say" && request.Action != "tell":
		return errors.New(`the only actions are "move", "say" and "tell"`)
	case p.host.actions == nil:
		return errors.New("a capture can only be watched")
	case p.events.Err() != nil:
		return nil // it has been stopped, or the session is over
	case request.Action == "move":
		return p.move(line)
	case request.Action == "say":
		return p.say(line)
	}
	return p.tell(line)
}

// fits refuses keys that are not known, so that none is silently without effect.
func fits(line []byte, request any) bool {
	decoder := json.NewDecoder(bytes.NewReader(line))
	decoder.DisallowUnknownFields()
	return decoder.Decode(request) == nil
}

func (p *plugin) move(line []byte) error {
	var request struct {
		Action string
		Place  []*float32 // JSON has no infinity, but JavaScript writes null for it
	}
	if !fits(line, &request) || len(request.Place) != 3 || request.Place[0] == nil || request.Place[1] == nil || request.Place[2] == nil {
		return errors.New(`"move" takes only a "place" of three finite numbers`)
	}
	from, to := p.host.ownPlace(), watch.Place{*request.Place[0], *request.Place[1], *request.Place[2]}
	switch {
	case from == nil:
		return errors.New("the character has no place yet")
	case from.Distance(to) > farthestMove:
		return fmt.Errorf("the place is more than %d units from the character", farthestMove)
	case !p.moves.Allow():
		return fmt.Errorf("a plugin may move only %d times a second", movesPerSecond)
	}
	return p.host.actions.Move(*from, to)
}

func (p *plugin) say(line []byte) error {
	var request struct{ Action, Text string }
	if !fits(line, &request) {
		return errors.New(`"say" takes only a "text"`)
	}
	if err := p.maySay(request.Text); err != nil {
		return err
	}
	return p.host.actions.Say(request.Text)
}

func (p *plugin) tell(line []byte) error {
	var request struct{ Action, To, Text string }
	if !fits(line, &request) {
		return errors.New(`"tell" takes only a "to" and a "text"`)
	}
	if err := checkWords(`"to"`, request.To, longestName); err != nil {
		return err
	}
	if err := p.maySay(request.Text); err != nil {
		return err
	}
	return p.host.actions.Tell(request.To, request.Text)
}

func (p *plugin) maySay(text string) error {
	if err := checkWords(`"text"`, text, longestText); err != nil {
		return err
	}
	if !p.speech.Allow() {
		return fmt.Errorf("a plugin may say or tell only %d line a second, and %d at once", linesSaidPerSecond, mostLinesSaidAtOnce)
	}
	return nil
}

func checkWords(key, words string, longest int) error {
	// A server may drop what cannot be seen, and so find a command behind it.
	isUnseen := func(r rune) bool { return !unicode.IsGraphic(r) || r == utf8.RuneError }
	switch {
	case strings.TrimSpace(words) == "":
		return fmt.Errorf("%s is missing or empty", key)
	case utf8.RuneCountInString(words) > longest:
		return fmt.Errorf("%s is longer than %d characters", key, longest)
	case strings.ContainsFunc(words, isUnseen):
		return fmt.Errorf("%s has a control character, or one that cannot be seen", key)
	case game.IsCommand(words):
		return fmt.Errorf("%s starts with @ or /, as a server command does", key)
	}
	return nil
}
