package session

import (
	"bytes"
	"slices"
	"strings"

	"brickshark/decode/minecraft/chat"
	"brickshark/decode/minecraft/packet"
	"brickshark/decode/minecraft/stream"
	"brickshark/decode/wire"
)

// Removed stands where a password may have been.
const Removed = "[removed]"

// A server in offline mode asks for passwords in chat. These are the commands that its plugins take them by. The short
// ones count only at the start of a word, so that "w/l ratio" stays.
var (
	passwordCommands = []string{
		"login", "register", "unregister", "changepassword", "changepass", "changepw", "password", "passwd", "setpassword",
		"authme", "totp", "2fa",
	}
	shortPasswordCommands = []string{"l", "log", "reg", "unreg", "cp", "pass", "pw", "auth", "email"}
)

// secrets removes from one connection's packets what no file may hold.
type secrets struct {
	unanswered int // requests to complete a line
	toHide     int // of their answers, up to the last that may complete a password
}

// remove gives a packet's payload without secrets. It fails for one that may hold a secret and does not read exactly.
func (s *secrets) remove(decoder *packet.Decoder, p stream.Packet) (payload []byte, isSafe bool) {
	if !mayHoldSecret(p) {
		return p.Data, true
	}
	decoded, status := decoder.DecodePayload(p.State, p.Direction, p.Data)
	changed := s.edit(decoded.Body)
	_, isUnknown := decoded.Body.(*packet.ClientErplUnknown) // it may be chat, under a class that we have wrong
	if (status != wire.Exact || isUnknown) && (changed || passwordAt(string(p.Data), true) >= 0) {
		return nil, false
	}
	if !changed {
		return p.Data, true
	}
	payload, err := packet.Marshal(decoded.Body)
	return payload, err == nil
}

var (
	completions = []packet.Type{typeOf(&packet.ClientTabComplete{}), typeOf(&packet.TabComplete{})}
	lines       = []packet.Type{typeOf(&packet.ClientChat{}), typeOf(&packet.Chat{}), typeOf(&packet.KickDisconnect{})}
)

func typeOf(body wire.Layout) packet.Type {
	packetType, _ := packet.TypeOf(body)
	return packetType
}

// mayHoldSecret spares the bulk of the traffic from being decoded.
func mayHoldSecret(p stream.Packet) bool {
	if p.State != packet.Play || len(p.Data) == 0 || p.Data[0] >= 0x80 { // a small ID can be written in several bytes
		return p.Direction == wire.ToServer
	}
	packetType := packet.Type{State: p.State, Direction: p.Direction, ID: int32(p.Data[0])}
	return slices.Contains(completions, packetType) || slices.Contains(lines, packetType) && bytes.IndexByte(p.Data, '/') >= 0
}

func (s *secrets) edit(body wire.Layout) (changed bool) {
	switch body := body.(type) {
	case *packet.SetProtocol:
		return replace(&body.ServerHost, withoutForwarding)
	case *packet.LoginClientEncryptionBegin:
		body.SharedSecret, body.VerifyToken = make([]byte, len(body.SharedSecret)), make([]byte, len(body.VerifyToken))
		return true
	case *packet.ClientChat:
		return replace(&body.Message, withoutPassword)
	case *packet.ClientTabComplete:
		s.unanswered++
		if passwordAt(body.Text.Value, false) >= 0 {
			s.toHide = s.unanswered
		}
		return replace(&body.Text, withoutPassword)
	case *packet.TabComplete:
		changed = s.toHide > 0
		s.unanswered, s.toHide = max(s.unanswered-1, 0), max(s.toHide-1, 0)
		if changed {
			body.Matches = slices.Repeat([]wire.Text{wire.NewText(Removed)}, min(len(body.Matches), 1))
		}
		return changed
	case *packet.Chat:
		return replace(&body.Message, withoutQuotedPasswords)
	case *packet.KickDisconnect:
		return replace(&body.Reason, withoutQuotedPasswords)
	}
	return false
}

func replace(text *wire.Text, without func(string) string) (changed bool) {
	before := text.Value
	if after := without(before); after != before {
		*text = wire.NewText(after)
	}
	return text.Value != before
}

// withoutForwarding drops what a proxy in front adds to the host: the player's address, UUID and skin, and perhaps a
// token that the server trusts. BungeeCord puts a zero byte before it, and others three slashes. Forge's mark stays.
func withoutForwarding(host string) string {
	name, added, _ := strings.Cut(host, "\x00")
	name, _, _ = strings.Cut(name, "///")
	if name == host || added == "FML\x00" && len(name)+1+len(added) == len(host) {
		return host
	}
	return name + "\x00" + Removed
}

// passwordAt is where the arguments of the first command that takes a password start, or -1. A slip of the finger can put
// one in mid-line, as in "t/login". With anywhere, the short commands count there too.
func passwordAt(line string, anywhere bool) int {
	const longest = 64 // with a plugin's name in front, as in "/authme:login"
	for slash := range len(line) {
		if line[slash] != '/' {
			continue
		}
		word, _, hasArguments := strings.Cut(line[slash+1:min(slash+longest, len(line))], " ")
		if !hasArguments {
			continue
		}
		name := strings.ToLower(word[strings.LastIndexByte(word, ':')+1:])
		if slices.Contains(passwordCommands, name) || slices.Contains(shortPasswordCommands, name) && (anywhere || !endsInWord(line[:slash])) {
			return slash + len("/ ") + len(word)
		}
	}
	return -1
}

func endsInWord(text string) bool {
	if len(text) == 0 || strings.HasSuffix(text[:len(text)-1], "§") { // a colour
		return false
	}
	last := text[len(text)-1]
	return 'a' <= last|0x20 && last|0x20 <= 'z' || '0' <= last && last <= '9'
}

func withoutPassword(line string) string {
	if at := passwordAt(line, false); at >= 0 && at < len(line) {
		return line[:at] + Removed
	}
	return line
}

// withoutQuotedPasswords is for a server that repeats a command, to its sender or to its staff. It works on the JSON
// itself, so that all else stays as it was sent.
func withoutQuotedPasswords(document string) string {
	var out strings.Builder
	for rest := document; ; {
		at := quotedPasswordAt(rest)
		if at < 0 {
			out.WriteString(rest)
			break
		}
		out.WriteString(rest[:at])
		rest = rest[at:]
		if rest[0] != '"' {
			out.WriteString(Removed)
			rest = rest[endOfString(rest):]
		}
	}
	// The command and its arguments may be spread over components.
	plain := chat.Plain(out.String())
	if at := quotedPasswordAt(plain); at >= 0 && plain[at:] != Removed {
		return chat.Of(plain[:at] + Removed)
	}
	return out.String()
}

// quotedPasswordAt is passwordAt that passes over prompts.
func quotedPasswordAt(line string) int {
	for from := 0; ; {
		at := passwordAt(line[from:], false)
		if at < 0 {
			return -1
		}
		from += at
		if !isPrompt(line[from:]) {
			return from
		}
	}
}

// endOfString is where the JSON string that text is inside of ends.
func endOfString(text string) (at int) {
	for ; at < len(text) && text[at] != '"'; at++ {
		if text[at] == '\\' {
			at++
		}
	}
	return min(at, len(text))
}

// isPrompt reports whether a command's arguments only say what to type, as in "/login <password>".
func isPrompt(arguments string) bool {
	const enough = 32
	start := strings.TrimSpace(chat.WithoutFormatting(arguments[:min(enough, len(arguments))]))
	return arguments == "" || strings.HasPrefix(start, "<") || strings.HasPrefix(start, `\u003c`)
}
