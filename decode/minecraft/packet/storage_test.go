package packet_test

import (
	"bytes"
	"compress/flate"
	"errors"
	"math/rand/v2"
	"slices"
	"testing"

	"brickshark/bundle"
	"brickshark/decode/fixtures"
	"brickshark/decode/minecraft/packet"
	"brickshark/decode/wire"
)

// message is the payload of a custom_payload, whose data is zeros for seed 0 and otherwise incompressible.
func message(size int, seed byte) []byte {
	payload := make([]byte, size)
	payload[0] = 0x3F
	if seed != 0 {
		fixtures.Must(rand.NewChaCha8([32]byte{seed}).Read(payload[2:]))
	}
	return payload
}

func stored(payload []byte) [][]byte {
	return fixtures.Must(packet.Store(packet.Play, wire.ToClient, payload))
}

// joined gives the payloads that come of records.
func joined(records ...[]byte) (payloads [][]byte) {
	var joiner packet.Joiner
	for _, record := range records {
		if _, payload, err := packet.Load(joiner.Add(record)); err == nil {
			payloads = append(payloads, payload)
		}
	}
	return payloads
}

func TestAPacketOfAnySizeIsStoredWhole(t *testing.T) {
	for _, test := range []struct {
		payload []byte
		form    packet.Form
		records int
	}{
		{message(packet.MaxRecord-1, 1), packet.Plain, 1},
		{message(packet.MaxRecord, 0), packet.Deflated, 1},
		{message(packet.MaxPayload, 0), packet.Deflated, 1},
		{message(packet.MaxRecord, 1), packet.Spread, 2},
		{message(packet.MaxPayload, 1), packet.Spread, 9},
	} {
		var d packet.Decoder
		records := stored(test.payload)
		for _, record := range records {
			_, status := d.Decode(record)
			if len(record) > bundle.MaxPacketSize || packet.FormOf(record) != test.form || status != wire.Exact ||
				packet.Identify(record).Name() != "custom_payload" || len(d.Describe(record).Root.AppendJSON(nil)) > 100 {
				t.Errorf("of %d bytes, a record has %d in form %d, and is %s", len(test.payload), len(record), packet.FormOf(record), status)
			}
		}
		if got := joined(records...); len(records) != test.records || len(got) != 1 || !bytes.Equal(got[0], test.payload) {
			t.Errorf("%d bytes take %d records, which give %d packets", len(test.payload), len(records), len(got))
		}
	}
	if _, err := packet.Store(packet.Play, wire.ToClient, message(packet.MaxPayload+1, 0)); !errors.Is(err, packet.ErrTooLarge) {
		t.Errorf("a byte more gives %v", err)
	}
}

// These are version 1 of the three forms. Every later release must read them.
func TestRecordsAreReadAsTheyWereStored(t *testing.T) {
	deflated := []byte{0x01, 0x01, 0x00, 0xFE, 0xFF, 0x2A} // a stored block with one byte
	checksum := []byte{0xC8, 0x31, 0x3B, 0xB0}
	for _, records := range [][][]byte{
		{{0x0B, 0x00, 0x2A}},
		{slices.Concat([]byte{0x1B, 0x00}, deflated)},
		{slices.Concat([]byte{0x2B, 0x00, 0, 2}, checksum, deflated[:2]), slices.Concat([]byte{0x2B, 0x00, 1, 2}, checksum, deflated[2:])},
	} {
		if got := joined(records...); len(got) != 1 || !bytes.Equal(got[0], []byte{0x00, 0x2A}) || packet.Identify(records[0]) != typeOf(new(packet.KeepAlive)) {
			t.Errorf("%x gives %x", records, got)
		}
	}
}

func TestPartsJoinOnlyIfAllAreThereAndSound(t *testing.T) {
	first, second := message(600<<10, 1), message(600<<10, 2)
	a, b := stored(first), stored(second)
	damaged := slices.Clone(a[1])
	damaged[100]++
	for name, test := range map[string]struct{ records, want [][]byte }{
		"mixed":         {[][]byte{a[0], b[0], b[1], a[1], a[2], b[2]}, [][]byte{first, second}},
		"sent to two":   {[][]byte{a[0], a[0], a[1], a[1], a[2], a[2]}, [][]byte{first, first}},
		"one missing":   {[][]byte{a[0], a[2], b[0], b[1], b[2]}, [][]byte{second}},
		"no first":      {a[1:], nil},
		"damaged":       {[][]byte{a[0], damaged, a[2]}, nil},
		"too many open": {slices.Concat(a[:1], slices.Repeat(b[:1], 8), a[1:]), nil},
	} {
		if got := joined(test.records...); !slices.EqualFunc(got, test.want, bytes.Equal) {
			t.Errorf("%s: got %d packets", name, len(got))
		}
	}
}

func TestInflatingStopsAtTheProtocolsLimit(t *testing.T) {
	record := bytes.NewBuffer([]byte{0x1B, 0x3F})
	writer := fixtures.Must(flate.NewWriter(record, flate.BestSpeed))
	fixtures.Must(writer.Write(make([]byte, 2*packet.MaxPayload)))
	fixtures.Must(0, writer.Flush()) // it has no end, so reading on would give another error
	if _, _, err := packet.Load(record.Bytes()); !errors.Is(err, packet.ErrTooLarge) {
		t.Errorf("got %v", err)
	}
	if _, status := new(packet.Decoder).Decode(record.Bytes()); status != wire.Partial {
		t.Errorf("it is %s", status)
	}
}

func FuzzJoiner(f *testing.F) {
	f.Add([]byte{0x2B, 0, 0, 2, 0, 0, 0, 0}, []byte{0x2B, 0, 1, 2, 0, 0, 0, 0})
	f.Fuzz(func(t *testing.T, first, second []byte) {
		var joiner packet.Joiner
		for _, record := range [][]byte{first, second} {
			if whole := joiner.Add(record); packet.FormOf(whole) == packet.Spread || len(whole) > len(first)+len(second) {
				t.Fatalf("got %x", whole)
			}
		}
	})
}
