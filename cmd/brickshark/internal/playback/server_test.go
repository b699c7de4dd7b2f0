package playback

import (
	"bytes"
	"context"
	"io"
	"net"
	"strings"
	"testing"
	"time"

	st "brickshark/bundle/minecraft/sessiontest"
	"brickshark/decode/fixtures"
	"brickshark/decode/minecraft/packet"
	"brickshark/decode/minecraft/stream"
	"brickshark/decode/wire"
)

type testServer struct {
	*Server
	t       *testing.T
	address string
	log     chan string
	stop    func()
}

func newTestServer(t *testing.T, patience time.Duration) *testServer {
	script := st.NewScript()
	script.Join("Ann", 1)
	s := &testServer{t: t, log: make(chan string, 4*mostConnections)}
	s.Server = &Server{Recording: recordingOf(script.Bundle()), Patience: patience, Log: func(line string) { s.log <- line }}
	listener := fixtures.Must(new(net.ListenConfig).Listen(t.Context(), "tcp", "127.0.0.1:0"))
	ctx, stop := context.WithCancel(t.Context())
	s.address, s.stop = listener.Addr().String(), stop
	served := make(chan error)
	go func() { served <- s.Serve(ctx, listener) }()
	t.Cleanup(func() { fixtures.Must(0, <-served) })
	return s
}

func frames(bodies ...wire.Layout) (all []byte) {
	for _, body := range bodies {
		all = stream.AppendFrame(all, fixtures.Must(packet.Marshal(body)), -1)
	}
	return all
}

var logIn = frames(st.Handshake(packet.Login), &packet.LoginStart{Username: wire.NewText("Eve")})

func (s *testServer) dial(data []byte) net.Conn {
	socket := fixtures.Must(new(net.Dialer).DialContext(s.t.Context(), "tcp", s.address))
	s.t.Cleanup(func() { socket.Close() })
	fixtures.Must(0, socket.SetDeadline(time.Now().Add(fixtures.Patience)))
	fixtures.Must(socket.Write(data))
	return socket
}

// answer is all that the server says before it closes the connection.
func answer(socket net.Conn) string {
	defer socket.Close()
	return string(fixtures.Must(io.ReadAll(socket)))
}

func TestTheServerListIsAnswered(t *testing.T) {
	s := newTestServer(t, 0)
	newer := &packet.SetProtocol{ProtocolVersion: 340, NextState: int32(packet.Status)}
	got := answer(s.dial(frames(newer, &packet.StatusPingStart{}, &packet.StatusClientPing{Time: 77})))
	if !strings.Contains(got, `"protocol":47`) || !strings.HasSuffix(got, string(frames(&packet.StatusPing{Time: 77}))) {
		t.Errorf("%q", got)
	}
}

func TestAnotherVersionIsNamed(t *testing.T) {
	newer := &packet.SetProtocol{ProtocolVersion: 340, NextState: int32(packet.Login)}
	got := answer(newTestServer(t, 0).dial(frames(newer, &packet.LoginStart{})))
	if !strings.Contains(got, "This recording needs Minecraft 1.8 to 1.8.9, and your game speaks protocol 340 (Minecraft 1.12.2).") {
		t.Errorf("%q", got)
	}
}

func TestJunkEndsOnlyItsConnection(t *testing.T) {
	s := newTestServer(t, 0)
	for _, junk := range []string{"\x00", "\x03abc", "\xff\xff\x7f", strings.Repeat("\xff", 20), string(frames(st.Handshake(7)))} {
		if got := answer(s.dial([]byte(junk))); got != "" {
			t.Errorf("%q is answered with %q", junk, got)
		}
	}
	for junk, want := range map[string]string{"\x01\x7f": "that Minecraft 1.8 does not have", "\x02\x04\x00": "does not have", "\xff\xff\x03": "more than 33 KiB"} {
		if got := answer(s.dial(append(bytes.Clone(logIn), junk...))); !strings.Contains(got, want) {
			t.Errorf("%q is answered with %q", junk, got)
		}
	}
}

func TestConnectionsAreBounded(t *testing.T) {
	s := newTestServer(t, time.Hour)
	for range mostConnections {
		s.dial(nil)
	}
	if got := answer(s.dial(nil)); got != "" {
		t.Errorf("%q", got)
	}
}

func TestSpectatorsAreBoundedAndToldOfTheEnd(t *testing.T) {
	s := newTestServer(t, 0)
	var sockets []net.Conn
	for range mostSpectators {
		sockets = append(sockets, s.dial(logIn))
		<-s.log
	}
	if got := answer(s.dial(logIn)); !strings.Contains(got, "already has 16 spectators") {
		t.Errorf("%q", got)
	}
	s.stop()
	if got := answer(sockets[0]); !strings.Contains(got, "Brickshark was stopped.") {
		t.Errorf("%q", got)
	}
}

func TestAStalledClientIsDropped(t *testing.T) {
	s := newTestServer(t, 200*time.Millisecond)
	if got := answer(s.dial(logIn[:3])); got != "" {
		t.Errorf("%q", got)
	}
	// A pipe holds nothing that is not read.
	near, far := net.Pipe()
	defer far.Close()
	c := newConnection(near, time.Millisecond)
	c.send(&packet.KeepAlive{})
	if err := c.flush(); err == nil || err.Error() != "the client read nothing for too long" {
		t.Error(err)
	}
	if _, err := c.receive(packet.Play); err == nil || err.Error() != "the client sent nothing for too long" {
		t.Error(err)
	}
}
