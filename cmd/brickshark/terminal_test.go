package main

import (
	"bytes"
	"strconv"
	"strings"
	"testing"

	"brickshark/bundle"
	"brickshark/bundle/bundletest"
	"brickshark/cmd/brickshark/internal/cli"
	"brickshark/decode/fixtures"
)

// overwriteBits replaces old at any bit offset with as many other bytes.
func overwriteBits(data, old, replacement []byte) {
	digits := func(data []byte) (text []byte) {
		for _, b := range data {
			text = append(text, strconv.FormatUint(0x100|uint64(b), 2)[1:]...)
		}
		return text
	}
	replaced := bytes.ReplaceAll(digits(data), digits(old), digits(replacement))
	for i := range data {
		data[i] = byte(fixtures.Must(strconv.ParseUint(string(replaced[8*i:][:8]), 2, 8)))
	}
}

func TestNoCommandLetsACaptureSteerTheTerminal(t *testing.T) {
	const orders = "\x1b\u202e\u009b\r"
	original := fixtures.Path("two-players.bundle")
	metadata := bundle.Metadata{"scenario": orders, "bricksharkGameData": map[string]any{
		"version": 1, "notices": []string{orders}, "zoneNames": map[string]string{"1000": orders}, "objectNames": map[string]string{"1": orders},
	}}
	records := bundletest.Run("two-players")
	for _, record := range records {
		for _, text := range []string{"Bexley", "OrrinVale", "race me"} {
			overwriteBits(record.Data, bundletest.Wide(text), bundletest.Wide(text[:1]+orders+text[5:]))
		}
	}
	file := bundletest.File(metadata, records)
	path := write(t, "a.bundle", file[:len(file)-1])
	if csv := must(t, "table", path, "-", "--format", "csv"); !strings.Contains(csv, `,B\u001b\u202e\u009b\u000dy,`) {
		t.Error("the player's name is not escaped")
	}
	for _, args := range [][]string{
		{"table", path, "-", "--format", "csv"}, {"table", path, "-", "--format", "jsonl"}, {"info", path}, {"decode", path, "--fields"},
		{"decode", path, "--json"}, {"check", path, "--all"}, {"worlds", path}, {"positions", path}, {"property", path}, {"objects", path},
		{"stats", path}, {"events", path}, {"connections", path}, {"diff", original, path}, {"diff", path, original, "--json"},
		{"search", "bytes > 0", path, "--fields"}, {"decode", path, "--filter", `player == "B"`}, {"packet", path + ":16", original + ":16"},
		{"export", path, path + ".out", "--character", "nobody"}, {"export", path, path + ".out"},
	} {
		stdout, stderr, err := run(args...)
		if err != nil {
			stderr += cli.EscapeLines(err.Error())
		}
		if at := strings.IndexAny(stderr+stdout, orders); at >= 0 {
			t.Errorf("%q printed %.200q", args, (stderr + stdout)[max(at-100, 0):])
		}
	}
}

func TestStandardInputIsExplained(t *testing.T) {
	for _, args := range [][]string{
		{"info", "-"}, {"check", "-"}, {"decode", "-", "--follow"}, {"search", "chat", "-"}, {"table", "-", "-", "--format", "csv"},
		{"diff", twoPlayers, "-"}, {"diff", twoPlayers, twoPlayers, "--accept", "-"}, {"decode", twoPlayers, "--cdserver", "-"}, {"import-live", "-", t.TempDir()},
	} {
		if _, _, err := run(args...); err == nil || !strings.Contains(err.Error(), "standard input") {
			t.Errorf("%q: %v", args, err)
		}
	}
}
