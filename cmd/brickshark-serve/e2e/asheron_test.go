package e2e

import (
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"brickshark/viewer/game/asheron/asherontest"
)

func TestATownOfAsheronsCallStandsInWorld3D(t *testing.T) {
	t.Parallel()
	town, _ := asherontest.Town(t)
	b := openWorld(t)
	b.drop("ready", writeFile(t, "town.pcapng", town.Pcapng()))
	b.pause()
	b.seek(0.95)
	b.awaitText("#world-address", "33.5S 72.8E")
	b.awaitText("#objects", "Tailor Ma Shih")
	for _, name := range []string{"+Delta", "Foxtrotter", "San Ming"} {
		b.awaitText("#labels", name)
	}
	greenNPCs := func(_, _, r, g, b int) bool { return g > r+40 && g > b+25 }
	if standing := pixels(b.picture(), greenNPCs); standing < 40 {
		t.Errorf("only %d pixels show an NPC", standing)
	}
	b.seek(0)
	if early := pixels(b.picture(), greenNPCs); early > 0 {
		t.Errorf("%d pixels show an NPC before any was created", early)
	}
	b.await(`!$("#side").textContent.includes("No game database")`)
	b.assertNothingLeft()
}

func TestAnAsheronsCallSessionHidesItsLoginAndMakesAClip(t *testing.T) {
	t.Parallel()
	b := openWorld(t)
	b.drop("ready", writeFile(t, "play.pcap.gz", gzipped(asherontest.Play().Pcap())))
	b.pause()
	b.fill("#filter", "login_request")
	b.awaitText("#row-count", "1 of 39")
	b.click(`#rows [data-index="0"]`, 0.5)
	b.awaitText("#fields", "1802")
	b.await(`$("#hex .secret")`)
	b.fill("#filter", "")
	b.seek(0.6)
	b.awaitText("#labels", "meet me by the lifestone")
	b.do(chromedp.Blur(chromedp.CSS("#filter")))
	b.openShare("clip")
	b.click("#clip-of-range", 0.5)
	b.fill("#clip-range [name=from]", "4")
	b.fill("#clip-range [name=to]", "13")

	recipient := openLink(t, b.link("clip"), softwareGL...)
	recipient.awaitText("#world-name", "Dereth")
	recipient.awaitText("#labels", "Anon")
	recipient.click("#show-packets", 0.5)
	recipient.awaitText("#rows", "AUTONOMOUS_POSITION")
	if text := evaluate[string](recipient, `document.body.textContent`); strings.Contains(text, "Marlow") || strings.Contains(text, "lifestone") {
		t.Errorf("something private is on the page: %s", text)
	}
}

func TestTheCameraFollowsAPlayerIntoADungeon(t *testing.T) {
	t.Parallel()
	b := openWorld(t)
	b.drop("ready", writeFile(t, "together.pcap", asherontest.Together().Pcap()))
	b.pause()
	for _, c := range []struct {
		share float64
		world string
	}{{0.3, "Dereth"}, {0.75, "Dungeon 01D9"}, {0.3, "Dereth"}} {
		b.seek(c.share)
		b.awaitText("#world-name", c.world)
		b.awaitText("#labels", "Marlow Fenn")
		b.awaitText("#labels", "Isolde Vane")
	}
}
