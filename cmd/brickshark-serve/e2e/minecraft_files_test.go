package e2e

import (
	"testing"

	"brickshark/bundle/minecraft/sessiontest"
)

func TestMinecraftsFilesOpenWhenDropped(t *testing.T) {
	t.Parallel()
	b := openPage(t)
	for _, test := range []struct {
		name         string
		file         []byte
		rows, notice string
	}{
		{"meadow.pcapng", sessiontest.Pcap("meadow"), "3,660", ""},
		{"invented.mcpr", sessiontest.Mcpr(), "6 ", "ReplayMod keeps nothing"},
		{"invented.erpl", sessiontest.Erpl(), "8 ", "description only"},
		{"packed.mcpr.gz", gzipped(sessiontest.Mcpr()), "6 ", "ReplayMod keeps nothing"},
	} {
		b.drop("ready", writeFile(t, test.name, test.file))
		b.awaitText("#row-count", test.rows)
		b.awaitText("#messages", test.notice)
	}
}
