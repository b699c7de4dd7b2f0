package session

import (
	"bytes"
	"encoding/json"
	"net/netip"
	"slices"
	"strings"
	"testing"

	"brickshark/bundle"
	"brickshark/decode/fixtures"
	"brickshark/decode/minecraft/packet"
	"brickshark/decode/minecraft/stream"
	"brickshark/decode/wire"
)

// stored is the records that one connection makes of some payloads.
func stored(packets ...stream.Packet) (records []bundle.Record) {
	c := NewLabeller(func(record bundle.Record) {
		record.Data = slices.Clone(record.Data)
		records = append(records, record)
	}).Open(netip.AddrPort{}, netip.AddrPort{})
	for _, p := range packets {
		c.Packet(p)
	}
	return records
}

func sent(body wire.Layout) stream.Packet {
	return stream.Packet{State: typeOf(body).State, Direction: typeOf(body).Direction, Data: fixtures.Must(packet.Marshal(body))}
}

func mustBeStoredAs(t *testing.T, given, want wire.Layout) {
	t.Helper()
	if got := stored(sent(given))[0].Data; !bytes.Equal(got, fixtures.Must(packet.Records(want))[0]) {
		t.Errorf("%+v is stored as %q", given, got)
	}
}

func TestTypedPasswordsAreRemoved(t *testing.T) {
	for line, want := range map[string]string{
		"/login hunter2":              "/login [removed]",
		"/L hunter2":                  "/L [removed]",
		" /reg hunter2 hunter2":       " /reg [removed]",
		"/authme:register <a> <a>":    "/authme:register [removed]",
		"/changepassword  old new":    "/changepassword [removed]",
		"/cp old new":                 "/cp [removed]",
		"t/login hunter2":             "t/login [removed]",
		"//login hunter2":             "//login [removed]",
		"/msg Orrin /login hunter2":   "/msg Orrin /login [removed]",
		"/login":                      "/login",
		"/list all":                   "/list all",
		"my w/l ratio":                "my w/l ratio",
		"login is broken, and /spawn": "login is broken, and /spawn",
	} {
		mustBeStoredAs(t, &packet.ClientChat{Message: wire.NewText(line)}, &packet.ClientChat{Message: wire.NewText(want)})
		mustBeStoredAs(t, &packet.ClientTabComplete{Text: wire.NewText(line)}, &packet.ClientTabComplete{Text: wire.NewText(want)})
	}
}

func TestPasswordsThatTheServerRepeatsAreRemoved(t *testing.T) {
	for document, want := range map[string]string{
		`{"text":"[Spy] Orrin: /login a\"b","bold":true}`: `{"text":"[Spy] Orrin: /login [removed]","bold":true}`,
		`"§7/l hunter2"`:                          `"§7/l [removed]"`,
		`{"text":"/login","extra":[" hunter2"]}`:  `{"text":"/login [removed]"}`,
		`{"text":"/login ","extra":["hunter2"]}`:  `{"text":"/login [removed]"}`,
		`{"text":"Type /login §e<password>"}`:     `{"text":"Type /login §e<password>"}`,
		`{"text":"Type /login \u003cpassword>."}`: `{"text":"Type /login \u003cpassword>."}`,
	} {
		mustBeStoredAs(t, &packet.Chat{Message: wire.NewText(document)}, &packet.Chat{Message: wire.NewText(want)})
		mustBeStoredAs(t, &packet.KickDisconnect{Reason: wire.NewText(document)}, &packet.KickDisconnect{Reason: wire.NewText(want)})
	}
}

func TestNoPartOfARepeatedPasswordIsLeftInAnotherComponent(t *testing.T) {
	for document, want := range map[string]string{
		`{"text":"/changepassword old ","extra":["hunter.two"]}`:        `{"text":"/changepassword [removed]"}`,
		`{"text":"Use /login <word>, not /login","extra":[" hunter2"]}`: `{"text":"Use /login <word>, not /login [removed]"}`,
	} {
		mustBeStoredAs(t, &packet.Chat{Message: wire.NewText(document)}, &packet.Chat{Message: wire.NewText(want)})
		mustBeStoredAs(t, &packet.Chat{Message: wire.NewText(want)}, &packet.Chat{Message: wire.NewText(want)})
	}
}

func TestAPasswordInAnEchoReplayPacketOfAnUnknownClassBecomesAGap(t *testing.T) {
	for data, isGap := range map[string]bool{"\x0e/login hunter2": true, "\x06/spawn": false} {
		unknown := packet.ErplUnknown{Class: wire.NewText("C01PacketChatMessage"), Data: []byte(data)}
		if record := stored(sent(&packet.ClientErplUnknown{ErplUnknown: unknown}))[0]; record.IsGap() != isGap {
			t.Errorf("%q is stored as %q", data, record.Data)
		}
	}
}

func TestAnAnswerThatCompletesAPasswordIsRemoved(t *testing.T) {
	ask := func(line string) stream.Packet { return sent(&packet.ClientTabComplete{Text: wire.NewText(line)}) }
	answer := func(match string) stream.Packet {
		return sent(&packet.TabComplete{Matches: []wire.Text{wire.NewText(match)}})
	}
	records := stored(ask("/sp"), ask("/login hunt"), answer("/spawn"), answer("hunter2"), ask("Orr"), answer("Orrin"))
	if bytes.Contains(records[3].Data, []byte("hunt")) || !bytes.Contains(records[5].Data, []byte("Orrin")) {
		t.Errorf("the answers are %q and %q", records[3].Data, records[5].Data)
	}
}

func TestForwardingDataIsRemovedFromTheHandshake(t *testing.T) {
	for host, want := range map[string]string{
		"mc.example\x00192.0.2.7\x00069a79f444e94726a5befca90e38aaf5\x00[{\"name\":\"token\"}]": "mc.example\x00[removed]",
		"mc.example///192.0.2.7:50000///1700000000///c2ln\x00FML\x00":                           "mc.example\x00[removed]",
		"mc.example\x00FML\x00": "mc.example\x00FML\x00",
		"mc.example":            "mc.example",
	} {
		mustBeStoredAs(t, &packet.SetProtocol{ServerHost: wire.NewText(host)}, &packet.SetProtocol{ServerHost: wire.NewText(want)})
	}
}

func TestABrokenPacketWithAPasswordBecomesAGap(t *testing.T) {
	for _, payload := range []string{"\x01\x7f/login hunter2", "\x01\x02hi/l hunter2", "\x81\x00\x0e/login hunter2"} {
		record := stored(stream.Packet{State: packet.Play, Direction: wire.ToServer, Data: []byte(payload)})[0]
		if !record.IsGap() || record.Data != nil {
			t.Errorf("%q is stored as %q", payload, record.Data)
		}
	}
}

func FuzzSecrets(f *testing.F) {
	f.Add("t", `a\"b`)
	f.Add(`§c/l "`, "/reg ")
	f.Fuzz(func(t *testing.T, before, after string) {
		line := before + " /login hunter2" + after
		if len(line) > 1000 || strings.Count(line, "hunter2") > 1 {
			return
		}
		quoted := string(fixtures.Must(json.Marshal(line)))
		for _, record := range stored(sent(&packet.ClientChat{Message: wire.NewText(line)}), sent(&packet.Chat{Message: wire.NewText(quoted)})) {
			if bytes.Contains(record.Data, []byte("hunter2")) {
				t.Errorf("%q", record.Data)
			}
		}
	})
}
