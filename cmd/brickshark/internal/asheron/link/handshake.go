package link

import (
	"bytes"
	"cmp"
	"fmt"
	"time"
	"unicode/utf16"
	"unicode/utf8"

	"brickshark/decode/asheron/transport"
)

// The handshake is a LoginRequest to the login port, a ConnectRequest back, and a ConnectResponse to the next port,
// from which the server sends ever after. ACE repeats none of it, and so:
//
//   - It sends its ConnectRequest before it has checked the password, and ignores a response until it has.
//     Responses are therefore repeated quickly, which does no harm.
//   - A second LoginRequest ends a session that awaits its response, and only a third starts another.
//     One that comes during the password check is answered with ReasonServerDown. Logins are repeated slowly.
//   - Once it has a response it ignores logins, and its next acknowledgement shows that we are in.
const (
	responsesPerRetry = 4
	retriesPerLogin   = 3
	maxServerDown     = 3 // logins that get that answer, before it is believed
)

const (
	maxAccount  = 50
	maxPassword = 255
)

type handshake struct {
	login        []byte // the section
	offer        []byte // the latest ConnectRequest
	nextLogin    time.Time
	nextResponse time.Time
	logins       int
	serverDown   *Refusal
	downAt       map[int]bool // the logins that got it
}

// loginSection is a LoginRequest by password.
func loginSection(options *Options) ([]byte, error) {
	const byPassword = 2
	switch {
	case options.Account == "" || units(options.Account) > maxAccount || !utf8.ValidString(options.Account):
		return nil, fmt.Errorf("an account's name must be text of 1 to %d characters", maxAccount)
	case options.Password == "" || units(options.Password) > maxPassword || !utf8.ValidString(options.Password):
		return nil, fmt.Errorf("a password must be text of 1 to %d characters", maxPassword)
	}
	rest := le.AppendUint32(le.AppendUint32(nil, byPassword), 0)
	rest = le.AppendUint32(rest, uint32(time.Now().Unix()))
	rest = appendText(appendText(rest, options.Account), "") // the second is whom an admin logs in as
	rest = le.AppendUint32(rest, uint32(1+units(options.Password)))
	rest = append(append(rest, byte(units(options.Password))), options.Password...)
	section := appendText(nil, cmp.Or(options.Version, Version))
	return append(le.AppendUint32(section, uint32(len(rest))), rest...), nil
}

// appendText writes text as ACE reads it: in UTF-8, but counted and padded by its length in UTF-16.
func appendText(b []byte, text string) []byte {
	b = append(le.AppendUint16(b, uint16(units(text))), text...)
	return append(b, make([]byte, -(2+units(text))&3)...)
}

func units(text string) int { return len(utf16.Encode([]rune(text))) }

func (c *Conn) tickHandshake(now time.Time) {
	h := c.handshake
	switch {
	case now.Sub(c.started) > c.timing.Login:
		c.end(c.whyNotConnected())
	case !now.Before(h.nextLogin):
		h.nextLogin = now.Add(retriesPerLogin * c.timing.Retry)
		h.logins++
		c.sendLogin()
	case h.offer != nil && !now.Before(h.nextResponse):
		c.sendResponse(now)
	}
}

func (c *Conn) whyNotConnected() error {
	switch h := c.handshake; {
	case h.serverDown != nil:
		return h.serverDown
	case h.offer != nil:
		return fmt.Errorf("%w on UDP port %d within %v, though it did on port %d",
			ErrNoAnswer, c.secondPort.Port(), c.timing.Login, c.loginPort.Port())
	}
	return fmt.Errorf("%w at %v within %v", ErrNoAnswer, c.loginPort, c.timing.Login)
}

func (c *Conn) sendLogin() {
	login := Sent{Packet: transport.Packet{Flags: transport.LoginRequest, Optional: bytes.Clone(c.handshake.login)}}
	datagram := login.Datagram()
	transport.Redact(transport.LoginRequest, login.Flags, login.Optional)
	c.tap(Datagram{transport.Client, c.loginPort.Port(), login.Datagram()}) // sealed anew, or the sum would tell
	if err := c.writeUntapped(datagram, c.loginPort); err != nil {
		c.end(fmt.Errorf("sending the login: %w", err))
	}
}

func (c *Conn) sendResponse(now time.Time) {
	c.handshake.nextResponse = now.Add(c.timing.Retry / responsesPerRetry)
	response := Sent{Packet: transport.Packet{
		Flags: transport.ConnectResponse, Connection: c.sender.client, Optional: c.handshake.offer[8:16],
	}}
	c.write(response.Datagram(), c.secondPort)
}

// handleHandshake reports whether the packet is the first of the connection itself.
func (c *Conn) handleHandshake(p *transport.Packet, fromLoginPort bool, now time.Time) (connected bool) {
	h := c.handshake
	if p.Flags.Has(transport.ConnectRequest) {
		if offer := Section(p, transport.ConnectRequest); p.PlainVerdict() == transport.Valid && !bytes.Equal(offer, h.offer) {
			c.acceptOffer(offer, p.Iteration, now)
		}
		return false
	}
	// A refusal's checksum is not checked: for a wrong version, ACE never sends the keys.
	if fromLoginPort && len(p.Fragments) > 0 && p.Fragments[0].Count == 1 {
		if refusal := RefusalIn(p.Fragments[0].Data); refusal != nil {
			c.handleRefusal(refusal)
			return false
		}
	}
	return h.offer != nil && c.receiver.verifies(p) && (!fromLoginPort || p.Flags.Has(transport.EncryptedChecksum))
}

// acceptOffer takes f64 server time, u64 cookie, u32 client ID, and the start values of the server's keystream and ours.
func (c *Conn) acceptOffer(offer []byte, iteration uint16, now time.Time) {
	c.handshake.offer, c.handshake.nextLogin = offer, now.Add(retriesPerLogin*c.timing.Retry)
	c.receiver = newReceiver(le.Uint32(offer[20:]))
	c.sender = newSender(uint16(le.Uint32(offer[16:])), iteration, le.Uint32(offer[24:]))
	c.syncTime(offer, now)
	c.sendResponse(now)
}

func (c *Conn) handleRefusal(refusal *Refusal) {
	h := c.handshake
	if refusal.Reason == ReasonServerDown {
		h.serverDown, h.offer, h.downAt[h.logins] = refusal, nil, true
	}
	if refusal.Reason != ReasonServerDown || len(h.downAt) == maxServerDown {
		c.end(refusal)
	}
}
