package pcapimport

import (
	"encoding/binary"
	"net/netip"

	"brickshark/bundle/format"
	"brickshark/decode/asheron/transport"
)

const firstServerPort, lastServerPort = 9000, 10013

// flows learns which UDP flows are the game's, and which end of each is the server. It lasts from pass to pass.
type flows struct {
	states         map[flow]flowState
	recognizedLate bool // some flow was recognized only after packets of it had been passed over
}

type flow struct {
	from, to   netip.AddrPort
	connection uint16 // tells the directions apart where a logger gave both ends one address and port
}

type flowState struct {
	sender            transport.Side
	hasSender, isGame bool
	passedOver        bool
}

func (s flowState) recognized() bool { return s.hasSender && s.isGame }

func newFlows() *flows { return &flows{states: map[flow]flowState{}} }

// sender names the side that sent a datagram, if it is the game's. p is nil if the datagram does not parse.
func (f *flows) sender(d format.Datagram, p *transport.Packet) (sender transport.Side, recognized bool) {
	key := flow{from: d.From, to: d.To}
	if d.From == d.To && p != nil {
		key.connection = p.Connection
	}
	state := f.states[key]
	if state.recognized() {
		return state.sender, true
	}
	usualPort := isServerPort(d.From) || isServerPort(d.To)
	if p == nil && !usualPort {
		return 0, false
	}
	if p != nil {
		verdict := p.PlainVerdict()
		state.isGame = state.isGame || verdict == transport.Valid || usualPort && verdict == transport.Unverifiable
		if !state.hasSender {
			state.sender, state.hasSender = guessSender(d, p)
		}
	}
	if !state.recognized() {
		state.passedOver = true
		f.states[key] = state
		return 0, false
	}
	f.recognize(key, state.sender)
	if d.From != d.To {
		client, server := ends(d, state.sender)
		for _, server := range []netip.AddrPort{server, portAfter(server, 1), portAfter(server, -1)} {
			f.recognize(flow{from: client, to: server}, transport.Client)
			f.recognize(flow{from: server, to: client}, transport.Server)
		}
	}
	return state.sender, true
}

func (f *flows) recognize(key flow, sender transport.Side) {
	if state := f.states[key]; !state.recognized() {
		f.recognizedLate = f.recognizedLate || state.passedOver
		f.states[key] = flowState{sender: sender, hasSender: true, isGame: true}
	}
}

// guessSender goes by what only one side sends, then by the ports, then by what one side usually sends.
func guessSender(d format.Datagram, p *transport.Packet) (sender transport.Side, found bool) {
	const gameEvent, gameAction, createObject, updatePosition = 0xF7B0, 0xF7B1, 0xF745, 0xF748
	switch {
	case p.Flags.Has(transport.LoginRequest | transport.WorldLoginRequest | transport.ConnectResponse):
		return transport.Client, true
	case p.Flags.Has(transport.ConnectRequest | transport.Referral | transport.ServerSwitch):
		return transport.Server, true
	}
	for _, f := range p.Fragments {
		if f.Index != 0 {
			continue
		}
		switch opcode(f.Data) {
		case gameAction:
			return transport.Client, true
		case gameEvent, createObject, updatePosition:
			return transport.Server, true
		}
	}
	fromServer, toServer := isServerPort(d.From), isServerPort(d.To)
	if fromServer == toServer {
		fromServer, toServer = p.Flags.Has(transport.EchoResponse), p.Flags.Has(transport.EchoRequest)
	}
	if fromServer {
		sender = transport.Server
	}
	return sender, fromServer != toServer
}

// opcode is 0, which no message has, for data that is too short.
func opcode(message []byte) uint32 {
	if len(message) < 4 {
		return 0
	}
	return binary.LittleEndian.Uint32(message)
}

func isServerPort(end netip.AddrPort) bool {
	return end.Port() >= firstServerPort && end.Port() <= lastServerPort
}

func portAfter(end netip.AddrPort, step int) netip.AddrPort {
	return netip.AddrPortFrom(end.Addr(), end.Port()+uint16(step))
}

func ends(d format.Datagram, sender transport.Side) (client, server netip.AddrPort) {
	if sender == transport.Client {
		return d.From, d.To
	}
	return d.To, d.From
}
