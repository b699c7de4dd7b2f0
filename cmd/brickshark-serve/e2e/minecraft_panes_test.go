package e2e

import (
	"testing"

	"brickshark/bundle/minecraft/sessiontest"
)

func TestThePanesSpeakOfMinecraftInItsOwnWords(t *testing.T) {
	t.Parallel()
	b := openPage(t)
	b.drop("ready", writeFile(t, "meadow.pcapng", sessiontest.Pcap("meadow")))
	b.pause()
	b.fill("#filter", "spawn_entity_living and about == Zombie")
	b.awaitText("#row-count", "2 of 3,660")
	b.click("#rows [data-index]", 0.5)
	b.awaitText("#fields", "blocks")
	b.click("#objects-tab", 0.5)
	b.awaitText("#side", "enemy · mob 54")
	b.click(`[popovertarget="layers"]`, 0.5)
	b.await(`$("#layers").matches(":popover-open") && $("#player-tab").hidden && $("#property-tab").hidden`)
	b.await(`!/LOT|LEGO|brick(?!shark)|CDServer|navmesh|imagination/i.test($("#workspace").innerText)`)
}
