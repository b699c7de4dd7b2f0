package page

import (
	"math"
	"sort"

	"brickshark/bundle/estimated"
	"brickshark/viewer/viewlink"
)

// Traffic zips keep one name in links, whatever their clock: a copy that the first release kept has invented times,
// and one made today has estimated ones. So a link made on estimated times also says between which records it is,
// and the time of a link that does not is on the invented clock.

// linkClock is nil unless the capture goes by the name of one with other times.
func (c *capture) linkClock() *estimated.InventedClock {
	if statedFingerprint(c.Metadata()) == "" {
		return nil
	}
	return estimated.LinkClock(c.Metadata())
}

// addMoment makes a link independent of the estimate.
func (c *capture) addMoment(link *viewlink.Link) {
	if c.Len() > 0 && c.HasEstimatedTimes() {
		link.Moment = c.momentOn(func(i int) int64 { return c.Time(i) - c.Start() }, link.Time)
	}
}

// adoptClock gives a link to this capture the time that it means here.
func (c *capture) adoptClock(link *viewlink.Link) {
	if c.Len() == 0 {
		return
	}
	if clock := c.linkClock(); clock != nil && link.Moment == viewlink.None {
		link.Moment = c.momentOn(clock.Time, link.Time)
	}
	if link.Moment != viewlink.None {
		record, part := math.Modf(min(link.Moment, float64(c.Len()-1)))
		from, to := c.Time(int(record)), c.Time(min(int(record)+1, c.Len()-1))
		link.Time = c.Seconds(from + int64(part*float64(to-from)))
	}
}

// momentOn is the last record up to a time, plus the part of the way to the next. clock gives microseconds.
func (c *capture) momentOn(clock func(record int) int64, seconds float64) float64 {
	time := int64(math.Round(seconds * 1e6))
	next := sort.Search(c.Len(), func(i int) bool { return clock(i) > time })
	if next == 0 || next == c.Len() {
		return float64(max(next-1, 0))
	}
	const steps = 10_000 // rounding down keeps a link short, and short of the next record
	part := float64(time-clock(next-1)) / float64(clock(next)-clock(next-1))
	return (float64(next-1)*steps + math.Floor(part*steps)) / steps
}
