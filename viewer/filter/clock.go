package filter

import (
	"regexp"
	"strings"
	"time"
)

// A wall-clock literal stands for all the milliseconds that it does not tell apart: 14:30 lasts a minute.

var (
	clocks = []struct {
		layout string
		lasts  time.Duration
	}{{"15:04:05", time.Second}, {"15:04", time.Minute}, {"3:04:05PM", time.Second}, {"3:04PM", time.Minute}, {"3PM", time.Hour}}
	halfOfDay = regexp.MustCompile(`(?i) ?([AP])\.?M\.?$`)
	decimals  = regexp.MustCompile(`[.,](\d{1,3})`)
)

func isHalfOfDay(t token) bool { return t.kind == word && halfOfDay.FindString(t.text) == t.text }

func (l *literal) readWallClock(zone *time.Location) bool {
	text := halfOfDay.ReplaceAllString(strings.Replace(strings.ToUpper(l.text), "T", " ", 1), "${1}M")
	l.isNumber = true
	if at, err := time.ParseInLocation(time.DateOnly, text, zone); err == nil {
		l.number, l.further = integer(at.UnixMilli()), at.AddDate(0, 0, 1).Sub(at).Milliseconds()-1
		return true
	}
	for _, clock := range clocks {
		if found := decimals.FindStringSubmatch(text); found != nil {
			clock.lasts = [...]time.Duration{100, 10, 1}[len(found[1])-1] * time.Millisecond
		}
		l.further = clock.lasts.Milliseconds() - 1
		if at, err := time.Parse(clock.layout, text); err == nil {
			l.number, l.timeOfDay = integer(sinceMidnight(at)), true
			return true
		}
		for _, offset := range []string{"Z07:00", ""} {
			if at, err := time.ParseInLocation(time.DateOnly+" "+clock.layout+offset, text, zone); err == nil {
				l.number = integer(at.UnixMilli())
				return true
			}
		}
	}
	return false
}

func sinceMidnight(at time.Time) int64 {
	hour, minute, second := at.Clock()
	return int64((hour*60+minute)*60+second)*1000 + int64(at.Nanosecond()/1e6)
}

// sideOf says whether a number is before the literal, within it or after it.
func (l *literal) sideOf(value number) int {
	side := value.compare(&l.number)
	if side > 0 && l.further > 0 && value.asFloat() <= l.number.asFloat()+float64(l.further) {
		return 0
	}
	return side
}

// splitAtMidnight makes two ranges of one whose times of day run into the next day.
func (s span) splitAtMidnight() []span {
	if s.high == nil || !s.low.timeOfDay || !s.high.timeOfDay || s.high.sideOf(s.low.number) <= 0 {
		return []span{s}
	}
	wholeDay := *s.low
	wholeDay.number, wholeDay.further = integer(0), (24*time.Hour).Milliseconds()-1
	return []span{{s.low, &wholeDay}, {&wholeDay, s.high}}
}
