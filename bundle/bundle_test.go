package bundle_test

import (
	"bytes"
	"encoding/binary"
	"errors"
	"io"
	"testing"

	"brickshark/bundle"
	"brickshark/bundle/bundletest"
	"brickshark/decode/fixtures"
)

func open(file []byte) (*bundle.Reader, error) {
	return bundle.NewReader(bytes.NewReader(file), int64(len(file)))
}

func withMetadata(text string) []byte {
	return append(binary.LittleEndian.AppendUint32([]byte(bundle.Magic), uint32(len(text))), text...)
}

func recordBytes(file []byte) []byte { return file[12+binary.LittleEndian.Uint32(file[8:]):] }

func TestRealRecordsAreWrittenBackByteForByte(t *testing.T) {
	for _, run := range fixtures.Runs {
		original := fixtures.Read(run + ".bundle")
		if !bytes.Equal(recordBytes(bundletest.File(nil, bundletest.Records(original))), recordBytes(original)) {
			t.Errorf("%s changed", run)
		}
	}
}

func TestHeaderOfARealRecord(t *testing.T) {
	r := bundletest.Run("two-players")[26]
	from, to := r.Ends()
	if r.Peer.String() != "127.0.0.1:20203" || r.Account != 1 || r.Character != 1152921504606846978 ||
		r.DataBits() != 173 || len(r.Data) != 22 || from != "world 1000:1" || to != "client" || r.FromClient() {
		t.Errorf("got %+v, from %s to %s", r, from, to)
	}
}

func TestEnds(t *testing.T) {
	for want, r := range map[string]bundle.Record{
		"world>everyone":      {Source: bundle.SourceWorld, Direction: bundle.Sent, Flags: bundle.Broadcast},
		"master>world 1100:2": {Source: bundle.SourceWorld, Flags: bundle.MasterLink, Zone: 1100, Instance: 2},
		"server>chat":         {Source: bundle.SourceChat},
		"client>?":            {Source: 9},
	} {
		if from, to := r.Ends(); from+">"+to != want || r.FromClient() {
			t.Errorf("got %s>%s, from a client %v; want %s, false", from, to, r.FromClient(), want)
		}
	}
}

func TestMetadataIsKeptAndWrittenAsDarkflameServerDoes(t *testing.T) {
	reader := fixtures.Must(open(withMetadata(`{"z": {"b": 18446744073709551615, "a": [1.0]}, "A": "<é\u2028>\\u2028\n"}`)))
	want := withMetadata("{\"A\":\"<é\u2028>\\\\u2028\\n\",\"z\":{\"a\":[1.0],\"b\":18446744073709551615}}")
	if got := bundletest.File(reader.Metadata(), nil); !bytes.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestUnusableFiles(t *testing.T) {
	for name, c := range map[string]struct {
		file []byte
		want error
	}{
		"empty":          {nil, bundle.ErrEmpty},
		"short":          {[]byte("DLU"), bundle.ErrNotBundle},
		"other magic":    {[]byte("SQLite format 3\x00"), bundle.ErrNotBundle},
		"only the magic": {[]byte(bundle.Magic), bundle.ErrMetadata},
		"huge metadata":  {[]byte(bundle.Magic + "\xff\xff\xff\xff{}"), bundle.ErrMetadata},
		"cut metadata":   {withMetadata(`{"a":1}`)[:15], bundle.ErrMetadata},
		"no metadata":    {withMetadata(""), bundle.ErrMetadata},
		"not JSON":       {withMetadata("{a}"), bundle.ErrMetadata},
		"two values":     {withMetadata("{}{}"), bundle.ErrMetadata},
		"null":           {withMetadata("null"), bundle.ErrMetadata},
	} {
		if _, err := open(c.file); !errors.Is(err, c.want) {
			t.Errorf("%s: got %v, want %v", name, err, c.want)
		}
	}
}

func countRecords(t *testing.T, reader *bundle.Reader) (n int) {
	for {
		if _, err := reader.Next(); err == io.EOF {
			return n
		} else if err != nil {
			t.Fatal(err)
		}
		n++
	}
}

func TestAFileCutAnywhereKeepsItsWholeRecords(t *testing.T) {
	records := bundletest.Run("first-login")[:2]
	whole, first, none := bundletest.File(nil, records), len(bundletest.File(nil, records[:1])), len(withMetadata("{}"))
	for size := none; size < len(whole); size++ {
		reader := fixtures.Must(open(whole[:size]))
		got, clean := countRecords(t, reader), size == none || size == first
		if (got == 1) != (size >= first) || (reader.Truncation() == nil) != clean {
			t.Fatalf("cut at %d: %d records, truncation %v", size, got, reader.Truncation())
		}
	}
	binary.LittleEndian.PutUint32(whole[first+48:], bundle.MaxPacketSize+1)
	if reader := fixtures.Must(open(whole)); countRecords(t, reader) != 1 || !reader.Truncation().Damaged {
		t.Errorf("an impossible length gives %v", reader.Truncation())
	}
}

func TestAnOversizedPacketIsCut(t *testing.T) {
	r := bundletest.Records(bundletest.File(nil, []bundle.Record{{Data: make([]byte, 300_000)}}))[0]
	if r.Flags != bundle.Cut || r.Bits != 2_400_000 || len(r.Data) != bundle.MaxPacketSize || r.DataBits() != 8*len(r.Data) {
		t.Errorf("got flags %d, %d bits, %d bytes", r.Flags, r.Bits, len(r.Data))
	}
}

func TestAFileThatShrinksIsAnErrorNotAnEnd(t *testing.T) {
	file := fixtures.Read("first-login.bundle")
	reader := fixtures.Must(bundle.NewReader(bytes.NewReader(file[:1000]), int64(len(file))))
	if _, err := reader.Next(); !errors.Is(err, io.ErrUnexpectedEOF) {
		t.Errorf("got %v", err)
	}
}

func TestConnectionsAreThoseOfTheScriptWithOrWithoutPeers(t *testing.T) {
	for _, run := range fixtures.Runs {
		for _, keepPeers := range []bool{true, false} {
			var connections bundle.Connections
			var numbers []int
			for _, record := range bundletest.Run(run) {
				if !keepPeers {
					record.Peer = 0
				}
				numbers = append(numbers, connections.Of(&record))
			}
			for _, sent := range fixtures.Expect(run).PositionsSent {
				if numbers[sent.Record] != sent.Connection {
					t.Fatalf("%s, peers %v: record %d is on %d, want %d", run, keepPeers, sent.Record, numbers[sent.Record], sent.Connection)
				}
			}
		}
	}
}
