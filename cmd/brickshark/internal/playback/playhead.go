package playback

import (
	"fmt"
	"strconv"
	"time"
)

// tick is the game's unit of time.
const tick = 50 * time.Millisecond

// playhead is one spectator's place in the capture.
type playhead struct {
	at, length time.Duration
	speed      float64
	paused     bool
}

// advance plays one tick of real time, and reports whether that reached the end.
func (p *playhead) advance() (ended bool) {
	if p.paused {
		return false
	}
	p.seek(p.at + time.Duration(float64(tick)*p.speed))
	p.paused = p.at == p.length
	return p.paused
}

func (p *playhead) seek(to time.Duration) { p.at = min(max(to, 0), p.length) }

// String is the line of the action bar.
func (p *playhead) String() string {
	text := fmt.Sprintf("%s / %s", clock(p.at), clock(p.length))
	if p.speed != 1 {
		text += "  " + times(p.speed)
	}
	if p.paused {
		text += fmt.Sprintf("  paused at tick %d", p.at/tick)
	}
	return text
}

func clock(d time.Duration) string {
	return fmt.Sprintf("%d:%02d.%02d", d/time.Minute, d%time.Minute/time.Second, d%time.Second/(10*time.Millisecond))
}

func times(speed float64) string { return strconv.FormatFloat(speed, 'g', 3, 64) + "x" }
