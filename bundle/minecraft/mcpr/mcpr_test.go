package mcpr_test

import (
	"bytes"
	"encoding/binary"
	"io"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"brickshark/bundle/bundletest"
	"brickshark/bundle/minecraft/mcpr"
	"brickshark/bundle/minecraft/sessiontest"
	"brickshark/decode/fixtures"
	"brickshark/decode/minecraft/packet"
	"brickshark/decode/wire"
)

func imported(file []byte) ([]byte, error) {
	var out bytes.Buffer
	err := mcpr.Importer{}.ImportFile(&out, io.NewSectionReader(bytes.NewReader(file), 0, int64(len(file))))
	return out.Bytes(), err
}

const (
	withLogin    = `{"date": 1700000000000, "fileFormatVersion": 14, "protocol": 47, "selfId": -1}`
	withoutLogin = `{"date": 1700000000000, "fileFormatVersion": 1, "selfId": 9}`
)

func recording(facts string, packets ...string) []byte {
	return bundletest.Zip("mods.json", "{}", "metaData.json", facts, "recording.tmcpr", strings.Join(packets, ""))
}

func framed(milliseconds uint32, payload []byte) string {
	return string(binary.BigEndian.AppendUint32(binary.BigEndian.AppendUint32(nil, milliseconds), uint32(len(payload)))) + string(payload)
}

func at(milliseconds uint32, body wire.Layout) string {
	return framed(milliseconds, fixtures.Must(packet.Marshal(body)))
}

func TestARecordingThatJavaZippedReads(t *testing.T) {
	out := fixtures.Must(imported(sessiontest.Mcpr()))
	records := bundletest.Records(out)
	if diff := cmp.Diff([]string{
		"0 ms, 1 as 0 in 0, <login.success", "20 ms, 1 as 41 in 3, <play.login", "40 ms, 1 as 41 in 3, <play.position",
		"90 ms, 1 as 41 in 3, <play.named_entity_spawn", "140 ms, 1 as 41 in 3, <play.rel_entity_move", "1500 ms, 1 as 41 in 3, <play.chat",
	}, sessiontest.Outline(records)); diff != "" {
		t.Error(diff)
	}
	for _, record := range records {
		if p, status := new(packet.Decoder).Decode(record.Data); status != wire.Exact {
			t.Errorf("%s is %v", p.Type, status)
		}
	}
	if notices := sessiontest.Notices(out); !strings.Contains(notices, "packets that the server did not send") || bytes.Contains(out, []byte("example.org")) {
		t.Errorf("the notices are %q, or the server's name is kept", notices)
	}
}

func TestEachKindOfRecordingGetsItsPlayer(t *testing.T) {
	tick := at(5, &packet.UpdateTime{})
	placeholder := at(0, &packet.LoginSuccess{UUID: wire.NewText("d41d8cd9-8f00-3204-a980-0998ecf8427e"), Username: wire.NewText("Player")})
	for _, test := range []struct {
		file         []byte
		want, notice string
	}{
		{recording(withoutLogin, at(7, &packet.PlayLogin{EntityID: 3, Dimension: -1}), framed(8, nil), tick), "7 ms, 1 as 3 in 2, <play.login; 7 ms, 1 as 3 in 2, <play.update_time", ""},
		{recording(withoutLogin, tick), "5 ms, 1 as 9 in 1, <play.update_time", ""},
		{recording(withLogin, placeholder, at(0, &packet.PlayLogin{EntityID: ^3})), "0 ms, 1 as 3 in 1, <play.login", "editor"},
		{recording(withoutLogin, tick, tick[:12]), "5 ms, 1 as 9 in 1, <play.update_time", "at offset 25 of recording.tmcpr: it ends within a packet"},
	} {
		out := fixtures.Must(imported(test.file))
		got := strings.Join(sessiontest.Outline(bundletest.Records(out)), "; ")
		if got != test.want || !strings.Contains(sessiontest.Notices(out), test.notice) {
			t.Errorf("got %s\nwant %s\n%s", got, test.want, sessiontest.Notices(out))
		}
	}
}

func TestARecordingThatCannotBeReadSaysWhy(t *testing.T) {
	for want, file := range map[string][]byte{
		"protocol 340 (Minecraft 1.12.2)": recording(`{"fileFormatVersion": 9}`),
		"protocol 763 (Minecraft 1.20":    recording(`{"fileFormatVersion": 14, "protocol": 763}`),
		"names no protocol":               recording(`{"fileFormatVersion": 10}`),
		"metaData.json does not read":     recording(`[`),
		"has no metaData.json":            bundletest.Zip("recording.tmcpr", ""),
		"cut short":                       sessiontest.Mcpr()[:300],
		"larger than the protocol's":      recording(withLogin, "\x00\x00\x00\x00\x7F\xFF\xFF\xFF"),
		"inflate to more than 64 MiB":     recording(withLogin, string(make([]byte, 11<<20))),
	} {
		if out, err := imported(file); err == nil || !strings.Contains(err.Error(), want) || len(out) > 0 {
			t.Errorf("the error is %v, want %q", err, want)
		}
	}
}

func FuzzImport(f *testing.F) {
	f.Add(withLogin, at(0, &packet.LoginSuccess{})+at(9, &packet.PlayLogin{EntityID: -4}))
	f.Add(withoutLogin, at(3, &packet.Respawn{}))
	f.Fuzz(func(_ *testing.T, facts, packets string) {
		if out, err := imported(recording(facts, packets)); err == nil {
			bundletest.Records(out)
		}
	})
}
