package e2e

import (
	"testing"

	"github.com/chromedp/chromedp"
)

// rightmostOnMap is a script for the place of the map's last pixel in the first player's blue, from left to right.
const rightmostOnMap = `((canvas) => {
	const { data, width } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height), r = canvas.getBoundingClientRect();
	for (let x = width - 1; x >= 0; x--) for (let y = 0, i = 4 * x; y < width; y++, i += 4 * width) {
		if (data[i + 2] > data[i] + 150 && data[i + 3] > 200) return [r.x + x, r.y + y];
	}
	return [0, 0];
})($("#map canvas"))`

func TestTheMapClicksThroughAndItsWalksShowInTheWorld(t *testing.T) {
	t.Parallel()
	b := openWorld(t)
	b.drop("ready", twoPlayers, database)
	b.seek(0.3)
	b.awaitText("#world-name", "Thimble Meadow")
	plain, time := b.picture(), evaluate[float64](b, `Number($("#timeline").ariaValueNow)`)
	middle := b.placeIn("#map canvas", 0.6, 0.5)
	b.await(rightmostOnMap+"[0] < %v", middle[0])
	b.click("#map [name=walks]", 0.5)
	b.await(`location.hash.includes("show=walks") && $("#scene").dataset.time && `+rightmostOnMap+"[0] > %v", middle[0])
	if walked := differences(plain, b.picture()); walked < 300 {
		t.Errorf("the walks have %d pixels", walked)
	}

	walk := evaluate[point](b, rightmostOnMap)
	edge := b.placeIn("#map canvas", 0.02, 0.02)
	b.do(chromedp.MouseClickXY(edge[0], edge[1]))
	b.awaitCamera("x < -30 && z < -60")
	b.do(chromedp.MouseClickXY(walk[0], walk[1]))
	b.await(`$("#track").ariaPressed === "true" && $("#timeline").ariaValueNow > %v + 5`, time)
}
