package link

import (
	"fmt"
	"strings"
	"unicode"

	"brickshark/decode/asheron/message"
	"brickshark/decode/wire"
)

// The reasons of a CHARACTER_ERROR that ACE gives.
const (
	ReasonAccountInUse     = 0x01
	ReasonServerDown       = 0x04
	ReasonAccountInvalid   = 0x09
	ReasonNoSuchAccount    = 0x0A
	ReasonCharacterInWorld = 0x0D
	ReasonNotYourCharacter = 0x0F
	ReasonServerFull       = 0x15
)

var reasons = map[uint32]string{
	ReasonAccountInUse:     "the account is logged in twice; try again in a few seconds",
	ReasonServerDown:       "the server is shutting down, or could not finish the handshake",
	ReasonAccountInvalid:   "the server does not accept the account's name",
	ReasonNoSuchAccount:    "the server has no such account",
	ReasonCharacterInWorld: "the character is still in the world; try again in a few seconds",
	ReasonNotYourCharacter: "the account has no such character",
	ReasonServerFull:       "the server is full, or closed to players",
}

// Refusal is a message with which a server turns a client away.
type Refusal struct {
	ID     message.ID // IDCharacterError, IDAccountBoot or IDAccountBanned
	Reason uint32     // of IDCharacterError
	Text   string     // of IDAccountBoot, on one line; ACE's starts with "because"
}

// RefusalIn is the refusal that a server's message is, or nil.
func RefusalIn(data []byte) *Refusal {
	refusal := &Refusal{ID: message.Identify(data)}
	switch refusal.ID {
	case message.IDCharacterError:
		if len(data) >= 8 {
			refusal.Reason = le.Uint32(data[4:])
		}
	case message.IDAccountBoot:
		if len(data) >= 6 {
			text := wire.Latin1(string(data[6:min(len(data), 6+int(le.Uint16(data[4:])))]))
			refusal.Text = strings.Join(strings.FieldsFunc(text, isBlank), " ")
		}
	case message.IDAccountBanned:
	default:
		return nil
	}
	return refusal
}

func isBlank(r rune) bool { return r == ' ' || !unicode.IsPrint(r) }

func (r *Refusal) Error() string {
	switch {
	case r.ID == message.IDAccountBanned:
		return "the account is banned from the server"
	case r.ID == message.IDAccountBoot:
		return strings.TrimSpace("the server turned the account away " + r.Text)
	case reasons[r.Reason] != "":
		return reasons[r.Reason]
	}
	return fmt.Sprintf("the server refused, with character error %d", r.Reason)
}
