package main

import (
	"os"
	"strings"
	"testing"

	"brickshark/decode/fixtures"
)

func TestTheReferenceIsCurrent(t *testing.T) {
	t.Chdir("..")
	written := strings.ReplaceAll(string(fixtures.Must(os.ReadFile(outputPath))), "\r\n", "\n")
	if written != fixtures.Must(generate()) {
		t.Error("docs/packets.md is out of date; run `go generate ./...`")
	}
}
