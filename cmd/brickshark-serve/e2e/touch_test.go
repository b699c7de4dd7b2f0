package e2e

import (
	"strconv"
	"strings"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"

	"brickshark/decode/fixtures"
)

// point is a place in the window.
type point [2]float64

func (p point) plus(x, y float64) point { return point{p[0] + x, p[1] + y} }

// asPhone gives the tab a touch screen of that size.
func (b *tab) asPhone(width, height int64) *tab {
	b.do(chromedp.EmulateViewport(width, height, chromedp.EmulateMobile, chromedp.EmulateTouch))
	return b
}

// placeIn is a share of the way across and down an element.
func (b *tab) placeIn(selector string, across, down float64) point {
	b.t.Helper()
	b.await("$(%q)?.checkVisibility()", selector)
	return evaluate[point](b, `const r = $(%q).getBoundingClientRect(); [r.x + r.width * %v, r.y + r.height * %v]`, selector, across, down)
}

// swipe puts a finger down at the first point of each stroke, moves them together to the second, and lifts them.
func (b *tab) swipe(strokes ...[2]point) {
	const steps = 8
	touch := func(kind input.DispatchTouchEventType, share float64, strokes [][2]point) {
		fingers := []*input.TouchPoint{}
		for i, stroke := range strokes {
			from, to := stroke[0], stroke[1]
			fingers = append(fingers, &input.TouchPoint{X: from[0] + (to[0]-from[0])*share, Y: from[1] + (to[1]-from[1])*share, ID: new(float64(i))})
		}
		fixtures.Must(chromedp.Call(b.ctx, input.DispatchTouchEvent, input.DispatchTouchEventParams{Type: kind, TouchPoints: fingers}))
	}
	touch("touchStart", 0, strokes)
	for step := 1.0; step <= steps && strokes[0][0] != strokes[0][1]; step++ {
		touch("touchMove", step/steps, strokes)
	}
	touch("touchEnd", 1, nil)
}

// tap tries again if no click comes of it. Chromium gives none for a touch that stops a swipe's fling, or that a busy
// machine has turned into a long press.
func (b *tab) tap(selector string) {
	b.t.Helper()
	b.await("$(%q)?.checkVisibility()", selector)
	evaluate[bool](b, `$(%q).scrollIntoView({ block: "nearest", behavior: "instant" }); true`, selector)
	at := b.placeIn(selector, 0.5, 0.5)
	evaluate[bool](b, `window.tapped = new Promise((done) => $(%q).addEventListener("click", () => done(true))); true`, selector)
	for range 3 {
		b.swipe([2]point{at, at})
		if evaluate[bool](b, `Promise.race([tapped, new Promise((done) => setTimeout(done, 3000, false))])`) {
			return
		}
		b.t.Logf("a tap on %s gave no click", selector)
	}
	b.t.Fatalf("%s cannot be tapped", selector)
}

// awaitCamera waits until the address has a camera that meets a condition, and returns its numbers: yaw, pitch, distance
// and, unless it follows a player, its target.
func (b *tab) awaitCamera(condition string, values ...any) (numbers []float64) {
	b.t.Helper()
	const camera = `new URLSearchParams(location.hash).get("cam")`
	b.await(`(([, yaw, pitch, distance, x, y, z]) => `+condition+`)(`+camera+`?.split(",").map(Number) ?? [])`, values...)
	for _, text := range strings.Split(evaluate[string](b, camera), ",")[1:] {
		numbers = append(numbers, fixtures.Must(strconv.ParseFloat(text, 64)))
	}
	return numbers
}

// assertFits fails if the page scrolls sideways, or a control within an element is cut off, covered or too small for a finger.
func (b *tab) assertFits(within string) {
	b.t.Helper()
	faults := evaluate[[]string](b, `const faults = document.documentElement.scrollWidth > screen.width ? ["the page is too wide"] : [];
		for (const control of $(%q).querySelectorAll("button, select, input[type=range]")) {
			if (!control.checkVisibility()) continue;
			control.scrollIntoView({ block: "nearest", behavior: "instant" });
			const r = control.getBoundingClientRect(), name = control.id || control.textContent;
			if (Math.min(r.width, r.height) < 43.5) faults.push(name + " is small");
			if ([r.left + 4, r.right - 4].some((x) => !control.contains(document.elementFromPoint(x, r.y + r.height / 2)))) faults.push(name + " is covered or cut off");
		}
		faults`, within)
	if len(faults) > 0 {
		b.t.Errorf("in %s: %s", within, strings.Join(faults, "; "))
	}
}
