package lego

import (
	"bytes"
	"log/slog"
	"net"
	"net/netip"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"brickshark/bundle/bundletest"
	"brickshark/cmd/brickshark/internal/recorder"
	"brickshark/cmd/brickshark/internal/transport"
	"brickshark/decode/fixtures"
	"brickshark/decode/lego/packet"
	"brickshark/decode/wire"
	"brickshark/viewer/index/indextest"
)

func TestOnlyAnAcceptedLoginOpensARelay(t *testing.T) {
	t.Parallel()
	var log lockedBuffer
	p := fixtures.Must(Start(recorder.Config{Upstream: echoServer(t), Listen: loopback, Log: slog.New(slog.NewTextHandler(&log, nil))}, Config{}))
	defer p.Close()
	conn := fixtures.Must(transport.Dial(t.Context(), p.Addr(), transport.Config{}))
	answer := bundletest.Run("first-login")[3].Data // stock's to a wrong password, which the server here echoes
	if decoded, _ := new(packet.Decoder).Decode(answer, wire.ToClient); decoded.Body.(*packet.LoginResponse).WorldPort != 2001 {
		t.Fatalf("the refusal is %+v", decoded.Body)
	}
	for _, code := range []uint8{packet.LoginWrongPassword, packet.LoginInvalidUser, packet.LoginFailed, 2, 200, packet.LoginSuccess} {
		answer[8] = code
		fixtures.Must(0, conn.Send(transport.Ordered(answer, 0)))
		unchanged, accepted := bytes.Equal(receive(t, conn).Data, answer), code == packet.LoginSuccess
		if unchanged == accepted || log.has("a world is relayed") != accepted {
			t.Errorf("code %d: passed on unchanged: %v; relayed: %v", code, unchanged, log.has("a world is relayed"))
		}
	}
}

func TestLoginsAreLoggedInWords(t *testing.T) {
	r := newRig(t, indextest.Run("first-login"), recorder.Config{})
	fixtures.Must(r.play())
	for _, want := range []string{`msg="a login was refused"`, "reason=WRONG_PASS account=Tester1", `msg="a login was accepted"`} {
		if strings.Count(r.log.String(), want) != 1 {
			t.Errorf("%s is not once in\n%s", want, r.log.String())
		}
	}
}

// switchable is a socket that hears nothing while it is off.
type switchable struct {
	net.PacketConn
	on atomic.Bool
}

func (s *switchable) ReadFrom(buffer []byte) (int, net.Addr, error) {
	for {
		if n, from, err := s.PacketConn.ReadFrom(buffer); err != nil || s.on.Load() {
			return n, from, err
		}
	}
}

func TestADeadUpstreamIsLoggedWithoutAPlayer(t *testing.T) {
	t.Parallel()
	socket := &switchable{PacketConn: fixtures.Must(net.ListenPacket("udp4", "127.0.0.1:0"))}
	server := fixtures.Must(transport.Listen(socket, transport.Config{}))
	defer server.Close()
	var log lockedBuffer
	p := fixtures.Must(Start(recorder.Config{
		Upstream: netip.MustParseAddrPort(server.Addr().String()), Listen: loopback,
		Log: slog.New(slog.NewTextHandler(&log, nil)), CheckEvery: 10 * time.Millisecond,
	}, Config{}))
	defer p.Close()
	fixtures.Await(t, "the silence is logged", func() bool { return log.has("the upstream server does not answer") })
	if log.has("answers again") {
		t.Error("a silent server is said to answer")
	}
	socket.on.Store(true)
	fixtures.Await(t, "the return is logged", func() bool { return log.has("the upstream server answers again") })
}
