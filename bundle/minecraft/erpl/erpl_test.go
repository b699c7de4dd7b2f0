package erpl_test

import (
	"bytes"
	"encoding/binary"
	"errors"
	"io"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"brickshark/bundle"
	"brickshark/bundle/bundletest"
	"brickshark/bundle/minecraft/erpl"
	"brickshark/bundle/minecraft/session"
	"brickshark/bundle/minecraft/sessiontest"
	"brickshark/decode/fixtures"
	"brickshark/decode/minecraft/packet"
	"brickshark/decode/wire"
)

func section(file []byte) *io.SectionReader {
	return io.NewSectionReader(bytes.NewReader(file), 0, int64(len(file)))
}

func imported(file []byte) ([]byte, error) {
	var out bytes.Buffer
	err := erpl.Import(&out, section(file))
	return out.Bytes(), err
}

func exported(file []byte) (_ []byte, notes string, err error) {
	var out bytes.Buffer
	lines, err := erpl.Export(&out, section(file))
	return out.Bytes(), strings.Join(lines, "\n"), err
}

func bodyOf[T any](record bundle.Record) *T {
	p, _ := new(packet.Decoder).Decode(record.Data)
	return any(p.Body).(*T)
}

func TestAFileThatJavaWroteReads(t *testing.T) {
	records := bundletest.Records(fixtures.Must(imported(sessiontest.Erpl())))
	want := []string{
		"0 ms, 1 as 41 in 1, <file.erpl_player", "0 ms, 2 as 42 in 2, <file.erpl_player",
		"0 ms, 1 as 41 in 1, >play.position_look", "0 ms, 2 as 42 in 2, >play.chat",
		"130 ms, 1 as 41 in 1, <play.update_health", "130 ms, 1 as 41 in 1, >play.arm_animation",
		"130 ms, 2 as 42 in 2, <file.erpl_unknown", "130 ms, 2 as 42 in 2, >play.look",
	}
	if diff := cmp.Diff(want, sessiontest.Outline(records)); diff != "" {
		t.Fatal(diff)
	}
	moss := bodyOf[packet.ErplPlayer](records[0])
	got := []any{
		moss.UUID.String(), moss.Name.Value, moss.World.Value, moss.X, moss.Y, moss.Z, moss.Yaw, moss.Pitch, moss.Health,
		moss.Inventory, len(moss.Armour), moss.SkinValue.Value, moss.SkinSignature.Value,
		bodyOf[packet.ClientChat](records[3]).Message.Value, bodyOf[packet.ErplUnknown](records[6]).Class.Value,
		bodyOf[packet.ErplUnknown](records[6]).Data, records[7].Data[2:],
	}
	if diff := cmp.Diff([]any{
		"0f1e2d3c-4b5a-3978-8796-a5b4c3d2e1f0", "Moss_Lantern", "a\x00é😀", 8.5, 64.5, -3.25, float32(-90), float32(12.5), 17.5,
		[]wire.Opt[[]byte]{{}, {Set: true, Value: []byte("opaque")}}, 1, "aW52ZW50ZWQ=", "c2lnbmVk",
		"warm down here", "org.example.PacketOfAPlugin", []byte{0, 0, 0xCA, 0xFE}, []byte{0, 1},
	}, got); diff != "" {
		t.Error(diff)
	}
}

// The offsets in Java's file.
const (
	firstPlayerAt = 20
	slotCountAt   = 107
)

func TestAFailureHasItsOffsetAndField(t *testing.T) {
	file := sessiontest.Erpl()
	with := func(at int, data string) []byte { return slices.Concat(file[:at], []byte(data), file[at+len(data):]) }
	direction := bytes.Index(file, []byte("\x00\x02IN"))
	for _, test := range []struct {
		file   []byte
		offset int
		field  string
	}{
		{slices.Concat([]byte{0, 4}, file), 0, "magic"},
		{with(7, "\x02"), 4, "version"},
		{with(8, "\x7F"), 8, "startTime"},
		{with(16, "\xFF"), 16, "playerCount"},
		{file[:firstPlayerAt+3], firstPlayerAt, "uuid"},
		{with(slotCountAt, "\x7F"), slotCountAt, "inventory"},
		{with(direction+2, "UP"), direction, "direction"},
	} {
		out, err := imported(test.file)
		failure, is := errors.AsType[*erpl.Failure](err)
		if !is || failure.Offset != int64(test.offset) || failure.Field != test.field || len(out) > 0 || !strings.Contains(err.Error(), "description only") {
			t.Errorf("the error is %v, want %s at %d", err, test.field, test.offset)
		}
	}
}

