package liveimport_test

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"brickshark/bundle"
	"brickshark/bundle/bundletest"
	"brickshark/bundle/format"
	"brickshark/bundle/lego/liveimport"
	"brickshark/bundle/lego/scrub"
	"brickshark/decode/fixtures"
	"brickshark/decode/lego/packet"
)

func zipOf(name string, content []byte) format.TrafficZip {
	return format.TrafficZip{Name: name, File: bytes.NewReader(content), Size: int64(len(content))}
}

func TestZipsAreJoinedInPlayOrder(t *testing.T) {
	original := bundletest.Run("first-login")
	var out bytes.Buffer
	result, err := liveimport.Import(&out, "session", []format.TrafficZip{
		zipOf("world10_traffic.zip", bundletest.TrafficZip(original[60:])),
		zipOf("World2_Traffic.zip", bundletest.TrafficZip(original[18:60], "notes.txt", "x", "5_2004-50150_[24]_(1of81).bin", "x", "6_2004-50150_[24].bin", "")),
		zipOf("world3_traffic.zip", []byte("PK\x03\x04 and no more")),
		zipOf("char_traffic.zip", bundletest.TrafficZip(original[8:18])),
		zipOf("auth_traffic.zip", bundletest.TrafficZip(original[:8], "0_50150-1001_3_[53].bin", string(original[2].Data[:100]))),
	})
	if err != nil || result.Zips != 4 || result.Packets != len(original) || result.Skipped != 4 || result.Characters != 1 ||
		len(result.Problems) != 1 || result.Problems[0].Zip != "world3_traffic.zip" {
		t.Fatalf("got %+v, %v", result, err)
	}
	records := bundletest.Records(out.Bytes())
	for i, r := range records {
		if packet.Identify(r.Data) != packet.Identify(original[i].Data) || r.Direction != original[i].Direction || r.Source != original[i].Source ||
			r.Time != bundletest.ZipTime.UnixMicro()+1000*int64(i) || r.Seq != uint32(i+1) || r.Peer != 0 {
			t.Fatalf("record %d is %+v", i, r)
		}
	}
	if r := records[59]; r.Zone != 1000 || r.Character != scrub.PlaceholderBase+1 || records[18].Zone != 0 || records[60].Character != 0 {
		t.Errorf("zone and character do not follow the packets of their own zip: %+v", r)
	}
}

func TestADamagedEntryIsNamedAndTheRestConverts(t *testing.T) {
	content := bundletest.TrafficZip(bundletest.Run("first-login")[:3])
	content[100] ^= 0xFF // inside the first entry's data
	result, err := liveimport.Import(&bytes.Buffer{}, "", []format.TrafficZip{zipOf("a", content)})
	if err != nil || result.Packets != 2 || len(result.Problems) != 1 || !strings.Contains(result.Problems[0].Reason, "0_50150-2004_10") {
		t.Errorf("got %+v, %v", result, err)
	}
}

func TestAnOversizedPacketIsCut(t *testing.T) {
	var out bytes.Buffer
	fixtures.Must(liveimport.Import(&out, "", []format.TrafficZip{zipOf("a", bundletest.TrafficZip([]bundle.Record{{Data: bytes.Repeat([]byte{200}, 300_000)}}))}))
	if r := bundletest.Records(out.Bytes())[0]; r.Flags != bundle.Cut || r.Bits != 2_400_000 {
		t.Errorf("flags %d, %d bits", r.Flags, r.Bits)
	}
}

func TestScenariosGetDistinctNames(t *testing.T) {
	root := t.TempDir()
	for _, path := range []string{"a b/world_traffic.zip", "a/b/CHAR_TRAFFIC.ZIP", "é/x_traffic.zip", "x_traffic.zip", "c/other.zip", "d/._x_traffic.zip"} {
		fixtures.Must(0, os.MkdirAll(filepath.Join(root, filepath.Dir(path)), 0o700))
		fixtures.Must(0, os.WriteFile(filepath.Join(root, path), nil, 0o600))
	}
	var got []string
	for _, scenario := range fixtures.Must(liveimport.Find(root, func(err error) { t.Error(err) })) {
		got = append(got, scenario.Output)
	}
	if want := []string{"_.bundle", "a_b.bundle", "a_b-2.bundle", "__.bundle"}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func FuzzZip(f *testing.F) {
	f.Add(bundletest.TrafficZip(bundletest.Run("first-login")[18:32]))
	f.Fuzz(func(t *testing.T, content []byte) {
		var out bytes.Buffer
		result, err := liveimport.Import(&out, "", []format.TrafficZip{zipOf("a", content)})
		if !errors.Is(err, format.ErrNoZip) && (err != nil || len(bundletest.Records(out.Bytes())) != result.Packets) {
			t.Fatalf("got %+v, %v", result, err)
		}
	})
}
