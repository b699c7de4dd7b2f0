package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"brickshark/bundle/asheron/pcapimport/pcaptest"
	"brickshark/decode/fixtures"
	"brickshark/viewer/game/asheron/asherontest"
)

func TestCommandsTakePcapsByTheirContent(t *testing.T) {
	play := asherontest.Play()
	for _, file := range [][]byte{play.Pcap(), play.Pcapng(), gzipped(play.Pcap())} {
		path := write(t, "misnamed.txt", file)
		for want, args := range map[string][]string{
			`"game": "asherons-call"`:                             {"info", path},
			`"message":"the café is closed"`:                      {"decode", path, "--json", "--filter", `name == "TELL" and not toServer`},
			"39 packets, 39 exact, 39 re-encoded; 0 error(s), 0":  {"check", path},
			"CREATE_OBJECT":                                       {"search", `fields.name contains "rat" and gameMessage == 0xF745`, path},
			`"zoneName": "landblock 01D9, indoors"`:               {"worlds", path},
			`"samples":[3.0,41956.0,20.0,-16427.0,4.0,41968.0,20`: {"positions", path},
			"Cave Portal": {"objects", path, "--search", "0x7DA55001"},
		} {
			got := must(t, args...)
			if !strings.Contains(got, want) || strings.Contains(got, asherontest.Account) {
				t.Errorf("%s gives %.600s", args[0], got)
			}
		}
	}
}

func TestARealPcapGivesTheOtherParsersCounts(t *testing.T) {
	got := must(t, "info", fixtures.Outside(t, "asherons-call/equip-session.pcap"))
	for _, want := range []string{`"packets": 632`, "2088 packets", "515\tPLAY_EFFECT", `"unverifiable": 598`} {
		if !strings.Contains(got, want) {
			t.Errorf("%q is not in %s", want, got)
		}
	}
}

func TestSearchingAFolderPassesOverPcapsOfOtherThings(t *testing.T) {
	folder := filepath.Dir(write(t, "PLAY.PCAP", asherontest.Play().Pcap()))
	fixtures.Must(0, os.WriteFile(filepath.Join(folder, "other.pcap"), pcaptest.New().Pcap(), 0o600))
	if got := must(t, "search", "hear_speech", folder); strings.Count(got, "HEAR_SPEECH") != 1 {
		t.Error(got)
	}
}

func TestWhatIsOnlyForLegoUniverseSaysSo(t *testing.T) {
	path := write(t, "play.pcap", asherontest.Play().Pcap())
	for _, args := range [][]string{{"replay", path}, {"property", path}} {
		if _, log, err := run(args...); err == nil || !strings.Contains(log+err.Error(), "only for LEGO Universe") {
			t.Error(args[0], err)
		}
	}
}

func TestAPastedMessageOfAsheronsCallIsRecognised(t *testing.T) {
	if got := must(t, "packet", "47 f7 00 00 01 01 00 80 03 00 00 00"); !strings.Contains(got, "DELETE_OBJECT") {
		t.Error(got)
	}
}
