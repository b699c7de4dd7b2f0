package e2e

import (
	"os"
	"testing"

	"brickshark/decode/fixtures"
)

func TestKeysOpenAPcapDroppedBeforeOrAfterThem(t *testing.T) {
	t.Parallel()
	const run = "../../../decode/lego/raknet/testdata/first-login"
	var keys string
	for _, c := range fixtures.Parse[struct{ Connections []struct{ AESKey string } }](fixtures.Must(os.ReadFile(run + ".expected.json"))).Connections {
		keys += c.AESKey + "\r\n"
	}
	pcap := writeFile(t, "login.pcap", fixtures.Must(os.ReadFile(run+".pcap")))
	b := openPage(t)
	b.drop("ready", pcap)
	b.awaitText("#messages", "keys would add the rest")
	b.awaitText("body", "starts the key exchange")
	b.drop("ready", writeFile(t, "secret.txt", []byte(keys)))
	b.awaitText("#row-count", "119")
	b.drop("ready", writeFile(t, "again.pcap", fixtures.Must(os.ReadFile(run+".pcap"))))
	b.awaitText("body", "again.pcap")
	b.awaitText("#row-count", "119")
}
