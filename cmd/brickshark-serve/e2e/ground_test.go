package e2e

import (
	"testing"

	"brickshark/decode/fixtures"
	"brickshark/decode/lego/gamedata/navmesh/navmeshtest"
	"brickshark/decode/lego/serverdb/serverdbtest"
)

func TestAServersFilesAddGroundAndSavedModelsAndOnlyTheGroundIsRemembered(t *testing.T) {
	b := openWorld(t)
	capture := fixtures.Path("property.bundle")
	b.drop("ready", capture, database)
	b.seek(0.75)
	b.awaitText("#ground-advice:not([hidden])", "navmeshes/1150.bin")
	bare := b.picture()
	b.drop("ready", writeFile(t, "1150.bin", navmeshtest.File(navmeshtest.Square(300, 30.5))))
	b.await(`$("#ground-advice").hidden && $("#scene").dataset.time`)
	if changed, size := differences(bare, b.picture()), bare.Bounds().Size(); changed < size.X*size.Y/2 {
		t.Errorf("the ground changed %d pixels of %v", changed, size)
	}
	b.drop("ready", serverdbtest.File(t, serverdbtest.LaterChanges))
	b.awaitText("#property-saved", "Later Garden")
	b.awaitText("#world-saved", "saved ones")
	b.click("#side .remember", 0.5)
	b.awaitText("#side .game-data", "Remembered:")
	b.reload()
	b.await(`$("#welcome .game-data")?.textContent === "Remembered:CDServer.sqlite, navmesh 1150Forget"`)
}
