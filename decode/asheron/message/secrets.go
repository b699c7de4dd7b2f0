package message

import (
	"cmp"
	"encoding/binary"
	"regexp"
	"slices"

	"brickshark/decode/wire"
)

// ACE takes these commands as speech.
var withPassword = regexp.MustCompile(`(?i)^\s*[@/]\s*(passwd|accountcreate|set-accountpassword)\b`)

// WithoutPassword cuts a typed command that takes a password down to its name. Any other message comes back as it is.
func WithoutPassword(data []byte) []byte {
	header, command := families[Action].headerSize, passwordCommand(data)
	if command == nil {
		return data
	}
	length := binary.LittleEndian.AppendUint16(nil, uint16(len(command)))
	return slices.Concat(data[:header], length, command, make([]byte, -(2+len(command))&3))
}

// TakesPassword reports whether a message is such a command, with or without its arguments.
func TakesPassword(data []byte) bool { return passwordCommand(data) != nil }

func passwordCommand(data []byte) []byte {
	header := families[Action].headerSize
	if Identify(data) != IDTalk || len(data) < header+2 {
		return nil
	}
	return withPassword.Find(data[header+2:])
}

// hideBody leaves a field tree its header. Where a message is misread, its secret may lie in any field.
func hideBody(root *wire.Field, bits int) {
	header := cmp.Or(root.Child("header"), &wire.Field{Framing: true}) // a pruned tree has none
	root.Children = []*wire.Field{header, {Name: "body", Kind: wire.Secret, Framing: true, Start: header.End, End: bits}}
	root.Note("(hidden, since it holds a secret and does not read)", true)
}
