package asheron_test

import (
	"fmt"
	"net/netip"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"brickshark/bundle/asheron/pcapimport/pcaptest"
	"brickshark/decode/asheron/transport"
	"brickshark/decode/fixtures"
	"brickshark/viewer/events"
	"brickshark/viewer/game"
	ac "brickshark/viewer/game/asheron/asherontest"
	"brickshark/viewer/index"
	"brickshark/viewer/index/indextest"
)

func fault(name string) *index.Index {
	return indextest.Open(ac.Bundle(fixtures.Must(os.ReadFile("testdata/" + name + ".pcap"))))
}

// noted is the messages of one rule, with a mark on the routine ones.
func noted(x *index.Index, rule string) string {
	var all []string
	for _, found := range check(x).Findings {
		if found.Rule == rule {
			all = append(all, map[bool]string{true: "(routine) "}[found.Routine]+found.Message)
		}
	}
	return strings.Join(all, "\n")
}

func failure(x *index.Index) string {
	all := fixtures.Must(events.Find(x))
	if n := slices.IndexFunc(all, func(event game.Event) bool { return event.Failed }); n >= 0 {
		return all[n].Text
	}
	return ""
}

func TestIgnoredRequestsToRetransmitAreCounted(t *testing.T) {
	const words = "30 requests from the client to the server to send a packet again went unanswered"
	x := fault("retransmit-ignored")
	if c := check(x).Connections[0]; noted(x, "retransmit") != words+"." || !c.Failed || c.Outcome != "Played. "+words+"." ||
		failure(x) != "Tansy's connection stalled: "+words {
		t.Errorf("%q, %q, %+v", noted(x, "retransmit"), failure(x), c)
	}
}

func TestRequestsAreAnsweredOrRefusedByDirection(t *testing.T) {
	capture := pcaptest.New()
	s := ac.Arrive(capture)
	ask := func(from transport.Side, flag transport.Flags, sequences ...uint32) {
		s.Control(from, flag, append(pcaptest.Words(uint32(len(sequences))), pcaptest.Words(sequences...)...))
	}
	s.FromServer(ac.List())
	sent := capture.Datagrams[len(capture.Datagrams)-1]
	var p transport.Packet
	fixtures.Must(0, p.Parse(sent.Payload))
	ask(transport.Client, transport.RequestRetransmit, p.Sequence)
	capture.Datagrams = append(capture.Datagrams, sent.Resent())
	ask(transport.Client, transport.RequestRetransmit, p.Sequence) // it crosses the answer
	ask(transport.Server, transport.RequestRetransmit, 70, 71)
	ask(transport.Server, transport.RequestRetransmit, 70)
	ask(transport.Server, transport.RequestRetransmit, 72)
	ask(transport.Client, transport.RejectRetransmit, 70, 71)

	x := open(capture)
	want := "(routine) 2 requests from the client to the server to send a packet again got an answer.\n" +
		"Of 3 requests from the server to the client to send a packet again, 1 went unanswered and the client refused 2."
	if got := noted(x, "retransmit"); got != want || check(x).Connections[0].Failed {
		t.Error(got)
	}
}

func TestAPacketThatIsTooLargeIsNamedWithItsSize(t *testing.T) {
	request := func(sequences int) []byte {
		return append(pcaptest.Words(uint32(sequences)), make([]byte, 4*sequences)...)
	}
	capture := pcaptest.New()
	s := ac.Arrive(capture)
	s.Control(transport.Server, transport.RequestRetransmit, request(115))
	s.Control(transport.Client, transport.RequestRetransmit, request(250))
	if got := noted(open(capture), "oversized"); got != "" {
		t.Errorf("at the limits: %s", got)
	}
	s.Control(transport.Server, transport.RequestRetransmit, request(300))
	s.Control(transport.Server, transport.RequestRetransmit, request(116))
	capture.Add(s.Client, s.Server, make([]byte, 1025))
	want := "The client sent a packet of 1025 bytes, where the protocol allows 1024.\n" +
		"The server sent a packet of 1224 bytes, where the protocol allows 484; it is the largest of 2 that are too large."
	if got := noted(open(capture), "oversized"); got != want {
		t.Error(got)
	}
}

func TestAShortSnapLengthIsNamed(t *testing.T) {
	x := fault("short-snap-length")
	notices := x.Reading().(game.Noticer).Notices()
	if got := noted(x, "snap-length"); !strings.HasPrefix(got, "The capture was cut to 128 bytes a packet, so 2 packets") || !slices.Equal(notices, []string{got}) {
		t.Errorf("%q, %q", got, notices)
	}
}

func TestPPPoEIsRead(t *testing.T) {
	if k := check(fault("pppoe")); k.Exact != 8 || len(k.Findings) > 0 {
		t.Errorf("%+v", k)
	}
}

func TestAReferralJoinsTwoConnections(t *testing.T) {
	capture, cookie := pcaptest.New(), pcaptest.Words(7, 7)
	first := ac.Arrive(capture)
	first.Control(transport.Server, transport.Referral, slices.Concat(cookie, []byte{2, 0, 0x23, 0x2C, 192, 0, 2, 2}, make([]byte, 16)))
	capture.Wait(time.Minute)
	first.Disconnect()
	const lost = "client was sent to 192.0.2.2:9004, and never arrived"
	if x := open(capture); !strings.Contains(noted(x, "never-arrived"), lost) || !strings.Contains(failure(x), lost) || !check(x).Connections[0].Failed {
		t.Errorf("%q, %q", noted(x, "never-arrived"), failure(x))
	}

	second := capture.Session()
	second.Client, second.Server = first.Client, netip.MustParseAddrPort("192.0.2.2:9004")
	second.Control(transport.Client, transport.WorldLoginRequest, cookie)
	x := open(capture)
	routes := check(x).Routes
	if len(routes) != 1 || !strings.Contains(fmt.Sprint(routes[0].Story), "Was sent to 192.0.2.2:9004, and arrived at session 2") || failure(x) != "" {
		t.Errorf("%+v", routes[0])
	}
}
