package standin

import (
	"net"
	"slices"
	"strings"
	"testing"
	"time"

	"brickshark/bundle/asheron/pcapimport/pcaptest"
	"brickshark/cmd/brickshark/internal/asheron/link"
	"brickshark/decode/asheron/message"
	"brickshark/decode/asheron/transport"
	"brickshark/decode/fixtures"
)

func awaitViolation(t *testing.T, server *Server, want string) {
	t.Helper()
	fixtures.Await(t, "a violation", func() bool { return len(server.Violations()) > 0 })
	if got := server.Violations()[0]; !strings.Contains(string(got), want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

// rawClient has logged in, and then sends whatever packets a test makes.
type rawClient struct {
	socket net.PacketConn
	server *Server
	words  []uint32
}

func newRawClient(t *testing.T, server *Server) *rawClient {
	c := &rawClient{socket: fixtures.Must(net.ListenPacket("udp4", "127.0.0.1:0")), server: server}
	t.Cleanup(func() { _ = c.socket.Close() })
	_ = c.socket.SetDeadline(time.Now().Add(fixtures.Patience))
	c.write(0, transport.Packet{Flags: transport.LoginRequest, Optional: pcaptest.LoginRequest(Marlow.Name, Marlow.Password, 1)}, 0)
	offer := c.await(transport.ConnectRequest).Optional
	keystream := transport.NewKeystream(le.Uint32(offer[24:]))
	for range 2 * link.LookAhead {
		c.words = append(c.words, keystream.Next())
	}
	fixtures.Await(t, "the handshake", func() bool {
		c.write(1, transport.Packet{Flags: transport.ConnectResponse, Optional: offer[8:16]}, 0)
		server.mutex.Lock()
		defer server.mutex.Unlock()
		return server.sessions[0].state == choosingCharacter
	})
	return c
}

func (c *rawClient) write(port int, p transport.Packet, word uint32) {
	to := net.UDPAddrFromAddrPort(c.server.Addr())
	to.Port += port
	fixtures.Must(c.socket.WriteTo((&link.Sent{Packet: p, Key: word}).Datagram(), to))
}

func (c *rawClient) await(flag transport.Flags) (p transport.Packet) {
	for !p.Flags.Has(flag) {
		buffer := make([]byte, 1024)
		size, _, err := c.socket.ReadFrom(buffer)
		_ = p.Parse(buffer[:fixtures.Must(size, err)])
	}
	return p
}

func (c *rawClient) keyed(sequence uint32, word int, flags transport.Flags, sections []byte) {
	c.write(0, transport.Packet{Sequence: sequence, Flags: flags | transport.EncryptedChecksum, Optional: sections}, c.words[word])
}

func (c *rawClient) echo(sequence uint32, word int) {
	c.keyed(sequence, word, transport.EchoRequest, words(0))
}

func TestBadPacketsAreNoted(t *testing.T) {
	for want, misbehave := range map[string]func(*rawClient){
		"packet 2 has a bad checksum": func(c *rawClient) { c.echo(2, link.LookAhead+1) },
		"packet 1 has a bad checksum": func(c *rawClient) { c.write(0, transport.Packet{Sequence: 1}, 1) },
		"sequence 2 was used twice":   func(c *rawClient) { c.echo(2, 0); c.echo(2, 0); c.echo(2, 1) },
		"too far ahead":               func(c *rawClient) { c.echo(link.LookAhead+4, 0) },
		"lost for good": func(c *rawClient) {
			c.write(0, transport.Packet{Sequence: 3, Flags: transport.AckSequence, Optional: words(1)}, 0)
			c.echo(3, 1)
		},
		"has a keyed checksum":    func(c *rawClient) { c.keyed(2, 0, transport.RequestRetransmit, words(1, 2)) },
		"acknowledged before":     func(c *rawClient) { c.keyed(2, 0, transport.AckSequence, words(9999)) },
		"came to the second port": func(c *rawClient) { c.write(1, transport.Packet{Flags: transport.Disconnect}, 0) },
		"is not its session's":    func(c *rawClient) { c.write(0, transport.Packet{Flags: transport.EncryptedChecksum, Connection: 5}, 0) },
		"does not fit the server's": func(c *rawClient) {
			c.write(0, transport.Packet{Flags: transport.LoginRequest, Optional: make([]byte, 1005)}, 0)
		},
	} {
		t.Run(want, func(t *testing.T) {
			t.Parallel()
			server := Start(t, Options{ExpectViolations: true})
			misbehave(newRawClient(t, server))
			awaitViolation(t, server, want)
		})
	}
}

func TestServerAsksOnlyTwoPacketsLater(t *testing.T) {
	c := newRawClient(t, Start(t, Options{Timing: Timing{Request: time.Hour}}))
	c.echo(3, 1)
	c.echo(5, 3)
	if asked := link.ListedSequences(c.await(transport.RequestRetransmit).Optional); !slices.Equal(asked, []uint32{2, 4}) {
		t.Errorf("the first request is for %v", asked)
	}
}

func TestBadMessagesAreNoted(t *testing.T) {
	far, astray := At(84, 108), At(84, 108)
	far.Cell += 2 << 24
	astray.Cell++
	for want, misbehave := range map[string]func(*visitor){
		"TALK came at the character list": func(v *visitor) { v.send(action(message.IDTalk), pcaptest.Text("hi")) },
		"DDD_END came in the world":       func(v *visitor) { v.enter(Marlow).send(words(uint32(message.IDDDDEnd))) },
		"does not fit its layout":         func(v *visitor) { v.enter(Marlow).send(action(message.IDTell), pcaptest.Text("hi")) },
		"is not ASCII":                    func(v *visitor) { v.enter(Marlow).send(action(message.IDTalk), pcaptest.Text("caf\xe9")) },
		"in one step":                     func(v *visitor) { v.enter(Marlow).move(far) },
		"is not in cell":                  func(v *visitor) { v.enter(Marlow).move(astray) },
		"before LOGIN_COMPLETE": func(v *visitor) {
			v.send(words(uint32(message.IDEnterWorld), Marlow.Characters[0].ID), pcaptest.Text(Marlow.Name))
			v.move(At(85, 108))
		},
	} {
		t.Run(want, func(t *testing.T) {
			t.Parallel()
			server := Start(t, Options{ExpectViolations: true})
			misbehave(dial(t, server, Login(Marlow)))
			awaitViolation(t, server, want)
		})
	}
}

func TestFastClockIsCaught(t *testing.T) {
	for pace, want := range map[float32]bool{1: false, 1.5: true} {
		var e echoes
		caught := false
		for second := 1; second < 60; second += 2 {
			caught = e.drift(pace*float32(second), time.Unix(int64(second), 0)) || caught
		}
		if caught != want {
			t.Errorf("at pace %v, caught is %v", pace, caught)
		}
	}
}

func TestDataFilesAreCompared(t *testing.T) {
	for iterations, want := range map[uint32]message.ID{
		PortalIteration - 1: message.IDAccountBoot, PortalIteration: message.IDDDDEnd, PortalIteration + 1: message.IDAccountBoot,
	} {
		v := dial(t, Start(t, Options{}), Login(Marlow))
		v.send(words(uint32(message.IDDDDInterrogationResponse), 1, 1, 0, 1, iterations, -iterations, 1, 0, 0))
		v.await(want)
	}
}

func TestAnothersCharacterIsRefused(t *testing.T) {
	v := dial(t, Start(t, Options{}), Login(Marlow))
	v.send(words(uint32(message.IDEnterWorld), Isolde.Characters[0].ID), pcaptest.Text(Marlow.Name))
	if refusal := link.RefusalIn(v.await(message.IDCharacterError)); refusal.Reason != link.ReasonNotYourCharacter {
		t.Errorf("got %v", refusal)
	}
}
