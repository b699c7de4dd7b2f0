package packet_test

import (
	"bytes"
	"encoding/binary"
	"slices"
	"strings"
	"testing"

	"brickshark/decode/fixtures"
	"brickshark/decode/lego/packet"
	"brickshark/decode/wire"
)

// assembled joins numbers, byte slices and strings, little endian and without counts.
func assembled(parts ...any) (data []byte) {
	for _, part := range parts {
		if text, isText := part.(string); isText {
			part = []byte(text)
		}
		data = fixtures.Must(binary.Append(data, binary.LittleEndian, part))
	}
	return data
}

func masterPacket(id uint32, parts ...any) []byte {
	return assembled(uint8(0x53), uint16(6), id, uint8(0), assembled(parts...))
}

func masterText(text string, size int) string { return text + strings.Repeat("\x00", size-len(text)) }

// assembledJSON checks that a packet reads to its end and is written back unchanged.
func assembledJSON(t *testing.T, decoder *packet.Decoder, data []byte) string {
	t.Helper()
	decoded, _ := decoder.Decode(data, wire.ToServer)
	if again, _, err := wire.Encode(decoded); !bytes.Equal(again, data) {
		t.Errorf("read %x\nwrote %x, %v", data, again, err)
	}
	description := decoder.Describe(data, wire.ToServer)
	if description.Status != wire.Exact {
		t.Error(description.Problem)
	}
	return string(description.Root.AppendJSON(nil))
}

func TestAssembledPackets(t *testing.T) {
	const ip = "192.0.2.7"
	type (
		u8  = uint8
		u16 = uint16
		u32 = uint32
		u64 = uint64
	)
	// One decoder reads them all, so a short form after a long one shows that nothing is left over from it.
	var decoder packet.Decoder
	for _, test := range []struct {
		name string
		data []byte
		want string
	}{
		{
			"transfer request with stamps", masterPacket(1, u64(9), u8(0), u32(1200), u32(0), u32(20), u32(0), u32(1), u64(77)),
			`{"cloneID":0,"mythranShift":0,"requestID":"9","stamps":[{"timestamp":"77","type":"PASSPORT_AUTH_START","value":1}],"zoneID":1200}`,
		},
		{
			"stock's transfer request", masterPacket(1, u64(9), u8(1), u32(1150), u32(4)),
			`{"cloneID":4,"mythranShift":1,"requestID":"9","stamps":[],"zoneID":1150}`,
		},
		{
			"stock's transfer response", masterPacket(2, u64(9), u8(1), u32(1150), u32(3), u32(4), u16(3006), masterText(ip, 255)),
			`{"mythranShift":1,"requestID":"9","serverIP":"192.0.2.7","serverPort":3006,"stamps":[],"zoneClone":4,"zoneID":1150,"zoneInstance":3}`,
		},
		{
			"stock's server info", masterPacket(3, u32(3006), u32(1150), u32(3), u16(4), masterText(ip, 33)),
			`{"instanceID":3,"ip":"192.0.2.7","port":3006,"serverType":"WORLD (4)","zoneID":1150}`,
		},
		{"stock's player added", masterPacket(7, u16(1150), u16(3)), `{"instanceID":3,"zoneID":1150}`},
		{"stock's world ready", masterPacket(11, u16(1150), u16(3)), `{"instanceID":3,"zoneID":1150}`},
		{
			"world ready for the dashboard", masterPacket(11, u16(1150), u16(3), u32(4), masterText(ip, 33), u32(3006), u8(1)),
			`{"cloneID":4,"instanceID":3,"ip":"192.0.2.7","isPrivate":1,"port":3006,"zoneID":1150}`,
		},
		{"prep zone with a clone", masterPacket(12, u32(1150), u32(4)), `{"cloneID":4,"zoneID":1150}`},
		{"stock's prep zone", masterPacket(12, u32(1200)), `{"cloneID":0,"zoneID":1200}`},
		{"stock's shutdown response", masterPacket(14), `{}`},
		{"shutdown response for the dashboard", masterPacket(14, u16(1150), u16(3)), `{"instanceID":3,"zoneID":1150}`},
		{"stock's affirmation", masterPacket(18, u64(9)), `{"requestID":"9"}`},
		{
			"server list",
			masterPacket(21, u8(1), u8(0), u32(1), u16(1150), u16(3), u32(4), u32(2), masterText(ip, 33), u32(3006), u8(0),
				u8(1), u8(0), u32(55), u8(3)),
			`{"authOnline":1,"chatOnline":0,"endpoints":[],"instances":[{"cloneID":4,"instanceID":3,"ip":"192.0.2.7",` +
				`"isPrivate":0,"mapID":1150,"players":2,"port":3006,"state":"DRAINING (3)"}],"ugcEnabled":1,"ugcOnline":0,"ugcPid":55}`,
		},
		{"ping", assembled(u8(0), u32(42)), `{"sendTime":42}`},
		{"pong", assembled(u8(3), u32(42), u32(50)), `{"pingSendTime":42,"sendTime":50}`},
		{"pong without its own time", assembled(u8(3), u32(42)), `{"pingSendTime":42}`},
		{
			"public key", assembled(u8(5), make([]byte, 20), u32(65537), bytes.Repeat([]byte{0xAB}, 32)),
			`{"exponent":65537,"modulus":{"hex":"` + strings.Repeat("ab", 32) + `"}}`,
		},
		{"key confirmation", assembled(u8(6), make([]byte, 52)), `{}`},
		{"refusal in a bare datagram", []byte{18, 0}, `{}`},
		{"refusal on a connection", []byte{18}, `{}`},
		{
			"connection accepted", assembled(u8(14), []byte{192, 0, 2, 7}, u16(50000), u16(2), []byte{192, 0, 2, 1}, u16(1001)),
			`{"localAddr":{"ip":"192.0.2.1","port":1001},"peerAddr":{"ip":"192.0.2.7","port":50000},"systemIndex":2}`,
		},
	} {
		t.Run(test.name, func(t *testing.T) {
			if got := assembledJSON(t, &decoder, test.data); got != test.want {
				t.Errorf("got  %s\nwant %s", got, test.want)
			}
		})
	}
}

