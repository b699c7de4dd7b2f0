package recordcmd

import (
	"io"
	"strings"
	"testing"

	"brickshark/decode/fixtures"
)

func TestALogThatStallsHoldsNobodyUp(t *testing.T) {
	reader, writer := io.Pipe()
	log := newDroppingLog(writer)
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
