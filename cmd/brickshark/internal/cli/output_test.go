package cli

import (
	"bytes"
	"testing"

	"brickshark/decode/fixtures"
)

func TestJSONCannotDriveATerminal(t *testing.T) {
	var out bytes.Buffer
	fixtures.Must(0, PrintJSON(&out, "é\u009b2J\x7f\u202e", ""))
	if out.String() != `"é\u009b2J\u007f\u202e"`+"\n" {
		t.Errorf("%q", &out)
	}
}
