package clip

import (
	"bytes"
	"errors"
	"math"
	"slices"
	"strings"
	"testing"

	"brickshark/decode/fixtures"
)

func sealed(kind byte, body ...[]byte) string {
	return seal(kind, fixtures.Must(compress(slices.Concat(body...))))
}

func numbers(values ...uint64) []byte { return appendUnsigned(nil, values...) }

func TestWhatChatProgramsDoToALink(t *testing.T) {
	payload := strings.TrimSpace(kept("v1-movement"))
	want := fixtures.Must(Open(payload, Games))
	for _, same := range []string{payload + ").", payload[:len(payload)-1], " " + payload[:70] + "\r\n" + payload[70:] + "\n"} {
		if got, err := Open(same, Games); !bytes.Equal(got, want) {
			t.Errorf("%q gives %v", same, err)
		}
	}
	for length := range len(payload) - 1 {
		if _, err := Open(payload[:length], Games); !errors.Is(err, ErrCut) {
			t.Fatalf("%d characters give %v", length, err)
		}
	}
	for i := 1; i < len(payload)-2; i++ {
		if _, err := Open(payload[:i]+map[bool]string{true: "B", false: "A"}[payload[i] == 'A']+payload[i+1:], Games); err == nil {
			t.Fatalf("a change of character %d went unnoticed", i)
		}
	}
}

func TestHostileLinksAreRefused(t *testing.T) {
	const zstdMagic = "\x28\xb5\x2f\xfd"
	head, lane := appendText(nil, "{}"), numbers(3, 0, 0, 1, 0, 1000, 1, 0)
	leg := func(steps uint64) []byte { return numbers(0, 1, 0, 0, 1000, 0, steps, 0) }
	for name, c := range map[string]struct{ payload, want string }{
		"version":      {"2" + kept("v1-movement")[1:], "has version 2"},
		"kind":         {sealed('Q', head), "kind of clip"},
		"markup":       {"<img onerror=alert(1)>", "does not start with a version"},
		"endless":      {strings.Repeat("1", 1<<20), "longer than the limit"},
		"false length": {"1" + strings.Repeat(".", 40), "claims more"},
		"no zstd":      {seal(ofPackets, []byte("plain text")), "does not unpack"},
		// Blocks that each repeat a byte 128 Ki times, 1.3 GB in all.
		"bomb":         {seal(ofPackets, []byte(zstdMagic+"\x00\x50"+strings.Repeat("\x02\x00\x10\x00", 10_000))), "limit of 8 MiB"},
		"huge window":  {seal(ofPackets, []byte(zstdMagic+"\x00\xf8\x01\x00\x00")), "limit of 8 MiB"},
		"huge content": {seal(ofPackets, []byte(zstdMagic+"\xc0\x50\x00\x00\x00\x00\x00\x01\x00\x00\x01\x00\x00")), "limit of 8 MiB"},
		"metadata":     {sealed(ofPackets, appendText(nil, strings.Repeat("[", 100_000))), "metadata"},
		"records":      {sealed(ofPackets, head, numbers(1, 1, 1<<40), lane), "number of packets"},
		"lane":         {sealed(ofPackets, head, numbers(1, 1, 1), lane, numbers(1, 1, 0, 0, 0, 0)), "impossible connection"},
		"series":       {sealed(ofPackets, head, numbers(1, 1, 2), lane, numbers(0, 1, 0, 0, 0, 0, 0)), "kind of packet"},
		"packet size":  {sealed(ofPackets, head, numbers(1, 1, 1), lane, numbers(0, 1<<30, 0, 0, 0)), "size of packet"},
		"missing data": {sealed(ofPackets, head, numbers(1, 1, 1), lane, numbers(0, 9, 0, 0, 0)), "ends too early"},
		"packet time":  {sealed(ofPackets, head, numbers(1, 1, 1), lane, numbers(0, 1, 0, 0, math.MaxInt64, 0)), "impossible time"},
		"positions":    {sealed(ofMovement, leg(1<<40)), "number of positions"},
		"step time":    {sealed(ofMovement, leg(1), numbers(1<<50, 0, 0, 0, 0)), "impossible time"},
		"coordinate":   {sealed(ofMovement, leg(1), numbers(0, 4*farthest, 0, 0, 0)), "impossible position"},
		"later scene":  {sealed(ofScene, []byte{3}), "of another version"},
		"short scene":  {sealed(ofScene, []byte{1, 0}), "is damaged: its scene ends too early"},
		"trailer":      {sealed(ofMovement, leg(1), numbers(0, 0, 0, 0, 0, 0)), "follows its end"},
	} {
		if _, err := Open(c.payload, Games); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s gives %v", name, err)
		}
	}
}

// Changed payloads hardly ever pass the checksum, so the input is also tried as a body and as a frame.
func FuzzOpen(f *testing.F) {
	for _, name := range []string{"v1-packets", "v1-movement", "v1-scene"} {
		kind, body, err := unseal(kept(name))
		f.Add(kind, fixtures.Must(body, err))
		f.Add(kind, fixtures.Must(compress(body)))
		f.Add(kind, []byte(kept(name)))
	}
	f.Fuzz(func(t *testing.T, kind byte, input []byte) {
		check := func(file []byte, err error) {
			if err == nil {
				if _, err = previewOf(file); err != nil || len(file) > MaxBundle {
					t.Fatalf("a bundle of %d bytes gives %v", len(file), err)
				}
			}
		}
		check(Open(string(input), Games))
		check(Open(seal(kind, input), Games))
		check(unpack(kind, input, Games))
	})
}

func previewOf(file []byte) (Preview, error) {
	x, err := indexOf(file, Games)
	if err != nil {
		return Preview{}, err
	}
	return preview(x)
}
