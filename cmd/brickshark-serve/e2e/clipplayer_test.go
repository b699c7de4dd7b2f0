package e2e

import "testing"

func TestASceneClipPlaysOnAPhone(t *testing.T) {
	t.Parallel()
	sender := openPage(t).asPhone(390, 844)
	sender.drop("ready", twoPlayers, database)
	sender.tap("#show-share")
	for _, part := range []string{"view", "export", "clip"} {
		sender.tap("#" + part + "-tab")
		sender.await(`!$("#%s-part").hidden`, part)
		sender.assertFits("#share")
	}
	sender.fill("#clip-range [name=from]", "1:55")
	sender.fill("#clip-range [name=to]", "2:03")
	link := sender.link("clip")
	sender.tap("#clip-of-range")
	sender.awaitText("#clip-preview", "POSITION_UPDATE")
	packets := sender.link("clip")

	b := openTab(t, servedSite(t), "/", softwareGL...).asPhone(390, 844)
	b.visit(b.url + "#" + fragmentOf(link))
	const shownTime = `Number($("#scene").dataset.time)`
	b.await(`$("#scrubber").checkVisibility() && !$("#rows").checkVisibility() && $("#clip-events li")`)
	b.await(`$("#play").ariaPressed === "false" && ` + shownTime + ` > 7`) // it has played to its end by itself
	b.await(`$("#no-packets").checkVisibility() && !$("#show-packets").checkVisibility()`)
	b.awaitText("#clip-events", "Player 1 hit Grumble Bot for 2")
	b.assertFits("body")
	end := b.picture()

	b.swipe([2]point{b.placeIn("#scrubber", 0.97, 0.5), b.placeIn("#scrubber", 0.3, 0.5)})
	b.await(`Math.abs(` + shownTime + ` / $("#scrubber").max - 0.3) < 0.05`)
	if changed := differences(end, b.picture()); changed < 500 {
		t.Errorf("%d pixels differ between two moments", changed)
	}
	b.tap("#clip-events li:nth-child(2) button")
	b.await(`$("#clip-events li:nth-child(2) button").ariaCurrent`)

	at, start := b.placeIn("#scene", 0.5, 0.6), b.awaitCamera("distance > 0")
	b.swipe([2]point{at, at.plus(80, 0)})
	b.awaitCamera("yaw < %v && distance === %v", start[0]-0.2, start[2])
	b.swipe([2]point{at.plus(-40, 0), at.plus(-80, 0)}, [2]point{at.plus(40, 0), at.plus(80, 0)})
	b.awaitCamera("Math.abs(distance - %v) < 1 && x === undefined", start[2]/2) // and it still follows
	b.swipe([2]point{at.plus(-40, 0), at.plus(-40, 90)}, [2]point{at.plus(40, 0), at.plus(40, 90)})
	b.awaitCamera("Math.abs(distance - %v) < 1 && x !== undefined", start[2]/2)
	b.tap("#track")
	b.awaitCamera("x === undefined")

	b.asPhone(844, 390)
	b.await(`$("#scene").clientWidth > 500 && document.documentElement.scrollHeight === 390`)
	b.assertFits("body")

	b.still().paste(packets)
	b.tap("#show-packets")
	b.await(`$("#rows .row")?.checkVisibility()`)
	b.tap("#show-packets")
	b.await(`$("#scrubber").checkVisibility()`)
	b.assertNoRequestHolds(link)
}
