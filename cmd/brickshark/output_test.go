package main

import (
	"bytes"
	"io"
	"os"
	"strings"
	"testing"

	"brickshark/decode/fixtures"
	"brickshark/viewer/diff"
)

func TestALogThatStallsHoldsNobodyUp(t *testing.T) {
	reader, writer := io.Pipe()
	log := newBacklog(writer)
	for range 5000 {
		fixtures.Must(io.WriteString(log, "a line\n"))
	}
	go func() {
		log.finish()
		writer.Close()
	}()
	if text := string(fixtures.Must(io.ReadAll(reader))); !strings.Contains(text, "lines were not logged") || strings.Count(text, "a line") > 2000 {
		t.Errorf("%.200s", text)
	}
}

func TestJSONCannotDriveATerminal(t *testing.T) {
	var out bytes.Buffer
	fixtures.Must(0, printJSON(&out, "é\u009b2J\x7f\u202e", ""))
	if out.String() != `"é\u009b2J\u007f\u202e"`+"\n" {
		t.Errorf("%q", &out)
	}
}

func TestAReplayThatStopsLeavesTheAcceptedDifferences(t *testing.T) {
	v := verdict{writeAccept: write(t, "accepted.txt", []byte("kept"))}
	v.judge("a.bundle", &diff.Result{}, "the server did not start")
	if err := v.finish(); err == nil || string(fixtures.Must(os.ReadFile(v.writeAccept))) != "kept" {
		t.Error(err)
	}
}
