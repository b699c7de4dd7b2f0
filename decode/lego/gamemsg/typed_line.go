package gamemsg

import (
	"regexp"

	"brickshark/decode/wire"
)

var passwordCommand = regexp.MustCompile(`(?i)^\s*/(createprivate|join)\s`)

// HoldsPassword reports whether a typed line is one of the commands that make and enter a private world.
func HoldsPassword(line string) bool { return passwordCommand.MatchString(line) }

// TypedLine is text from the chat box. It has the given kind, unless it holds a password and so is a secret.
func TypedLine(c *wire.Codec, name string, line *wire.Text, form wire.Form, kind wire.Kind) {
	if c.Editing() && HoldsPassword(line.Value) {
		kind = wire.Secret
	}
	c.Text(name, line, form, kind)
	if c.Describing() && HoldsPassword(line.Value) {
		field := c.Last()
		field.Kind, field.Framing, field.Value = wire.Secret, true, nil
		c.Show("(a command with a password)", true)
	}
}
