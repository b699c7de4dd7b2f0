package pcaptest

import (
	"encoding/binary"
	"net/netip"
	"slices"

	"brickshark/decode/asheron/transport"
)

var le = binary.LittleEndian

// Session frames what one client and one server say. Without Login, it is a capture begun in mid-session.
type Session struct {
	Client, Server netip.AddrPort // the server also uses the port after its own
	Starts         [2]uint32      // of the keystreams, by transport.Side

	capture *Capture
	senders [2]sender
}

type sender struct {
	packet, message uint32 // the latest sequences
	keystream       *transport.Keystream
}

// Session adds a client, on a port of its own, of the server at 192.0.2.1:9000. Set its fields before it sends.
func (c *Capture) Session() *Session {
	c.sessions++
	return &Session{
		Client:  netip.AddrPortFrom(netip.MustParseAddr("198.51.100.7"), 50000+c.sessions),
		Server:  netip.MustParseAddrPort("192.0.2.1:9000"),
		Starts:  [2]uint32{0xC11E0000 + uint32(c.sessions), 0x5E4F0000 + uint32(c.sessions)},
		capture: c,
		senders: [2]sender{{packet: 1}, {packet: 1}},
	}
}

// Login sends the handshake: LoginRequest, ConnectRequest and ConnectResponse.
func (s *Session) Login(account, password string) {
	const serverTime, clientID, padding = 0, 1, 0
	cookie := Words(0xC00C1E, uint32(s.capture.sessions))
	s.Control(transport.Client, transport.LoginRequest, LoginRequest(account, password, uint32(s.capture.Now.Unix())))
	s.Control(transport.Server, transport.ConnectRequest, slices.Concat(
		le.AppendUint64(nil, serverTime), cookie, Words(clientID, s.Starts[transport.Server], s.Starts[transport.Client], padding)))
	s.Control(transport.Client, transport.ConnectResponse, cookie)
}

// LoginRequest is the section with which a client logs in by password.
func LoginRequest(account, password string, timestamp uint32) []byte {
	const byPassword, noFlags = 2, 0
	secret := append([]byte{byte(len(password))}, password...)
	rest := slices.Concat(Words(byPassword, noFlags, timestamp), Text(account), Text(""), Words(uint32(len(secret))), secret)
	return slices.Concat(Text("1802"), Words(uint32(len(rest))), rest)
}

// Disconnect ends the session from the client's side.
func (s *Session) Disconnect() { s.Control(transport.Client, transport.Disconnect, nil) }

// Control sends one optional section in a packet of its own, with a plain checksum.
func (s *Session) Control(from transport.Side, flag transport.Flags, section []byte) {
	p := transport.Packet{Flags: flag, Optional: section}
	if !flag.Has(transport.LoginRequest | transport.WorldLoginRequest | transport.ConnectRequest | transport.ConnectResponse) {
		p.Sequence = s.senders[from].packet
	}
	s.emit(from, &p, 0)
}

// FromClient sends messages, each from its opcode on, to the server.
func (s *Session) FromClient(messages ...[]byte) { s.Send(transport.Client, messages...) }

// FromServer sends messages, each from its opcode on, to the client.
func (s *Session) FromServer(messages ...[]byte) { s.Send(transport.Server, messages...) }

// Send cuts messages into fragments and packs those into packets with encrypted checksums.
func (s *Session) Send(from transport.Side, messages ...[]byte) {
	const fragmentHeader, packetRoom = 16, 464
	var fragments []transport.Fragment
	used := 0
	for _, message := range messages {
		s.senders[from].message++
		for _, f := range Fragments(s.senders[from].message, message) {
			if used+fragmentHeader+len(f.Data) > packetRoom {
				s.sendFragments(from, fragments)
				fragments, used = nil, 0
			}
			fragments, used = append(fragments, f), used+fragmentHeader+len(f.Data)
		}
	}
	if fragments != nil {
		s.sendFragments(from, fragments)
	}
}

// Fragments cuts up one message.
func Fragments(sequence uint32, message []byte) []transport.Fragment {
	const id, queue = 0x80000000, 9
	fragments := make([]transport.Fragment, max(1, (len(message)+transport.MaxFragmentData-1)/transport.MaxFragmentData))
	for i := range fragments {
		rest := message[i*transport.MaxFragmentData:]
		fragments[i] = transport.Fragment{
			Sequence: sequence, ID: id, Count: uint16(len(fragments)), Index: uint16(i), Queue: queue,
			Data: rest[:min(len(rest), transport.MaxFragmentData)],
		}
	}
	return fragments
}

func (s *Session) sendFragments(from transport.Side, fragments []transport.Fragment) {
	sender := &s.senders[from]
	if sender.keystream == nil {
		sender.keystream = transport.NewKeystream(s.Starts[from])
	}
	sender.packet++
	flags := transport.EncryptedChecksum | transport.BlobFragments
	s.emit(from, &transport.Packet{Sequence: sender.packet, Flags: flags, Fragments: fragments}, sender.keystream.Next())
}

func (s *Session) emit(from transport.Side, p *transport.Packet, word uint32) {
	p.Connection, p.Iteration = 1+uint16(from), 1
	p.Seal(word)
	server := s.Server
	if p.Flags.Has(transport.ConnectResponse) || from == transport.Server && !p.Flags.Has(transport.ConnectRequest) {
		server = netip.AddrPortFrom(server.Addr(), server.Port()+1)
	}
	if from == transport.Client {
		s.capture.Add(s.Client, server, p.Append(nil))
	} else {
		s.capture.Add(server, s.Client, p.Append(nil))
	}
}

// Resent is the datagram as its sender would retransmit it.
func (d Datagram) Resent() Datagram {
	var p transport.Packet
	check(p.Parse(d.Payload))
	word := p.Word()
	p.Flags |= transport.Retransmission
	p.Seal(word)
	d.Payload = p.Append(nil)
	return d
}

// Words is little-endian numbers.
func Words(values ...uint32) (b []byte) {
	for _, value := range values {
		b = le.AppendUint32(b, value)
	}
	return b
}

// Text is a counted and padded string.
func Text(value string) []byte {
	b := append(le.AppendUint16(nil, uint16(len(value))), value...)
	return append(b, make([]byte, -len(b)&3)...)
}
