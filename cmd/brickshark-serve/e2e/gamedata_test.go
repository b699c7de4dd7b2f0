package e2e

import (
	"slices"
	"testing"

	"brickshark/decode/fixtures"
)

func TestThePageSaysWhatIsWrongWithADatabase(t *testing.T) {
	t.Parallel()
	b := openPage(t)
	b.drop("ready", fixtures.Path("two-players.bundle"))
	for _, name := range []string{"cdclient.fdb", "CDServer.sqlite"} {
		b.drop("error", writeFile(t, name, fixtures.Read(name)[:30_000]))
		b.awaitText("#messages", name)
		b.awaitText("#messages", "cut short")
	}

	inWALMode := slices.Clone(fixtures.Read("CDServer.sqlite"))
	inWALMode[18], inWALMode[19] = 2, 2
	b.drop("ready", writeFile(t, "CDServer.sqlite", inWALMode))
	b.awaitText("#messages", "cannot read the -wal file")
	b.awaitText(".game-data", "CDServer.sqlite")
}
