package page

import (
	"sort"
	"strings"
	"unicode"

	"brickshark/bundle/column"
	"brickshark/viewer/index"
)

// filter picks records by name. It needs only the index, and keeps up as that grows.
type filter struct {
	terms   []string
	edition any
	kinds   []bool // whether each kind matches
	matches column.Of[int32]
	checked int
}

type filterRequest struct{ Text string }

// setFilter takes words that must all be part of a packet's name or service. One that starts with "-" must not be.
func (c *capture) setFilter(request filterRequest) (int, error) {
	isSeparator := func(r rune) bool { return unicode.IsSpace(r) || r == ',' }
	c.filter = filter{terms: strings.FieldsFunc(strings.ToUpper(request.Text), isSeparator)}
	return c.rowCount(), nil
}

func (f *filter) accepts(kind index.Kind) bool {
	name := kind.ID.Service().String() + " " + kind.ID.Name()
	if kind.Gap {
		name = "GAP PACKETS LOST"
	}
	for _, term := range f.terms {
		if word, negated := strings.CutPrefix(term, "-"); word != "" && strings.Contains(name, word) == negated {
			return false
		}
	}
	return true
}

func (c *capture) rowCount() int {
	f := &c.filter
	if len(f.terms) == 0 {
		return c.Len()
	}
	if f.edition != c.Edition() {
		*f = filter{terms: f.terms, edition: c.Edition()}
	}
	for _, kind := range c.Kinds()[len(f.kinds):] {
		f.kinds = append(f.kinds, f.accepts(kind))
	}
	for ; f.checked < c.Len(); f.checked++ {
		if f.kinds[c.KindOf(f.checked)] {
			f.matches.Append(int32(f.checked))
		}
	}
	return f.matches.Len()
}

// indexAt needs a row below rowCount.
func (c *capture) indexAt(row int) int {
	if len(c.filter.terms) == 0 {
		return row
	}
	return int(*c.filter.matches.At(row))
}

// rowsBefore is the number of rows before a record.
func (c *capture) rowsBefore(i int) int {
	if count := c.rowCount(); len(c.filter.terms) > 0 {
		return sort.Search(count, func(row int) bool { return c.indexAt(row) >= i })
	}
	return min(i, c.Len())
}

// filterDone reports whether the rows are all that the filter selects of the records indexed so far.
func (c *capture) filterDone() bool {
	c.rowCount()
	return len(c.filter.terms) == 0 || c.filter.checked == c.Len()
}
