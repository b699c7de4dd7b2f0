package pcapimport

import (
	"bytes"
	"encoding/hex"
	"errors"
	"fmt"
	"math/rand/v2"
	"net/netip"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"brickshark/bundle"
	"brickshark/bundle/bundletest"
	"brickshark/bundle/format"
	"brickshark/bundle/lego/scrub"
	"brickshark/bundle/pcap"
	"brickshark/decode/fixtures"
	"brickshark/decode/lego/packet"
	"brickshark/decode/lego/raknet"
)

type expected struct {
	Connections []struct {
		NegotiatedKey      string
		ToServer, ToClient struct {
			Pcap struct{ EncryptedDatagrams int }
		}
		RSA struct{ Cookie, NLittleEndian, CiphertextLittleEndian string }
	}
}

func readFile(t testing.TB, name string) []byte {
	if content, err := os.ReadFile("../../../decode/lego/raknet/testdata/" + name); err == nil {
		return content
	}
	return fixtures.Must(os.ReadFile(fixtures.Outside(t, "dlu/"+name)))
}

func keysOf(t testing.TB, run string) (keys []format.Key) {
	for i, c := range fixtures.Parse[expected](readFile(t, run+".expected.json")).Connections {
		keys = append(keys, format.Key{Line: i + 1, Bytes: [16]byte(fixtures.Must(hex.DecodeString(c.NegotiatedKey)))})
	}
	return keys
}

func framesOf(t testing.TB, name string) (all []format.Frame) {
	file := readFile(t, name)
	fixtures.Must(pcap.Frames(bytes.NewReader(file), int64(len(file)))(func(float64) error { return nil }, func(f *format.Frame) error {
		all = append(all, *f)
		all[len(all)-1].Datagram.Payload = bytes.Clone(f.Datagram.Payload)
		return nil
	}))
	return all
}

type imported struct {
	file    []byte
	records []bundle.Record
	summary Summary
	notices []string
}

func importFrames(all []format.Frame, keys []format.Key) (got imported, err error) {
	var out bytes.Buffer
	got.notices, err = Import(&out, func(_ func(float64) error, visit func(*format.Frame) error) (bool, error) {
		for _, f := range all {
			if err := visit(&f); err != nil {
				return false, err
			}
		}
		return false, nil
	}, keys)
	if err != nil {
		return got, err
	}
	got.file, got.records = out.Bytes(), bundletest.Records(out.Bytes())
	got.summary = SummaryOf(fixtures.Must(bundle.NewReader(bytes.NewReader(got.file), int64(len(got.file)))).Metadata())
	return got, nil
}

// streams is each connection's packets in one direction, as text. A refused login's name, which is kept, is left out.
func streams(records []bundle.Record, withWorld bool) map[string][]string {
	found := map[string][]string{}
	var redactor scrub.Redactor
	for _, r := range records {
		if packet.Identify(r.Data) == packet.IDLoginRequest {
			redactor.Redact(&r)
		}
		key, text := fmt.Sprint(r.Peer, " ", r.Source, " ", r.Direction), fmt.Sprintf("%d %x", r.Bits, r.Data)
		if withWorld {
			text = fmt.Sprint(r.Zone, ":", r.Instance, ":", r.Clone, " account ", r.Account, " ", text)
		}
		if r.IsGap() {
			text = fmt.Sprint("gap ", r.Bits)
		}
		found[key] = append(found[key], text)
	}
	return found
}

func redacted(run string) []bundle.Record {
	records := bundletest.Run(run)
	var redactor scrub.Redactor
	for i := range records {
		redactor.Redact(&records[i])
	}
	return records
}

func TestEachPcapGivesItsBundlesPacketsWithoutSecrets(t *testing.T) {
	secrets := []string{
		"plum-Kettle-41", "not-the-Password-7", "teal-Lantern-88", "mossy-Anvil-23", "amber-Trowel-56", "gray-Thimble-19",
		"e66d7f6b550004d778acfca4b64d1d49", "7ff183c2992cc893431bc5701d109e37", "6f34ca4be7d2796e1f23f0007b457070",
		"6c7bed18d71776ab1f4742f1382a1246", "d717959dd7a4c3a44dc4179687fd7b87",
	}
	for _, run := range fixtures.Runs {
		for _, name := range []string{run + ".pcap", run + ".decrypted.pcap"} {
			t.Run(name, func(t *testing.T) {
				var keys []format.Key
				if name == run+".pcap" {
					keys = keysOf(t, run)
				}
				got := fixtures.Must(importFrames(framesOf(t, name), keys))
				if diff := cmp.Diff(streams(redacted(run), true), streams(got.records, true)); diff != "" {
					t.Errorf("%.3000s", diff)
				}
				if notices := append(got.notices, got.summary.Notices()...); len(notices) > 0 {
					t.Error(notices)
				}
				haystack := bundletest.NewHaystack(got.file)
				for _, secret := range secrets {
					if haystack.Text(secret) > 0 {
						t.Errorf("it holds %s", secret)
					}
				}
				for _, key := range keys {
					if haystack.Count(key.Bytes[:])+haystack.Text(hex.EncodeToString(key.Bytes[:])) > 0 {
						t.Errorf("it holds key %d", key.Line)
					}
				}
			})
		}
	}
}

