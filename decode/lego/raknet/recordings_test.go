package raknet

import (
	"bytes"
	"encoding/hex"
	"fmt"
	"io"
	"math/big"
	"os"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/gopacket/gopacket"
	"github.com/gopacket/gopacket/layers"
	"github.com/gopacket/gopacket/pcapgo"

	"brickshark/bundle"
	"brickshark/decode/fixtures"
)

type hexBytes []byte

func (h *hexBytes) UnmarshalText(text []byte) (err error) {
	*h, err = hex.AppendDecode(nil, text)
	return err
}

type connection struct {
	ClientPort, ServerPort uint16
	NegotiatedKey          hexBytes
	RSA                    struct{ Cookie, NLittleEndian, RandomLittleEndian, CiphertextLittleEndian hexBytes }
	ToServer, ToClient     struct {
		Pcap struct{ RaknetMessagesByID map[byte]int }
	}
}

type route struct{ from, to uint16 }

// readRun returns a run's connections, and the UDP payloads between each two ports.
func readRun(t testing.TB, run string) ([]connection, map[route][][]byte) {
	path := "testdata/" + run
	if run != "first-login" && run != "lossy" {
		path = fixtures.Outside(t, "dlu/"+run)
	}
	var expected struct{ Connections []connection }
	fixtures.Unmarshal(fixtures.Must(os.ReadFile(path+".expected.json")), &expected)
	pcap := fixtures.Must(pcapgo.NewReader(bytes.NewReader(fixtures.Must(os.ReadFile(path + ".pcap")))))
	payloads := map[route][][]byte{}
	for packet := range gopacket.NewPacketSource(pcap, pcap.LinkType()).Packets() {
		udp := packet.TransportLayer().(*layers.UDP)
		way := route{uint16(udp.SrcPort), uint16(udp.DstPort)}
		payloads[way] = append(payloads[way], udp.Payload)
	}
	return expected.Connections, payloads
}

// assemble also demands that each datagram is written back as the real RakNet wrote it.
func assemble(t *testing.T, cipher *Cipher, payloads [][]byte) (messages []Message) {
	t.Helper()
	reassembler := Reassembler{Limit: 1 << 20}
	var datagram Datagram
	for i, payload := range payloads {
		if len(payload) <= 2 {
			continue
		}
		if opened, ok := cipher.Open(nil, payload); ok {
			if sealed := cipher.Seal(nil, opened); len(sealed) != len(payload) {
				t.Fatalf("datagram %d: sealed to %d bytes, want %d", i, len(sealed), len(payload))
			}
			payload = opened
		}
		if err := datagram.Parse(payload); err != nil {
			t.Fatalf("datagram %d: %v", i, err)
		}
		if written := datagram.Append(nil); !bytes.Equal(written, payload) {
			t.Fatalf("datagram %d: wrote %x, want %x", i, written, payload)
		}
		for _, frame := range datagram.Frames {
			messages = fixtures.Must(reassembler.Add(messages, frame))
		}
	}
	if reassembler.held != 0 {
		t.Errorf("%d bytes are still held", reassembler.held)
	}
	return messages
}

type stream struct {
	client     bundle.Peer
	fromClient bool
}

func readBundle(run string) map[stream][]Message {
	file := fixtures.Read(run + ".bundle")
	reader := fixtures.Must(bundle.NewReader(bytes.NewReader(file), int64(len(file))))
	streams := map[stream][]Message{}
	for {
		record, err := reader.Next()
		if err == io.EOF {
			return streams
		}
		key := stream{fixtures.Must(record, err).Peer, record.FromClient()}
		streams[key] = append(streams[key], Message{bytes.Clone(record.Data), int(record.Bits), ReliableOrdered, 0})
	}
}

func TestPcapsGiveExactlyTheirRunsMessages(t *testing.T) {
	for _, run := range fixtures.Runs {
		t.Run(run, func(t *testing.T) {
			connections, payloads := readRun(t, run)
			got := map[stream][]Message{}
			for _, c := range connections {
				client := bundle.NewPeer([4]byte{127, 0, 0, 1}, c.ClientPort)
				for _, fromClient := range []bool{true, false} {
					way, facts := route{c.ClientPort, c.ServerPort}, c.ToServer
					if !fromClient {
						way, facts = route{way.to, way.from}, c.ToClient
					}
					own := map[byte]int{}
					for _, message := range assemble(t, NewCipher(Key(c.NegotiatedKey)), payloads[way]) {
						if id := message.Data[0]; slices.Contains([]byte{0x53, 36, 37, 39, 41}, id) {
							got[stream{client, fromClient}] = append(got[stream{client, fromClient}], message)
						} else {
							own[id]++
						}
					}
					if diff := cmp.Diff(facts.Pcap.RaknetMessagesByID, own); diff != "" {
						t.Errorf("RakNet's own messages of %v: %s", way, diff)
					}
				}
			}
			if diff := cmp.Diff(readBundle(run), got, cmp.Comparer(bytes.Equal)); diff != "" {
				t.Error(diff)
			}
		})
	}
}

