package liveimport_test

import (
	"archive/zip"
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"brickshark/bundle/bundletest"
	"brickshark/bundle/format"
	"brickshark/bundle/lego/liveimport"
	"brickshark/decode/fixtures"
	"brickshark/decode/lego/packet"
)

// uninflatable is a zip of one packet whose bytes are not what its header says.
func uninflatable(method uint16) []byte {
	var file bytes.Buffer
	archive := zip.NewWriter(&file)
	header := &zip.FileHeader{Name: "1_2004-50150_[53].bin", Method: method, CompressedSize64: 3, UncompressedSize64: 3, CRC32: 1}
	fixtures.Must(fixtures.Must(archive.CreateRaw(header)).Write([]byte{0xFF, 0xFF, 0xFF}))
	return fixtures.Must(&file, archive.Close()).Bytes()
}

func TestZipsWithoutAUsablePacketConvertToNothing(t *testing.T) {
	const deflate64 = 9
	cutLogin := bundletest.Run("first-login")[2:3]
	cutLogin[0].Data = cutLogin[0].Data[:100]
	for _, content := range [][]byte{uninflatable(zip.Store), uninflatable(zip.Deflate), uninflatable(deflate64), bundletest.TrafficZip(cutLogin)} {
		var out bytes.Buffer
		result, err := liveimport.Import(&out, "", []format.TrafficZip{zipOf("a", content)})
		if !errors.Is(err, format.ErrNoZip) || out.Len() > 0 || len(result.Problems) != 1 {
			t.Errorf("got %+v, %v", result, err)
		}
	}
}

func TestNumberedDownloadsFollowInOrderAndCopiesAreLeftOut(t *testing.T) {
	original, root := bundletest.Run("first-login")[18:], t.TempDir()
	for name, part := range map[string][2]int{
		"world_traffic.zip": {0, 10}, "world_traffic (1).zip": {0, 10}, "world_traffic (2).zip": {10, 20}, "World_Traffic (10).zip": {20, 30},
	} {
		fixtures.Must(0, os.WriteFile(filepath.Join(root, name), bundletest.TrafficZip(original[part[0]:part[1]]), 0o600))
	}
	var out bytes.Buffer
	result := fixtures.Must(liveimport.Import(&out, "", zipsIn(t, root)))
	want := []format.Problem{{Zip: "world_traffic (1).zip", Reason: "it holds the same packets as world_traffic.zip, and is left out"}}
	if result.Packets != 30 || !slices.Equal(result.Problems, want) {
		t.Fatalf("got %+v", result)
	}
	for i, record := range bundletest.Records(out.Bytes()) {
		if packet.Identify(record.Data) != packet.Identify(original[i].Data) {
			t.Fatalf("record %d is out of order", i)
		}
	}
}

func zipsIn(t *testing.T, folder string) (zips []format.TrafficZip) {
	for _, path := range fixtures.Must(liveimport.Find(folder, func(err error) { t.Error(err) }))[0].Paths {
		zips = append(zips, zipOf(filepath.Base(path), fixtures.Must(os.ReadFile(path))))
	}
	return zips
}

func TestRealSessionsHideTheirIDAndKeepTheirLinkName(t *testing.T) {
	// The fingerprints are of the bundles that the first release made.
	for session, linkName := range map[string]string{
		"1200-nimbus-station": "j4XOB_WxtlGL",
		"1251-property-b":     "woMSKVxwZQFn",
		"1300-gnarled-forest": "JpOzfGT5uVWh",
		"1800-crux-prime":     "bD4m_97-q9M_",
	} {
		folder := fixtures.Outside(t, "live-2014/"+session)
		var summary struct {
			Player struct {
				ID int64 `json:"object_id"`
			}
		}
		fixtures.Unmarshal(fixtures.Must(os.ReadFile(filepath.Join(folder, "summary.json"))), &summary)
		var imported, viewed bytes.Buffer
		zips := zipsIn(t, folder)
		fixtures.Must(liveimport.Import(&imported, "", zips))
		fixtures.Must(liveimport.View(&viewed, "", zips, liveimport.Estimated, ""))
		if left := bundletest.NewHaystack(imported.Bytes()).ID(summary.Player.ID); left > 0 {
			t.Errorf("%s: the ID is left %d times", session, left)
		}
		if records := bundletest.Records(viewed.Bytes()); records[len(records)-1].Character != summary.Player.ID || strings.Contains(viewed.String(), `"portable":true`) {
			t.Errorf("%s: the view does not have the zip's ID, or passes for portable", session)
		}
		if got := fixtures.Must(liveimport.LinkName("dropped files", zips)); got != linkName {
			t.Errorf("%s: links made before no longer match %s", session, got)
		}
	}
}