func TestWithoutKeysOnlyHandshakesAndSizesAreKept(t *testing.T) {
	for _, run := range fixtures.Runs {
		t.Run(run, func(t *testing.T) {
			got := fixtures.Must(importFrames(framesOf(t, run+".pcap"), nil))
			counts := map[uint32]int{}
			for _, r := range got.records {
				if packet.Identify(r.Data) == packet.IDEncrypted && bytes.Equal(r.Data, packet.EncryptedOfSize(len(r.Data))) {
					counts[r.Clone]++
				}
			}
			haystack := bundletest.NewHaystack(got.file)
			for i, c := range fixtures.Parse[expected](readFile(t, run+".expected.json")).Connections {
				if want := c.ToServer.Pcap.EncryptedDatagrams + c.ToClient.Pcap.EncryptedDatagrams; counts[uint32(i+1)] != want {
					t.Errorf("connection %d has %d encrypted datagrams, want %d", i, counts[uint32(i+1)], want)
				}
				for _, value := range []string{c.RSA.Cookie, c.RSA.NLittleEndian, c.RSA.CiphertextLittleEndian} {
					if haystack.Count(fixtures.Must(hex.DecodeString(value))) > 0 {
						t.Errorf("connection %d keeps its key exchange", i)
					}
				}
			}
		})
	}
}

func TestKeysThatFitNothingAreNamedByLine(t *testing.T) {
	frames, keys := framesOf(t, "lossy.pcap"), keysOf(t, "lossy")
	keys[1].Bytes[0]++
	got := fixtures.Must(importFrames(frames, keys))
	text := strings.Join(append(got.notices, got.summary.Notices()...), " ")
	if !strings.Contains(text, "key on line 2 fits no") || !strings.Contains(text, fmt.Sprintf("no key: 1 of the pcap's %d", len(keys))) {
		t.Error(text)
	}
}

// Whatever the pcap misses, what it gives is in order, and gaps count what is missing between.
func TestMissedDatagramsLeaveCountedGaps(t *testing.T) {
	frames, keys, whole := framesOf(t, "lossy.pcap"), keysOf(t, "lossy"), streams(redacted("lossy"), false)
	gaps := 0
	for seed := range uint64(20) {
		random := rand.New(rand.NewPCG(seed, 0))
		kept := slices.DeleteFunc(slices.Clone(frames), func(f format.Frame) bool { return f.Datagram.Size > 2 && random.IntN(8) == 0 })
		for key, packets := range streams(fixtures.Must(importFrames(kept, keys)).records, false) {
			at := 0
			for _, text := range packets {
				lost := 1
				if _, err := fmt.Sscanf(text, "gap %d", &lost); err == nil {
					gaps++
				} else if (at >= len(whole[key]) || whole[key][at] != text) && !isHandshake(text) {
					t.Fatalf("seed %d, %s: packet %d is %.60s", seed, key, at, text)
				}
				at += lost
			}
		}
	}
	if gaps < 20 {
		t.Errorf("only %d gaps", gaps)
	}
}

// isHandshake is true of the records of a connection that has lost all its game packets.
func isHandshake(text string) bool {
	var bits int
	var data []byte
	_, err := fmt.Sscanf(text, "%d %x", &bits, &data)
	return err == nil && data[0] < raknet.IDFirstApplication
}

func TestAPcapThatBeginsInPlayGivesTheRest(t *testing.T) {
	frames := framesOf(t, "first-login.pcap")
	frames = frames[len(frames)*2/3:]
	got, whole := fixtures.Must(importFrames(frames, keysOf(t, "first-login"))), streams(redacted("first-login"), false)
	for key, packets := range streams(got.records, false) {
		if want := whole[key]; len(want) < len(packets) || !slices.Equal(packets, want[len(want)-len(packets):]) {
			t.Errorf("%s: %.500v", key, packets)
		}
	}
	if len(got.records) < 20 || !got.summary.Connections[0].Late {
		t.Errorf("%d records, %+v", len(got.records), got.summary)
	}
	if locked := fixtures.Must(importFrames(frames, nil)); !locked.summary.Connections[0].NeedsKey {
		t.Errorf("%+v", locked.summary)
	}
}

func TestOtherTrafficIsNotTheGames(t *testing.T) {
	random := rand.NewChaCha8([32]byte{})
	var frames []format.Frame
	for i := range 20_000 {
		payload := make([]byte, 3+i%200)
		_, _ = random.Read(payload)
		from, to := netip.AddrPortFrom(netip.MustParseAddr("192.0.2.1"), uint16(3000+i%7)), netip.MustParseAddrPort("192.0.2.2:443")
		frames = append(frames, format.Frame{IsUDP: true, Datagram: format.Datagram{From: from, To: to, Payload: payload, Size: len(payload)}})
	}
	if _, err := importFrames(frames, keysOf(t, "lossy")); !errors.Is(err, format.ErrNoTraffic) {
		t.Error(err)
	}
}

func FuzzImport(f *testing.F) {
	frames, keys := framesOf(f, "first-login.pcap")[:40], keysOf(f, "first-login")
	for i, frame := range frames[:8] {
		f.Add(uint8(i), frame.Datagram.Payload)
	}
	f.Fuzz(func(t *testing.T, at uint8, payload []byte) {
		changed := slices.Clone(frames)
		d := &changed[int(at)%len(changed)].Datagram
		d.Payload, d.Size = payload, len(payload)
		if _, err := importFrames(changed, keys); err != nil {
			t.Error(err)
		}
	})
}
