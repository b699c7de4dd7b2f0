package stream_test

import (
	"bytes"
	"encoding/binary"
	"errors"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"brickshark/decode/fixtures"
	"brickshark/decode/minecraft/packet"
	"brickshark/decode/minecraft/stream"
	"brickshark/decode/wire"
)

// heard lists packets by name, with a ">" before those to the server.
type heard struct {
	names   []string
	packets []stream.Packet
}

func (h *heard) note(direction wire.Direction, name string) {
	if direction == wire.ToServer {
		name = ">" + name
	}
	h.names = append(h.names, name)
}

func (h *heard) Packet(p stream.Packet) {
	var decoder packet.Decoder
	decoded, status := decoder.DecodePayload(p.State, p.Direction, p.Data)
	name := decoded.Name()
	if status != wire.Exact {
		name += "?"
	}
	p.Data = bytes.Clone(p.Data)
	h.packets = append(h.packets, p)
	h.note(p.Direction, name)
}

func (h *heard) Gap(direction wire.Direction, _ int64) { h.note(direction, "GAP") }

func (h *heard) expect(t *testing.T, want string) {
	t.Helper()
	if got := strings.Join(h.names, " "); got != want {
		t.Errorf("heard %s\n want %s", got, want)
	}
}

const plain, threshold = stream.NoCompression, 64

func frames(threshold int, bodies ...wire.Layout) (data []byte) {
	for _, body := range bodies {
		data = stream.AppendFrame(data, fixtures.Must(packet.Marshal(body)), threshold)
	}
	return data
}

func greeting(version int32, next packet.State) []byte {
	return frames(plain, &packet.SetProtocol{ProtocolVersion: version, ServerHost: wire.NewText("localhost"), NextState: int32(next)})
}

var (
	loginStart = frames(plain, &packet.LoginStart{Username: wire.NewText("Moss")})
	success    = &packet.LoginSuccess{}
	tick       = &packet.UpdateTime{}
	flying     = &packet.ClientFlying{OnGround: true}
	longChat   = &packet.Chat{Message: wire.NewText(strings.Repeat("moss and fern ", 50))}
)

// inPlay has heard the login, and forgotten it.
func inPlay(threshold int) (*stream.Connection, *heard) {
	h := &heard{}
	c := stream.New(h)
	c.Add(wire.ToServer, slices.Concat(greeting(47, packet.Login), loginStart), 0)
	c.Add(wire.ToClient, slices.Concat(frames(plain, &packet.LoginCompress{Threshold: int32(threshold)}), frames(threshold, success)), 0)
	*h = heard{}
	return c, h
}

func TestBytesMayComeOneAtATime(t *testing.T) {
	c, h := inPlay(threshold)
	data := frames(threshold, tick, longChat)
	for i := range data {
		c.Add(wire.ToClient, data[i:i+1], int64(i))
	}
	h.expect(t, "update_time chat")
	if last := h.packets[1]; last.Time != int64(len(data)-1) || len(last.Data) < 700 || len(data) > 100 {
		t.Errorf("the chat took %d bytes of %d, and came at %d", len(last.Data), len(data), last.Time)
	}
}

func TestEitherSideMayBeCapturedAheadOfTheOther(t *testing.T) {
	fromClient := slices.Concat(greeting(47, packet.Login), loginStart, frames(threshold, flying))
	fromServer := slices.Concat(frames(plain, &packet.LoginCompress{Threshold: threshold}), frames(threshold, success))
	for _, clientFirst := range []bool{true, false} {
		h := &heard{}
		c := stream.New(h)
		if clientFirst {
			c.Add(wire.ToServer, fromClient, 1)
		}
		c.Add(wire.ToClient, fromServer, 2)
		if !clientFirst {
			c.Add(wire.ToServer, fromClient, 1)
		}
		h.expect(t, ">set_protocol >login_start compress success >flying")
	}
}

func TestPacketsUnderWayKeepTheirFramingWhenCompressionChangesInPlay(t *testing.T) {
	for _, change := range [][2]int{{plain, threshold}, {threshold, plain}} {
		before, after := change[0], change[1]
		c, h := inPlay(before)
		c.Add(wire.ToClient, slices.Concat(frames(before, &packet.SetCompression{Threshold: int32(after)}), frames(after, tick)), 0)
		c.Add(wire.ToServer, frames(before, flying, &packet.ClientKeepAlive{KeepAliveID: 900}, &packet.ClientArmAnimation{}), 0)
		c.Add(wire.ToServer, frames(after, &packet.ClientArmAnimation{}, flying, &packet.ClientKeepAlive{KeepAliveID: 901}), 0)
		h.expect(t, "set_compression update_time >flying >keep_alive >arm_animation >arm_animation >flying >keep_alive")
	}
}

