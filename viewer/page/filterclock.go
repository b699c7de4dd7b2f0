package page

import (
	"encoding/binary"
	"slices"
	"time"

	"brickshark/viewer/filter"
)

// clock is the time zone in which the page shows a capture's times. The page has to say, since Go in a browser knows
// only today's offset. Offsets are seconds ahead of UTC.
type clock struct {
	East    int32 // until the first change
	Changes []clockChange
}

type clockChange struct {
	At   int64 // Unix seconds, rising
	East int32
}

// zone goes by way of a TZif file (RFC 8536), the only form in which package time takes a zone that changes.
func (c clock) zone() (*time.Location, error) {
	var times []int64
	var uses []byte
	offsets := []int32{c.East} // the first is for the time before all changes, so none of them may use it
	for _, change := range c.Changes {
		if !slices.Contains(offsets[1:], change.East) {
			offsets = append(offsets, change.East)
		}
		times, uses = append(times, change.At), append(uses, byte(1+slices.Index(offsets[1:], change.East)))
	}
	type header struct {
		Magic                 [20]byte
		_                     [3]uint32
		Times, Types, Letters uint32
	}
	type localType struct {
		East int32
		_    [2]byte
	}
	magic := [20]byte{'T', 'Z', 'i', 'f', '2'}
	types := make([]localType, len(offsets))
	for n, east := range offsets {
		types[n].East = east
	}
	var file []byte
	for _, part := range []any{
		header{Magic: magic}, // the 32-bit data, which is left empty
		header{Magic: magic, Times: uint32(len(times)), Types: uint32(len(types)), Letters: 1}, times, uses, types, byte(0),
	} {
		var err error
		if file, err = binary.Append(file, binary.BigEndian, part); err != nil {
			return nil, err
		}
	}
	return time.LoadLocationFromTZData("page", file)
}

// parseFilter reads times by the list's clock, so that a filter selects the same wherever the page uses it.
func (c *capture) parseFilter(text string) (*filter.Filter, error) {
	if c.filter.zone == nil {
		return filter.ParseIn(text, c.Games(), time.UTC)
	}
	return filter.ParseIn(text, c.Games(), c.filter.zone)
}

// filterForLink makes a filter independent of the reader's time zone.
func (c *capture) filterForLink(text string) string {
	parsed, err := c.parseFilter(text)
	if err != nil {
		return text
	}
	return parsed.Anywhere(c.Index)
}

// filterFromLink keeps the list's filter as it was typed, if the link was made from it.
func (c *capture) filterFromLink(text string) string {
	if typed := c.filter.text(); c.filterForLink(typed) == text {
		return typed
	}
	return text
}
