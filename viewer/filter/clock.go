package filter

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"brickshark/viewer/index"
)

// A wall-clock literal stands for all the milliseconds that it does not tell apart: 14:30 lasts a minute. It is
// compared with what the clock showed, so in the hour that repeats when the clocks go back, 02:30 comes twice.

const millisecondsADay = 24 * 60 * 60 * 1000

var (
	clocks = []struct {
		layout string
		lasts  time.Duration
	}{{"15:04:05", time.Second}, {"15:04", time.Minute}, {"3:04:05PM", time.Second}, {"3:04PM", time.Minute}, {"3PM", time.Hour}}
	halfOfDay  = regexp.MustCompile(`(?i) ?([AP])\.?M\.?$`)
	decimals   = regexp.MustCompile(`[.,](\d{1,3})`)
	zoneSuffix = regexp.MustCompile(`(?i) ?UTC(?:([+-])(0?\d|1[0-4])(?::([0-5]\d))?)?$`)
)

// continuesTime reports whether a token is a word such as PM or UTC+2.
func continuesTime(t token) bool {
	return t.kind == word && (halfOfDay.FindString(t.text) == t.text || zoneSuffix.FindString(t.text) == t.text)
}

// readWallClock takes the zone of a time that names none.
func (l *literal) readWallClock(zone *time.Location) bool {
	text := l.text
	if found := zoneSuffix.FindStringSubmatch(text); found != nil {
		offset, _ := time.ParseDuration(found[1] + cmp.Or(found[2], "0") + "h" + cmp.Or(found[3], "0") + "m")
		text, zone = strings.TrimSuffix(text, found[0]), time.FixedZone(offset.String(), int(offset.Seconds()))
	}
	text = halfOfDay.ReplaceAllString(strings.Replace(strings.ToUpper(text), "T", " ", 1), "${1}M")
	l.isNumber, l.zone = true, zone
	if at, err := time.Parse(time.DateOnly, text); err == nil {
		l.number, l.further = integer(at.UnixMilli()), millisecondsADay-1
		return true
	}
	for _, clock := range clocks {
		if found := decimals.FindStringSubmatch(text); found != nil {
			clock.lasts = [...]time.Duration{100, 10, 1}[len(found[1])-1] * time.Millisecond
		}
		l.further = clock.lasts.Milliseconds() - 1
		if at, err := time.Parse(clock.layout, text); err == nil {
			l.number, l.timeOfDay = integer(sinceMidnight(at.UnixMilli())), true
			return true
		}
		if at, err := time.Parse(time.DateOnly+" "+clock.layout, text); err == nil {
			l.number = integer(at.UnixMilli())
			return true
		}
		if at, err := time.Parse(time.DateOnly+" "+clock.layout+"Z07:00", text); err == nil {
			l.number, l.zone = integer(at.UnixMilli()), nil
			return text == l.text || !zoneSuffix.MatchString(l.text) // one offset is enough
		}
	}
	return false
}

func sinceMidnight(milliseconds int64) int64 {
	return (milliseconds%millisecondsADay + millisecondsADay) % millisecondsADay
}

// reading is what the literal's clock showed at a stored time, in the milliseconds that its number counts.
func (l *literal) reading(stored int64) int64 {
	at := time.UnixMicro(stored)
	if l.zone == nil {
		return at.UnixMilli()
	}
	_, east := at.In(l.zone).Zone()
	shown := at.UnixMilli() + int64(east)*1000
	if l.timeOfDay {
		return sinceMidnight(shown)
	}
	return shown
}

// runsEvenly reports whether the literal's clock passed neither midnight nor a change between two stored times.
func (l *literal) runsEvenly(first, last int64) bool {
	passed := time.UnixMicro(last).UnixMilli() - time.UnixMicro(first).UnixMilli()
	return passed < millisecondsADay && l.reading(last)-l.reading(first) == passed
}

// sideOf says whether a number is before the literal, within it or after it.
func (l *literal) sideOf(value number) int {
	side := value.compare(&l.number)
	if side > 0 && l.further > 0 && value.asFloat() <= l.number.asFloat()+float64(l.further) {
		return 0
	}
	return side
}

// mixesZones reports whether it is a range of times of day on two clocks, of which neither end is the earlier.
func (s span) mixesZones() bool {
	return s.high != nil && s.low.timeOfDay && s.high.timeOfDay && s.low.zone.String() != s.high.zone.String()
}

// splitAtMidnight makes two ranges of one whose times of day run into the next day.
func (s span) splitAtMidnight() []span {
	if s.high == nil || !s.low.timeOfDay || !s.high.timeOfDay || s.high.sideOf(s.low.number) <= 0 {
		return []span{s}
	}
	wholeDay := *s.low
	wholeDay.number, wholeDay.further = integer(0), millisecondsADay-1
	return []span{{s.low, &wholeDay}, {&wholeDay, s.high}}
}

// Anywhere writes the filter so that it selects the same records of a capture in any time zone: each local time gets
// its offset. If the clocks change within the capture, the term is written once for each offset.
func (f *Filter) Anywhere(x *index.Index) string {
	text := f.text
	for _, t := range slices.Backward(f.terms) {
		local := f.localTimes(t)
		if len(local) == 0 || x.Len() == 0 {
			continue
		}
		start, rewritten := t.at.start, f.byOffset(t, local, x)
		if strings.HasSuffix(f.text[:start], "-") {
			start, rewritten = start-1, "not "+rewritten
		}
		text = text[:start] + rewritten + text[t.end:]
	}
	return text
}

// localTimes finds a term's times that name no zone, in the order of the text.
func (f *Filter) localTimes(t *term) (places []token) {
	t.any(func(l *literal) bool {
		if t.name == timeName && l.zone == f.zone && !slices.Contains(places, l.at) {
			places = append(places, l.at)
		}
		return false
	})
	return places
}

func (f *Filter) byOffset(t *term, local []token, x *index.Index) string {
	var alternatives []string
	for i := 0; i < x.Len(); {
		at := time.UnixMicro(x.Time(i)).In(f.zone)
		written := f.text[:t.end]
		for _, place := range slices.Backward(local) {
			written = written[:place.start] + strconv.Quote(place.unescaped()+" UTC"+at.Format("-07:00")) + written[place.end:]
		}
		written = written[t.at.start:]
		since, until := at.ZoneBounds()
		if i > 0 {
			written += " and time >= " + since.UTC().Format(time.RFC3339)
		}
		next := x.Len()
		if !until.IsZero() {
			next = max(x.Search(until.UnixMicro()), i+1)
		}
		if next < x.Len() {
			written += " and time < " + until.UTC().Format(time.RFC3339)
		}
		alternatives, i = append(alternatives, written), next
	}
	if len(alternatives) == 1 {
		return alternatives[0]
	}
	return fmt.Sprintf("(%s)", strings.Join(alternatives, " or "))
}
