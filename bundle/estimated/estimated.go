// Package estimated is how a bundle says that its times were not recorded but worked out from its packets. It is not
// public API and may change, but what it stores must go on being read.
package estimated

import (
	"sort"

	"brickshark/bundle"
)

// Key is where the metadata holds a Statement.
const Key = "bricksharkEstimatedTimes"

// Notice tells whoever reads such a capture.
const Notice = "Times are estimated: this capture has none, so they were worked out from movement and from the clocks " +
	"in its packets. The order is real; pauses may have been much longer."

// Statement is the stored form.
type Statement struct {
	Version int `json:"version"`
	// LinkClock is in a bundle that goes by the fingerprint of one with invented times.
	LinkClock *InventedClock `json:"linkClock,omitempty"`
}

// State is the Statement of this version.
func State() Statement { return Statement{Version: 1} }

// In reports whether a bundle's times are estimated. Any version says so, lest a guess pass for a fact.
func In(metadata bundle.Metadata) bool { return metadata[Key] != nil }

// LinkClock is the clock of the links that were made before the bundle's times were estimated, or nil.
func LinkClock(metadata bundle.Metadata) *InventedClock {
	var stated Statement
	if metadata.Decode(Key, &stated) != nil || stated.Version != 1 {
		return nil
	}
	return stated.LinkClock
}

// Step is how many microseconds an InventedClock goes on from one record to the next.
const Step = 1000

// InventedClock starts at 0 and goes a Step for each record, but for its leaps.
type InventedClock struct {
	Leaps []Leap `json:"leaps,omitempty"` // rising
}

// Leap is a record that comes later than a Step after the one before.
type Leap struct {
	Record int   `json:"record"`
	Time   int64 `json:"us"`
}

// Time is that of record i, in microseconds.
func (c *InventedClock) Time(i int) int64 {
	var from Leap
	if passed := sort.Search(len(c.Leaps), func(n int) bool { return c.Leaps[n].Record > i }); passed > 0 {
		from = c.Leaps[passed-1]
	}
	return from.Time + int64(i-from.Record)*Step
}

// Note takes each record's time in turn.
func (c *InventedClock) Note(i int, time int64) {
	if time != c.Time(i) {
		c.Leaps = append(c.Leaps, Leap{i, time})
	}
}
