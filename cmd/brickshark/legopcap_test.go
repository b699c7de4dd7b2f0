package main

import (
	"net/netip"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"brickshark/bundle/asheron/pcapimport/pcaptest"
	"brickshark/decode/fixtures"
	"brickshark/decode/lego/raknet"
)

const firstLoginPcap = "../../decode/lego/raknet/testdata/first-login.pcap"

func firstLoginKeys(t *testing.T) string {
	var text string
	expected := fixtures.Must(os.ReadFile(strings.TrimSuffix(firstLoginPcap, "pcap") + "expected.json"))
	for _, c := range fixtures.Parse[struct{ Connections []struct{ AESKey string } }](expected).Connections {
		text += c.AESKey + "\n"
	}
	return write(t, "login.keys", []byte(text))
}

func TestCommandsOpenAnEncryptedPcapWithKeys(t *testing.T) {
	keys := firstLoginKeys(t)
	for want, args := range map[string][]string{
		"119 packets\n":             {"info", firstLoginPcap},
		"0 error(s)":                {"check", firstLoginPcap},
		"tamsin_q failed to log in": {"events", firstLoginPcap},
		"ID_DISCONNECTION":          {"connections", firstLoginPcap},
		"first-login.pcap:1\n":      {"search", "-c", `name == "CREATE_CHARACTER"`, firstLoginPcap},
		"netVersion":                {"packet", firstLoginPcap + ":0"},
		"CHARACTER_LIST":            {"table", firstLoginPcap, "-", "--format", "csv"},
	} {
		got, warnings, err := run(append(args, "--keys", keys)...)
		if err != nil || !strings.Contains(got, want) || strings.Contains(warnings, "key") {
			t.Errorf("%s: %v, %s, %.800s", args[0], err, warnings, got)
		}
	}
	if _, _, err := run("export", firstLoginPcap, keys, "--keys", keys); err == nil || !strings.Contains(err.Error(), "a file of keys") {
		t.Error(err)
	}
}

func TestAnEncryptedPcapSaysThatKeysWouldAddTheRest(t *testing.T) {
	wrong := write(t, "wrong.keys", []byte(strings.Repeat("ab", 16)))
	got, warnings, err := run("connections", firstLoginPcap, "--keys", wrong)
	if err != nil || !strings.Contains(got, "127.0.0.1:1001. It connected.") ||
		!strings.Contains(warnings, "No key in the file fits") || !strings.Contains(warnings, "keys would add the rest") {
		t.Error(err, warnings, got)
	}
	if got := must(t, "connections", firstLoginPcap, "--json"); !strings.Contains(got, "the server answers") || strings.Contains(got, `"remark"`) {
		t.Errorf("a sound handshake has meanings and no remarks: %.2000s", got)
	}
	if got := must(t, "audit", firstLoginPcap); !strings.Contains(got, "Not judged: 197 datagrams, because the connection to the world is encrypted") {
		t.Error(got)
	}
	shared := filepath.Join(t.TempDir(), "shared.bundle")
	must(t, "anonymise", firstLoginPcap, shared)
	if got := must(t, "connections", shared) + must(t, "decode", shared, "--json"); strings.Contains(got, "127.0.0.1") || !strings.Contains(got, "It connected.") {
		t.Errorf("%.2000s", got)
	}
}

func TestAPcapShowsHowFarEachHandshakeGot(t *testing.T) {
	capture, client := pcaptest.New(), netip.MustParseAddrPort("192.0.2.7:50000")
	server := func(port uint16) netip.AddrPort { return netip.AddrPortFrom(netip.MustParseAddr("198.51.100.1"), port) }
	framed := func(data ...byte) []byte {
		return (&raknet.Datagram{Frames: []raknet.Frame{{Reliability: raknet.Reliable, Bits: 8 * len(data), Data: data}}}).Append(nil)
	}
	for range 3 {
		capture.Add(client, server(1001), []byte{raknet.IDOpen, 0})
		capture.Wait(time.Second)
	}
	for port, answers := range map[uint16][][]byte{
		3000: {{raknet.IDBanned, 0}},
		3003: {{raknet.IDOpened, 0}},
		3006: {{raknet.IDOpened, 0}, framed(raknet.IDWrongPassword)},
		3009: {{raknet.IDOpened, 0}, framed(append([]byte{raknet.IDKeyOffer}, make([]byte, 56)...)...)},
	} {
		capture.Add(client, server(port), []byte{raknet.IDOpen, 0})
		for _, answer := range answers {
			capture.Add(server(port), client, answer)
		}
	}
	capture.Wait(time.Minute)
	capture.Add(client, server(1001), []byte{raknet.IDOpen, 0})
	path := write(t, "tries.pcap", capture.Pcap())
	connections, problems := must(t, "connections", path), must(t, "check", path)
	for _, want := range []string{
		"198.51.100.1:1001. Nothing answered; the client asked 3 times.",
		"198.51.100.1:3000. The connection was refused: the address is banned.",
		"198.51.100.1:3003. The server answered, but the client did not go on.",
		"198.51.100.1:3006. The connection was refused: wrong RakNet password.",
		"198.51.100.1:3009. The client did not answer the key exchange.",
		"198.51.100.1:1001. Nothing answered, in the 0.0 s before the capture ended.",
	} {
		if !strings.Contains(connections, "192.0.2.7:50000, "+want) || !strings.Contains(problems, "192.0.2.7:50000 to "+want) {
			t.Fatalf("%q is not in both\n%s\n%s", want, connections, problems)
		}
	}
}
