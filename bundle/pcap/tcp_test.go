package pcap_test

import (
	"fmt"
	"net/netip"
	"strings"
	"testing"
	"time"

	"brickshark/bundle/format"
	"brickshark/bundle/pcap"
)

// wire feeds Streams the segments of one pair of ports, and writes down what comes out: "(" and ")" around a connection,
// side 0's bytes as they are, and "[n]" for lost ones.
type wire struct {
	strings.Builder
	streams *pcap.Streams
	now     time.Time
	client  netip.AddrPort
	first   uint32 // the client's sequence number at offset 0
}

var server = netip.MustParseAddrPort("192.0.2.1:7")

func newWire(first uint32) *wire {
	w := &wire{now: time.Unix(100, 0), client: netip.MustParseAddrPort("192.0.2.2:9"), first: first}
	w.streams = pcap.NewStreams(func(pcap.Connection) pcap.Receiver {
		w.WriteString("(")
		return w
	})
	return w
}

func (w *wire) Receive(_ int, data []byte, _ time.Time) bool {
	w.Write(data)
	return !strings.Contains(string(data), "!")
}
func (w *wire) Lose(_, bytes int, _ time.Time) { fmt.Fprintf(w, "[%d]", bytes) }
func (w *wire) Close()                         { w.WriteString(")") }

func (w *wire) send(offset int, data string, size int, flags format.TCPHeader) {
	flags.Seq = w.first + uint32(offset)
	w.streams.Add(&format.Frame{Time: w.now, IsTCP: true, TCP: flags, Datagram: format.Datagram{From: w.client, To: server, Payload: []byte(data), Size: size}})
}

func (w *wire) syn()                         { w.send(-1, "", 0, format.TCPHeader{SYN: true}) }
func (w *wire) data(offset int, data string) { w.send(offset, data, len(data), format.TCPHeader{}) }
func (w *wire) wait(d time.Duration)         { w.now = w.now.Add(d) }

func (w *wire) answer(offset int, fin bool) {
	header := format.TCPHeader{ACK: true, Ack: w.first + uint32(offset), FIN: fin}
	w.streams.Add(&format.Frame{Time: w.now, IsTCP: true, TCP: header, Datagram: format.Datagram{From: server, To: w.client}})
}

func TestStreamsPutSegmentsInOrder(t *testing.T) {
	for _, test := range []struct {
		name          string
		play          func(w *wire)
		before, atEnd string // of the capture
	}{
		{"repeated, overlapping and early", func(w *wire) {
			w.data(4, "efg")
			w.data(0, "ab")
			w.data(0, "ab")
			w.syn()
			w.data(1, "bcde")
		}, "(abcdefg", ")"},
		{"sent again late", func(w *wire) {
			w.data(2, "c")
			w.wait(20 * time.Second)
			w.data(3, "d")
			w.data(0, "ab")
		}, "(abcd", ")"},
		{"acknowledged just before it is seen", func(w *wire) {
			w.answer(3, false)
			w.data(2, "c")
			w.data(0, "ab")
		}, "(abc", ")"},
		{"lost by the capture", func(w *wire) {
			w.data(2, "c")
			w.answer(3, false)
			w.wait(time.Second)
			w.data(3, "d")
		}, "([2]cd", ")"},
		{"lost, with no answers captured", func(w *wire) {
			w.data(2, "c")
			w.wait(time.Minute)
			w.data(3, "d")
		}, "([2]cd", ")"},
		{"lost at the end", func(w *wire) {
			w.data(1, "b")
			w.data(3, "d")
			w.answer(9, false)
		}, "(", "[1]b[1]d[5])"},
		{"snapped", func(w *wire) { w.send(0, "ab", 10, format.TCPHeader{}) }, "(ab", "[8])"},
		{"repeated after the end", func(w *wire) {
			w.send(0, "ab", 2, format.TCPHeader{FIN: true})
			w.answer(3, true)
			w.data(0, "ab")
		}, "(ab)", ""},
		{"the port used again", func(w *wire) {
			w.data(0, "ab")
			w.first += 500
			w.syn()
			w.data(0, "cd")
			w.first += 1 << 30 // and once more, with its SYN lost
			w.data(0, "ef")
		}, "(ab)(cd)(ef", ")"},
		{"not wanted", func(w *wire) {
			w.data(5, "later")
			w.data(0, "!")
			w.data(1, "more")
		}, "(!)", ""},
	} {
		for _, first := range []uint32{1000, 1<<32 - 2} {
			w := newWire(first)
			w.syn()
			test.play(w)
			before := w.String()
			w.streams.Close()
			if before != test.before || w.String() != test.before+test.atEnd {
				t.Errorf("%s, from %d: %q and then %q", test.name, first, before, w.String())
			}
		}
	}
}

func TestWhatWaitsBehindAHoleIsBounded(t *testing.T) {
	w := newWire(0)
	w.syn()
	for i := range 5000 {
		w.data(1+i, "x")
	}
	if want := "([1]" + strings.Repeat("x", 5000); w.String() != want {
		t.Errorf("%d bytes came out", w.Len())
	}
}

func TestTheConnectionThatIsSilentLongestMakesRoom(t *testing.T) {
	w := newWire(0)
	for port := range pcap.MaxConnections + 3 {
		w.client = netip.AddrPortFrom(w.client.Addr(), uint16(port))
		w.syn()
	}
	if closed := strings.Count(w.String(), ")"); closed != 3 {
		t.Errorf("%d connections were ended", closed)
	}
}

func FuzzStreams(f *testing.F) {
	f.Add([]byte{1, 0, 0, 0, 9, 3, 0, 0, 2, 8, 20, 0, 2, 20, 1})
	f.Fuzz(func(t *testing.T, steps []byte) {
		w := newWire(1<<32 - 100)
		for ; len(steps) >= 3; steps = steps[3:] {
			kind, offset, size := steps[0], int(int8(steps[1]))<<(steps[0]>>5*4), int(steps[2])
			w.wait(time.Duration(kind&16) * time.Second)
			if kind&8 != 0 {
				w.answer(offset, kind&2 != 0)
			} else {
				w.send(offset, strings.Repeat("x", size%16), size, format.TCPHeader{SYN: kind&1 != 0, FIN: kind&2 != 0, RST: kind&4 != 0})
			}
		}
		w.streams.Close()
		if out := w.String(); strings.Count(out, "(") != strings.Count(out, ")") || strings.Contains(out, "[-") {
			t.Fatal(out)
		}
	})
}