func TestAStatusPingReadsInAnyVersion(t *testing.T) {
	h := &heard{}
	c := stream.New(h)
	c.Add(wire.ToServer, slices.Concat(greeting(763, packet.Status), frames(plain, &packet.StatusPingStart{})), 0)
	c.Add(wire.ToClient, frames(plain, &packet.StatusServerInfo{Response: wire.NewText("{}")}), 0)
	h.expect(t, ">set_protocol >ping_start server_info")
	if c.Err() != nil {
		t.Error(c.Err())
	}
}

func TestALegacyPingCountsOnceItIsAnswered(t *testing.T) {
	for _, question := range []string{"\xFE\x01", "\xFE\x01\xFA\x00\x0B\x00M\x00C"} {
		h := &heard{}
		c := stream.New(h)
		c.Add(wire.ToServer, []byte(question), 0)
		h.expect(t, "")
		c.Add(wire.ToClient, []byte("\xFF\x00\x02\x00\xA7\x001"), 0)
		c.Close()
		h.expect(t, ">legacy_server_list_ping legacy_kick")
		if c.Err() != nil || !c.Greeted() {
			t.Errorf("%q: %v", question, c.Err())
		}
	}
}

func TestAHandshakeOf254BytesIsNoLegacyPing(t *testing.T) {
	h := &heard{}
	data := frames(plain, &packet.SetProtocol{ProtocolVersion: 47, ServerHost: wire.NewText(strings.Repeat("h", 247)), NextState: 1})
	if !bytes.HasPrefix(data, []byte{0xFE, 0x01}) {
		t.Fatalf("it starts with %x", data[:2])
	}
	c := stream.New(h)
	c.Add(wire.ToServer, data[:2], 0)
	c.Add(wire.ToServer, data[2:], 0)
	h.expect(t, ">set_protocol")
}

func TestWhatCannotBeReadIsNamed(t *testing.T) {
	noise := bytes.Repeat([]byte{2, 0, 1}, 50)
	for _, test := range []struct {
		fromClient, fromServer []byte
		packets, err           string
	}{
		{[]byte("GET / HTTP/1.1\r\n"), noise, "", "does not start with Minecraft's handshake"},
		{slices.Concat(greeting(340, packet.Login), loginStart), noise, ">set_protocol", "protocol 340 (Minecraft 1.12.2)"},
		{
			slices.Concat(greeting(47, packet.Login), loginStart, frames(plain, &packet.LoginClientEncryptionBegin{}), noise),
			slices.Concat(frames(plain, &packet.LoginEncryptionBegin{}), noise),
			">set_protocol >login_start encryption_begin >encryption_begin", "encrypted",
		},
	} {
		h := &heard{}
		c := stream.New(h)
		c.Add(wire.ToServer, test.fromClient, 0)
		c.Add(wire.ToClient, test.fromServer, 0)
		c.Close()
		h.expect(t, test.packets)
		if c.Err() == nil || !strings.Contains(c.Err().Error(), test.err) {
			t.Errorf("the error is %v, want %q", c.Err(), test.err)
		}
	}
}

func TestALossWithinAFrameCostsOnlyThatFrame(t *testing.T) {
	c, h := inPlay(plain)
	data := frames(plain, tick, longChat, tick)
	c.Add(wire.ToClient, data[:40], 0)
	c.Lose(wire.ToClient, 100, 0)
	c.Add(wire.ToClient, data[140:200], 0)
	c.Lose(wire.ToClient, 100, 0)
	c.Add(wire.ToClient, data[300:], 0)
	h.expect(t, "update_time GAP update_time")
}

func TestAfterALossOnlyAChainOfExactPacketsIsBelieved(t *testing.T) {
	c, h := inPlay(threshold)
	c.Lose(wire.ToClient, 9, 0)
	lookAlike := frames(threshold, &packet.HeldItemSlot{}) // the end of a lost packet
	c.Add(wire.ToClient, slices.Concat([]byte{0x55}, lookAlike, frames(threshold, tick, longChat)), 7)
	h.expect(t, "GAP")
	c.Add(wire.ToClient, frames(threshold, tick), 9)
	h.expect(t, "GAP update_time chat update_time")
	if h.packets[0].Time != 7 {
		t.Errorf("a packet that waited for evidence has the time %d", h.packets[0].Time)
	}
}