func TestKeyExchangeMatchesTheRealOnes(t *testing.T) {
	for _, run := range fixtures.Runs {
		t.Run(run, func(t *testing.T) {
			connections, payloads := readRun(t, run)
			for _, c := range connections {
				find := func(way route, id byte) []byte {
					messages := assemble(t, NewCipher(Key(c.NegotiatedKey)), payloads[way])
					return messages[slices.IndexFunc(messages, func(m Message) bool { return m.Data[0] == id })].Data
				}
				offer := (&ServerKey{modulus: integer(c.RSA.NLittleEndian)}).Offer(Nonce(c.RSA.Cookie))
				answer, key, err := Answer(offer, Nonce(c.RSA.RandomLittleEndian))
				if err != nil || key != Key(c.NegotiatedKey) || !bytes.HasSuffix(answer, c.RSA.CiphertextLittleEndian) ||
					!bytes.Equal(offer, find(route{c.ServerPort, c.ClientPort}, IDKeyOffer)) ||
					!bytes.Equal(answer, find(route{c.ClientPort, c.ServerPort}, IDKeyAnswer)) {
					t.Errorf("port %d: offer %x, answer %x, key %x, %v", c.ClientPort, offer, answer, key, err)
				}
			}
		})
	}
}

func TestServerKeyRecoversTheClientsKey(t *testing.T) {
	for range 20 {
		server, cookie := fixtures.Must(NewServerKey()), NewNonce()
		answer, want, _ := Answer(server.Offer(cookie), NewNonce())
		if got, err := server.Finish(cookie, answer); err != nil || got != want {
			t.Fatalf("got %x and %v, want %x", got, err, want)
		}
		if _, err := server.Finish(NewNonce(), answer); err != ErrKeyExchange {
			t.Fatalf("with another cookie: %v", err)
		}
	}
	if _, _, err := Answer((&ServerKey{modulus: new(big.Int)}).Offer(Nonce{}), NewNonce()); err != ErrKeyExchange {
		t.Errorf("with a modulus of 0: %v", err)
	}
}

func TestAGameClientsSplitMessageJoinsInAnyOrder(t *testing.T) {
	read := func(name string) []byte {
		return fixtures.Must(os.ReadFile(fixtures.Outside(t, "raknet-datagrams/"+name)))
	}
	for _, order := range [][]int{{1, 2, 3}, {3, 1, 1, 2, 3}, {2, 3, 1}} {
		reassembler := Reassembler{Limit: 1 << 20}
		var messages []Message
		for _, part := range order {
			var datagram Datagram
			fixtures.Must(0, datagram.Parse(read(fmt.Sprintf("in_split%d.bin", part))))
			for _, frame := range datagram.Frames {
				reassembler.ordered[0] = max(reassembler.ordered[0], frame.Index) // they are from mid-connection
				messages = fixtures.Must(reassembler.Add(messages, frame))
			}
		}
		if len(messages) != 1 || !bytes.Equal(messages[0].Data, read("in_payload.bin")) {
			t.Errorf("order %v gives %d messages, or the wrong one", order, len(messages))
		}
	}
}

func FuzzDatagrams(f *testing.F) {
	connections, payloads := readRun(f, "lossy")
	last := connections[len(connections)-1]
	for _, payload := range payloads[route{last.ClientPort, last.ServerPort}] {
		opened, _ := NewCipher(Key(last.NegotiatedKey)).Open(nil, payload)
		f.Add(opened, payload)
	}
	f.Fuzz(func(t *testing.T, first, second []byte) {
		reassembler := Reassembler{Limit: 4000}
		for _, data := range [][]byte{first, second} {
			var datagram, again Datagram
			if datagram.Parse(data) != nil {
				continue
			}
			written := datagram.Append(nil)
			bound := MaxHeaderSize + MaxRangeSize*len(datagram.Acks)
			for _, frame := range datagram.Frames {
				bound += MaxFrameHeaderSize + len(frame.Data)
				messages, _ := reassembler.Add(nil, frame)
				for _, message := range messages {
					if message.Bits == 0 || byteCount(message.Bits) != len(message.Data) {
						t.Fatalf("%d bits in %d bytes", message.Bits, len(message.Data))
					}
				}
			}
			if err := again.Parse(written); err != nil || !bytes.Equal(again.Append(nil), written) || len(written) > bound {
				t.Fatalf("wrote %x, at most %d bytes: %v", written, bound, err)
			}
			if reassembler.held < 0 || reassembler.held > reassembler.Limit {
				t.Fatalf("holds %d bytes", reassembler.held)
			}
		}
	})
}

func FuzzCipherAndExchange(f *testing.F) {
	server, cipher := fixtures.Must(NewServerKey()), NewCipher(Key{1, 2, 3})
	f.Add(server.Offer(Nonce{}))
	f.Add(make([]byte, 1+nonceSize+modulusSize))
	f.Add(make([]byte, block))
	f.Fuzz(func(t *testing.T, data []byte) {
		cipher.Open(nil, data)
		_, _, _ = Answer(data, Nonce{1})
		_, _ = server.Finish(Nonce{}, data)
		if opened, ok := cipher.Open(nil, cipher.Seal(nil, data)); !ok || !bytes.Equal(opened, data) {
			t.Fatalf("opened %x", opened)
		}
	})
}