func TestServerTrafficSections(t *testing.T) {
	histogram := assembled(uint8(1), uint8(5), uint32(2), uint64(600))
	base := masterPacket(36, uint16(4), uint32(1200), uint32(3),
		uint16(1), int64(99), [11]uint64{}, histogram, // seconds
		uint16(1), uint64(1<<63|5<<48|12<<16|1184), uint64(6), uint64(700), // messages
		uint16(0), uint32(1), [5]uint64{}, [2]uint32{}, // routes, link
		uint16(1), uint16(4), "busy", 2.5)
	totals := assembled(uint32(1), uint32(2), uint64(3), uint64(4), uint32(5))
	sections := assembled(
		uint8(1), uint8(0x82), [8]uint32{1, 2, 3, 4, 5, 6, 7, 8},
		uint8(2), uint8(1), uint16(9), "192.0.2.7", uint16(0), uint8(0x82), totals, [2]uint32{}, int64(0), [2]uint16{}, uint32(7), totals,
		uint8(3), uint32(250), uint16(1), int64(99), uint32(30), uint64(900), uint32(80), histogram, uint8(1), uint32(11), [3]uint8{})
	var decoder packet.Decoder
	check := func(data []byte, parts ...string) {
		t.Helper()
		got := assembledJSON(t, &decoder, data)
		for _, part := range parts {
			if !strings.Contains(got, part) {
				t.Errorf("%s is not in\n%s", part, got)
			}
		}
	}
	check(slices.Concat(base, sections),
		`"httpLatency":{"buckets":[[5,2]],"count":"2","sumUs":"600"},"httpOutBytesIn":"8"`,
		`"packetsOut":"0"},{"bytesIn":"3","bytesOut":"4","packetsIn":"1","packetsOut":"2"},{"bytesIn":"0"`,
		`"key":{"gameMessage":1184,"outbound":true,"packet":12,"service":5}`,
		`"gauges":[["busy",2.5]],"hasConnections":true`, `"http":true`, `"peer":"SERVERS (2)"`,
		`"otherConnectionCount":7`, `"phaseUs":["11"]`, `"present":true`)
	check(base, `"report":{"connections":[]`, `"hasConnections":false`, `"peerSplit":false`, `"present":false,"seconds":[]`)
}

func TestCapturedPacketsAreSecret(t *testing.T) {
	const password = "open sesame"
	size := uint16(len(password))
	data := masterPacket(31, uint32(1), uint8(3), int64(0), [2]uint32{}, uint8(0), uint32(0),
		uint16(1), uint32(1), int64(0), uint8(0), uint16(850), int64(0), uint32(8*size), size, password, size, password,
		uint32(0), uint8(1), [8]uint32{}, uint32(1), uint32(0), uint32(size), password)
	var decoder packet.Decoder
	assembledJSON(t, &decoder, data)
	for length := range len(data) + 1 {
		masked := slices.Clone(data[:length])
		decoder.Describe(data[:length], wire.ToServer).Root.Walk(func(f *wire.Field) {
			if f.Kind == wire.Secret {
				clear(masked[f.Start/8 : f.End/8])
			}
		})
		if bytes.Contains(masked, []byte(password[:2])) {
			t.Fatalf("the first %d bytes show the password: %q", length, masked)
		}
	}
}

func TestEveryMasterPacketHasALayout(t *testing.T) {
	for number := uint32(1); number <= 49; number++ {
		id := packet.IDOf(packet.Master, number)
		if !slices.ContainsFunc(packet.All(), func(r packet.Registration) bool { return r.ID == id }) {
			t.Errorf("%s has none", id.Name())
		}
	}
}
