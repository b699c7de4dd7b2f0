package packet_test

import (
	"bytes"
	"encoding/hex"
	"strings"
	"testing"

	"brickshark/decode/fixtures"
	"brickshark/decode/lego/packet"
	"brickshark/decode/wire"
)

// Random bytes seldom hit a mail ID, and the recordings have few of them.
func TestMailMessages(t *testing.T) {
	const request, response = "5304001700000000", "5305003100000000"
	const seven, nine = "0700000000000000", "0900000000000000"
	fixed := func(letter string, units int) string { return letter + strings.Repeat("00", 2*units-1) }
	writing := fixed("53", 50) + fixed("42", 400) + fixed("4e", 32)
	letter := seven + writing + "cdcdcdcd" + fixed("00", 8) + "bf060000cdcdcdcd" + fixed("00", 4) + "030000cdcdcdcdcd" +
		seven + nine + "01000904cdcdcdcd"
	draft := writing + fixed("00", 4) + seven + "01000904cdcdcdcd"
	for want, data := range map[string]string{
		`"recipient":"N","subject":"S"`:           request + "00000000" + draft,
		`"DeleteRequest (7)","playerID":"9"`:      request + "07000000cdcdcdcd" + seven + nine,
		`"status":"CannotMailSelf (4)"`:           response + "0100000004000000",
		`"mailCount":2`:                           response + "0200000000000000" + fixed("00", 16) + "02000000cdcdcdcd",
		`"playerMail":[]`:                         response + "04000000000000000000cdcd",
		`"itemCount":3,"itemID":"0"`:              response + "04000000000000000100cdcd" + letter,
		`"timeSent":"9","wasRead":true},{`:        response + "04000000000000000200cdcd" + letter + letter,
		`"status":"NoSpaceInInventory (2)"`:       response + "0600000002000000" + seven,
		`"status":"NotFound (2)"`:                 response + "0800000002000000" + seven,
		`"mailID":"7","messageID":"ReadResponse `: response + "0a00000000000000" + seven,
	} {
		direction := wire.ToClient
		if strings.HasPrefix(data, request) {
			direction = wire.ToServer
		}
		var decoder packet.Decoder
		sent := fixtures.Must(hex.DecodeString(data))
		d := decoder.Describe(sent, direction)
		if got := d.Root.AppendJSON(nil); d.Status != wire.Exact || !bytes.Contains(got, []byte(want)) {
			t.Errorf("want %s, got %s %s", want, got, d.Problem)
		}
		decoded, _ := decoder.Decode(sent, direction)
		if again, _, err := wire.Encode(decoded); !bytes.Equal(again, sent) {
			t.Errorf("%s: wrote %x, %v", want, again, err)
		}
	}
}