func TestALossInTheLoginLeavesTheFramingToBeFound(t *testing.T) {
	h := &heard{}
	c := stream.New(h)
	c.Add(wire.ToServer, slices.Concat(greeting(47, packet.Login), loginStart), 0)
	c.Lose(wire.ToClient, 50, 0)
	c.Add(wire.ToClient, frames(threshold, tick, longChat, tick, tick), 0)
	c.Add(wire.ToServer, frames(threshold, flying), 0)
	c.Close()
	h.expect(t, ">set_protocol >login_start GAP update_time chat update_time update_time >flying")
}

func TestNoiseGivesNoPacket(t *testing.T) {
	h, noise := &heard{}, make([]byte, 1400)
	c, random := stream.Join(h), rand.NewChaCha8([32]byte{})
	for i := range 500 {
		fixtures.Must(random.Read(noise))
		c.Add([]wire.Direction{wire.ToServer, wire.ToClient}[i%2], noise, 0)
	}
	c.Close()
	h.expect(t, "")
	if c.Unread() != 500*1400 {
		t.Errorf("%d bytes are unread", c.Unread())
	}
}

func TestLengthAndInflationAreCapped(t *testing.T) {
	payload := func(size int) []byte { return append([]byte{0x3F, 0}, make([]byte, size-2)...) }
	_, used := binary.Uvarint(stream.AppendFrame(nil, payload(1<<20), 0))
	deflated := stream.AppendFrame(nil, payload(1<<20), 0)[used+3:]
	claiming := func(size uint64) []byte {
		return stream.AppendFrame(nil, append(binary.AppendUvarint(nil, size), deflated...), plain)
	}
	for name, test := range map[string]struct {
		data []byte
		want string
	}{
		"at the limit":           {stream.AppendFrame(nil, payload(packet.MaxPayload), 0), "custom_payload"},
		"above the limit":        {stream.AppendFrame(nil, payload(packet.MaxPayload+1), 0), "GAP"},
		"as it says":             {claiming(1 << 20), "custom_payload"},
		"more than it says":      {claiming(100), "GAP"},
		"less than it says":      {claiming(1<<20 + 1), "GAP"},
		"a length of four bytes": {[]byte{0xFF, 0xFF, 0xFF, 0x7F}, "GAP"},
	} {
		t.Run(name, func(t *testing.T) {
			c, h := inPlay(threshold)
			c.Add(wire.ToClient, test.data, 0)
			c.Add(wire.ToClient, frames(threshold, tick), 0)
			c.Close()
			h.expect(t, test.want+" update_time")
		})
	}
}

func TestASideDoesNotWaitForEver(t *testing.T) {
	c := stream.New(&heard{})
	c.Add(wire.ToClient, make([]byte, 1<<20+1), 0)
	if !errors.Is(c.Err(), stream.ErrNotMinecraft) {
		t.Errorf("the error is %v", c.Err())
	}
}

// FuzzConnection cuts its input into steps: a byte for the direction and the kind, a byte for the size, and the bytes.
func FuzzConnection(f *testing.F) {
	step := func(kind byte, data []byte) []byte { return append([]byte{kind, byte(len(data))}, data...) }
	play := slices.Concat(step(1, frames(threshold, longChat, tick)), step(3, []byte{1}), step(1, frames(threshold, tick, tick, tick, tick)))
	f.Add(true, play)
	f.Add(false, slices.Concat(step(0, greeting(47, packet.Login)), step(0, loginStart),
		step(1, frames(plain, &packet.LoginCompress{Threshold: threshold})), step(1, frames(threshold, success)), play))
	f.Add(false, slices.Concat(step(0, []byte{0xFE, 1}), step(1, []byte{0xFF, 0, 0})))
	f.Fuzz(func(t *testing.T, joined bool, steps []byte) {
		h := &heard{}
		c := stream.New(h)
		if joined {
			c = stream.Join(h)
		}
		for len(steps) >= 2 {
			direction, size := []wire.Direction{wire.ToServer, wire.ToClient}[steps[0]&1], min(int(steps[1]), len(steps)-2)
			if steps[0]&2 != 0 {
				c.Lose(direction, size+1, 0)
			} else {
				c.Add(direction, steps[2:2+size], 0)
			}
			steps = steps[2+size:]
		}
		c.Close()
		for _, p := range h.packets {
			if len(p.Data) == 0 || len(p.Data) > packet.MaxPayload {
				t.Fatalf("a packet has %d bytes", len(p.Data))
			}
		}
	})
}
