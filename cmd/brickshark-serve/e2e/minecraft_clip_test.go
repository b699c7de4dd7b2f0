package e2e

import (
	"strings"
	"testing"

	"brickshark/bundle/minecraft/sessiontest"
)

func TestAClipOfTheMeadowHasItsTerrainAndTheBlocksThatArePlaced(t *testing.T) {
	t.Parallel()
	sender := openPage(t)
	sender.drop("ready", writeFile(t, "meadow.pcapng", sessiontest.Pcap("meadow")))
	sender.pause()
	sender.openShare("clip")
	sender.fill("#clip-range [name=from]", "30")
	sender.fill("#clip-range [name=to]", "40")
	sender.awaitText("#clip-preview", "Changes of blocks: 4.")
	sender.awaitText("#clip-preview", "buried")
	link := sender.link("clip")
	if len(link) > 2000 {
		t.Errorf("the link has %d characters", len(link))
	}

	b := openLink(t, link, softwareGL...)
	b.await(`$("#play").ariaPressed === "false" && Number($("#scene").dataset.time) > 9`) // it has played to its end by itself
	b.awaitText("#clip-events", "Grass Block (2:1) vanished at -11, 24, 7")
	grass := func(_, _, r, g, b int) bool { return g > r+15 && g > b+30 }
	gold := func(_, _, r, g, b int) bool { return r > 170 && r > g+10 && g > 140 && b < 100 }
	end := b.picture()
	b.click("#scrubber", 0.02)
	b.await(`Number($("#scene").dataset.time) < 1`)
	start := b.picture()
	if land := pixels(end, grass); land < end.Bounds().Dx()*end.Bounds().Dy()/3 {
		t.Errorf("only %d pixels are grass", land)
	}
	if before, after := pixels(start, gold), pixels(end, gold); after < 3*before+200 {
		t.Errorf("%d pixels are gold before the blocks are placed, and %d after", before, after)
	}
	if text := evaluate[string](b, `document.body.textContent`); strings.Contains(text, "Wren") || strings.Contains(text, "Pip_") {
		t.Errorf("a name is on the page: %s", text)
	}
	b.assertNoRequestHolds(link)
}
