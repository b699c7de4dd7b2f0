package e2e

import (
	"bytes"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"brickshark/bundle/bundletest"
	"brickshark/decode/fixtures"
)

// tooltips moves the pointer along the timeline at a height, and collects what it is told.
func (b *tab) tooltips(y int) []string {
	return evaluate[[]string](b, `const timeline = $("#timeline"), box = timeline.getBoundingClientRect(), seen = new Set();
		for (let x = 0; x < box.width; x++) {
			timeline.dispatchEvent(new MouseEvent("mousemove", { clientX: box.x + x, clientY: box.y + %d }));
			for (const line of timeline.title.split("\n")) if (line) seen.add(line);
		}
		[...seen]`, y)
}

func TestWorldChangesCloseTogetherCanEachBeReached(t *testing.T) {
	t.Parallel()
	records := bundletest.Run("two-players")
	last := records[len(records)-1]
	last.Time += 6 * 3600e6 // so that all the play lies within a few pixels
	file := writeFile(t, "long.bundle", bundletest.File(nil, append(records, last)))
	b := openPage(t)
	b.drop("ready", twoPlayers)
	b.pause()
	b.awaitText("#row-count", "4,256")
	b.click("#timeline", 0.5)
	b.await(`$("#timeline").ariaValueNow > 10`)
	var want []string
	fixtures.Await(t, "the timeline has three marks", func() bool {
		want = slices.Concat(b.tooltips(8), b.tooltips(22))
		return len(want) >= 3
	})

	b.drop("ready", file)
	b.pause()
	b.awaitText("#row-count", "4,257")
	b.seek(0.5)
	fixtures.Await(t, "two marks have labels", func() bool { return len(b.tooltips(8)) >= 2 })
	labels, pins := b.tooltips(8), b.tooltips(22)
	for _, mark := range want {
		label, _, _ := strings.Cut(mark, " (")
		if !slices.ContainsFunc(slices.Concat(labels, pins), func(tip string) bool { return strings.HasPrefix(tip, label) }) {
			t.Errorf("%q is not among the labels %q or the pins %q", label, labels, pins)
		}
	}
}

func TestDamageIsInTheListAndOnTheTimeline(t *testing.T) {
	t.Parallel()
	file := slices.Clone(fixtures.Read("two-players.bundle"))
	copy(file[len(file)/2:], bytes.Repeat([]byte{0xFF}, 4096))
	b := openPage(t)
	b.drop("ready", writeFile(t, "damaged.bundle", file))
	b.pause()
	b.awaitText("#messages", "damaged bytes")
	b.await(`$("#rows .row")`)
	fixtures.Await(t, "the timeline marks the damage", func() bool { return strings.Contains(strings.Join(b.tooltips(8), ""), "File damaged") })
	at := evaluate[[2]float64](b, `const timeline = $("#timeline"), box = timeline.getBoundingClientRect();
		timeline.title = "";
		let x = 0;
		while (x < box.width && !timeline.title.startsWith("File damaged"))
			timeline.dispatchEvent(new MouseEvent("mousemove", { clientX: box.x + ++x, clientY: box.y + 8 }));
		[box.x + x + 2, box.y + 8]`)
	b.do(chromedp.MouseClickXY(at[0], at[1]))
	b.awaitText("#rows .row.damage", " s lost")
	b.await(`$("#rows .row.damage").nextElementSibling.ariaSelected === "true"`)
}
