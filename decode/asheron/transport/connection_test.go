package transport_test

import (
	"bytes"
	"encoding/binary"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"brickshark/bundle/asheron/pcapimport/pcaptest"
	. "brickshark/decode/asheron/transport"
)

func TestKeystreamVectors(t *testing.T) {
	for start, want := range map[uint32][]uint32{
		0x12345678: {0xFDD4AFEB, 0x398311D2, 0xC71829A4, 0xB19DF96A, 0x7ED4A1E7, 0xB718A446, 0x5FA77DF1, 0x5CB793D2},
		0xDEADBEEF: {0x5DA22D96, 0xDB3BA3B6, 0x9FD967F9},
		0xC83824AB: {0x1518CF56, 0x5F2E0E56, 0x73D586BF},
		0:          {0x182600F3, 0x300B4A8D},
	} {
		if got := firstWords(start, len(want)); !slices.Equal(got, want) {
			t.Errorf("%08X gives %08X", start, got)
		}
	}
	if got := firstWords(0xDEADBEEF, 257)[255:]; !slices.Equal(got, []uint32{0x3643EA82, 0x4D3CFB7B}) {
		t.Errorf("the words around the second round's start are %08X", got)
	}
}

func firstWords(start uint32, count int) (words []uint32) {
	for keystream := NewKeystream(start); len(words) < count; {
		words = append(words, keystream.Next())
	}
	return words
}

func add(c *Connection, from Side, datagram []byte) (result Result) {
	c.Add(&result, parse(datagram), from, time.Time{})
	return result
}

func sealed(p Packet, word uint32) []byte {
	p.Seal(word)
	return p.Append(nil)
}

func TestEachDirectionHasItsOwnStartValue(t *testing.T) {
	request := Packet{Flags: ConnectRequest, Optional: unhex("0000000000000000 1111111111111111 01000000 efbeadde 78563412 00000000")}
	first := Packet{Sequence: 2, Flags: EncryptedChecksum}
	for _, test := range []struct {
		requestWord, word uint32
		from              Side
		want              Verdict
	}{
		{0, 0x5DA22D96, Server, Valid},
		{0, 0xFDD4AFEB, Client, Valid},
		{0, 0xFDD4AFEB, Server, Bad},
		{1, 0xFDD4AFEB, Server, Unverifiable}, // a damaged request gives no start values
	} {
		var c Connection
		add(&c, Server, sealed(request, test.requestWord))
		if got := add(&c, test.from, sealed(first, test.word)).Verdict; got != test.want {
			t.Errorf("%+v gives %d", test, got)
		}
	}
}

// loggedIn returns a connection after its handshake, and the server's next packets with one message each.
func loggedIn(packets int) (*Connection, []pcaptest.Datagram) {
	capture := pcaptest.New()
	session := capture.Session()
	session.Login("account", "password")
	for i := range packets {
		session.FromServer(binary.LittleEndian.AppendUint32(nil, uint32(i)))
	}
	var c Connection
	for i, from := range []Side{Client, Server, Client} {
		add(&c, from, capture.Datagrams[i].Payload)
	}
	return &c, capture.Datagrams[3:]
}

// disturb loses about one item in ten, repeats as many, and moves each by up to 100 places.
func disturb[T any](random *rand.Rand, items []T) (out []T) {
	for _, item := range items {
		switch random.IntN(10) {
		case 0:
		case 1:
			out = append(out, item, item)
		default:
			out = append(out, item)
		}
	}
	for chunk := range slices.Chunk(out, 100) {
		random.Shuffle(len(chunk), func(i, j int) { chunk[i], chunk[j] = chunk[j], chunk[i] })
	}
	return out
}

func TestVerdictsSurviveLossReorderingAndRetransmission(t *testing.T) {
	for seed := range uint64(4) {
		random := rand.New(rand.NewPCG(seed, 0))
		keyed, datagrams := loggedIn(3 * KeystreamReach)
		var unkeyed Connection
		seen := map[string]bool{}
		for _, d := range disturb(random, datagrams) {
			want := Valid
			if random.IntN(5) == 0 {
				d = d.Resent()
			}
			payload := bytes.Clone(d.Payload)
			if random.IntN(20) == 0 {
				payload[8], want = payload[8]+1, Bad
			}
			body := string(payload[20:])
			got := add(keyed, Server, payload)
			if got.Verdict != want || got.Repeat != seen[body] || (len(got.Messages) == 0) != seen[body] {
				t.Fatalf("seed %d: %x gives %+v; want verdict %d, repeat %t", seed, payload, got, want, seen[body])
			}
			if got := add(&unkeyed, Server, payload); got.Verdict != Unverifiable {
				t.Fatalf("seed %d: verdict %d without a ConnectRequest", seed, got.Verdict)
			}
			seen[body] = true
		}
	}
}

func TestBeyondTheKeystreamsReachIsNotBad(t *testing.T) {
	c, datagrams := loggedIn(2 * KeystreamReach)
	for _, step := range []struct {
		packet int
		want   Verdict
	}{
		{KeystreamReach, Unverifiable}, {KeystreamReach - 1, Valid}, {0, Valid},
		{KeystreamReach, Valid}, {0, Unverifiable}, {1, Valid},
	} {
		if got := add(c, Server, datagrams[step.packet].Payload).Verdict; got != step.want {
			t.Errorf("%+v gives %d", step, got)
		}
	}
}

func TestPacketsThatReuseASequenceAreNoRepeats(t *testing.T) {
	c, datagrams := loggedIn(1)
	ack := sealed(Packet{Sequence: 2, Flags: AckSequence, Optional: unhex("02000000")}, 0)
	for i, datagram := range [][]byte{ack, datagrams[0].Payload, ack} {
		if add(c, Server, datagram).Repeat {
			t.Errorf("packet %d is a repeat", i)
		}
	}
}

// The input is datagrams, each after a u16 length.
func FuzzConnection(f *testing.F) {
	capture := pcaptest.New()
	session := capture.Session()
	session.Login("account", "password")
	session.FromServer(make([]byte, 500), []byte("short"))
	session.Disconnect()
	var seed []byte
	for _, d := range capture.Datagrams {
		seed = append(binary.LittleEndian.AppendUint16(seed, uint16(len(d.Payload))), d.Payload...)
	}
	f.Add(seed)
	f.Fuzz(func(t *testing.T, input []byte) {
		var c Connection
		var p Packet
		var result Result
		undelivered := 0
		for len(input) >= 2 {
			size := min(int(binary.LittleEndian.Uint16(input)), len(input)-2)
			datagram := bytes.Clone(input[2 : 2+size])
			input = input[2+size:]
			if p.Parse(datagram) != nil {
				continue
			}
			if again := p.Append(nil); !bytes.Equal(again, datagram) {
				t.Fatalf("read %x, wrote %x", datagram, again)
			}
			c.Add(&result, &p, Side(p.Connection%2), time.Unix(int64(p.Clock), 0))
			for _, control := range result.Controls {
				Redact(control.Flag, control.Flag, control.Data)
			}
			undelivered += size
			for _, message := range result.Messages {
				undelivered -= len(message.Data)
			}
			if undelivered < 0 {
				t.Fatal("more bytes came out than went in")
			}
		}
		for _, loss := range slices.Concat(c.Flush(Client), c.Flush(Server)) {
			if loss.Messages < 1 || loss.Messages > MaxHole {
				t.Fatalf("a loss of %d", loss.Messages)
			}
		}
	})
}