func TestWhatComesBeforeDamageIsKept(t *testing.T) {
	file := sessiontest.Erpl()
	huge := slices.Concat(file[:len(file)-6], binary.BigEndian.AppendUint32(nil, 3<<20), make([]byte, 3<<20))
	for _, test := range []struct {
		file    []byte
		records int
		notice  string
	}{
		{file[:len(file)-1], 7, `"data" of packet 4 of frame 3: the count is more than the file can hold`},
		{huge, 7, "more than the limit of 2 MiB"},
		{slices.Concat(file, []byte("more")), 8, "4 bytes follow"},
	} {
		out := fixtures.Must(imported(test.file))
		if notices := sessiontest.Notices(out); len(bundletest.Records(out)) != test.records || !strings.Contains(notices, test.notice) {
			t.Errorf("%d records, and %q", len(bundletest.Records(out)), notices)
		}
	}
}

func TestAPlayerWhoIsNotInTheHeaderIsKept(t *testing.T) {
	file := sessiontest.Erpl()
	file[firstPlayerAt] ^= 1
	records := bundletest.Records(fixtures.Must(imported(file)))
	if got := bodyOf[packet.ErplUnlisted](records[2]).UUID.String(); !strings.HasPrefix(got, "0f1e") || records[3].Account != 3 {
		t.Errorf("%s is listed as %v", got, sessiontest.Outline(records))
	}
}

func TestJavasFileIsWrittenBackWithItsHeaderAndPackets(t *testing.T) {
	first := fixtures.Must(imported(sessiontest.Erpl()))
	file, _, err := exported(first)
	headerSize := bytes.Index(sessiontest.Erpl(), []byte("net.minecraft")) - 2
	if err != nil || !bytes.HasPrefix(file, sessiontest.Erpl()[:headerSize]) {
		t.Fatalf("up to its first packet the file differs from Java's: %v", err)
	}
	want := bundletest.Records(first)
	for i := range want {
		want[i].Time -= want[i].Time % 50_000
	}
	if diff := cmp.Diff(want, bundletest.Records(fixtures.Must(imported(file)))); diff != "" {
		t.Error(diff)
	}
}

func TestASessionsPlaySurvivesExport(t *testing.T) {
	file, notes, err := exported(sessiontest.Bundle("meadow"))
	if err != nil || !strings.Contains(notes, "8 packet(s) of handshakes") || strings.Contains(notes, "made-up") {
		t.Fatal(err, notes)
	}
	records := bundletest.Records(fixtures.Must(imported(file)))
	for i, player := range sessiontest.Expect("meadow").Players {
		if got := bodyOf[packet.ErplPlayer](records[i]); got.Name.Value != player.Name || got.EntityID != player.EntityID || got.Y == 0 {
			t.Errorf("the header has %+v", got)
		}
	}
	sent := slices.DeleteFunc(sessiontest.Records("meadow"), func(r bundle.Record) bool { return packet.Identify(r.Data).State != packet.Play })
	if !slices.EqualFunc(sent, records[2:], func(a, b bundle.Record) bool {
		return bytes.Equal(a.Data, b.Data) && a.Account == b.Account && a.Time >= b.Time && a.Time < b.Time+50_000
	}) {
		t.Error("the packets differ")
	}
}

func TestExportSaysWhatItMadeUpAndLeftOut(t *testing.T) {
	flying := fixtures.Must(packet.Records(&packet.ClientFlying{}))[0]
	records := []bundle.Record{{Account: 1, Data: flying}, {Account: 1, Flags: bundle.Gap}, {Account: 1, Data: []byte{flying[0], 0x70}}, {Account: 2, Instance: 2, Data: flying}}
	_, notes, err := exported(bundletest.File(session.Metadata(), records))
	for _, want := range []string{"1 gap(s)", "1 packet(s) have no class", "of 2 player(s)", "servers apart"} {
		if err != nil || !strings.Contains(notes, want) {
			t.Errorf("%v: %q lacks %q", err, notes, want)
		}
	}
	records[3].Time = 25 * 3600e6
	if _, _, err := exported(bundletest.File(session.Metadata(), records)); err == nil || !strings.Contains(err.Error(), "more than a day") {
		t.Errorf("the error is %v", err)
	}
}

func FuzzImport(f *testing.F) {
	f.Add(sessiontest.Erpl())
	f.Fuzz(func(t *testing.T, file []byte) {
		out, err := imported(file)
		if _, isPlaced := errors.AsType[*erpl.Failure](err); err != nil && !isPlaced {
			t.Fatal(err)
		}
		if err == nil {
			bundletest.Records(out)
		}
	})
}
