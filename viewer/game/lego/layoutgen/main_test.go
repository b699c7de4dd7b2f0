package main

import (
	"os"
	"strings"
	"testing"

	"brickshark/decode/fixtures"
)

func TestTheListOfFieldsIsCurrent(t *testing.T) {
	t.Chdir("..")
	written := strings.ReplaceAll(string(fixtures.Must(os.ReadFile(outputPath))), "\r\n", "\n")
	if written != fixtures.Must(generate()) {
		t.Error("viewer/game/lego/layouts.txt is out of date; run `go generate ./...`")
	}
}
