package aftermath

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"brickshark/decode/sorting"
	"brickshark/viewer/diff"
)

type comparison struct {
	before []facts
	now    facts
	// unsteady has the lists in which the unchanged runs do not all have the same entries, as a bag with random loot.
	unsteady map[place]bool
	// hasChanceFights says that enemies took another course, and so may have hit once more or less.
	hasChanceFights bool
}

// fightMargin is by how much such hits may move a fightValue. They take so few values that all of a baseline's runs can
// agree by chance.
const fightMargin = 5

// fightValue matches health, armor, imagination, and the statistics of smashing, power-ups, damage and healing.
var fightValue = regexp.MustCompile(`^(dest\.[hai]c|char\.stt\[(2|4|8|9|10|1[2-7])\]|char\.zs\.s\[\d+\]\.es)$`)

// compare finds what is in now as in none of the unchanged runs, but for what varies among those.
func compare(before []facts, now facts, hasChanceFights bool) (findings []diff.Finding) {
	c, all := comparison{before, now, map[place]bool{}, hasChanceFights}, maps.Clone(now)
	for _, run := range before {
		maps.Copy(all, run)
	}
	for at, f := range all {
		if f.isEntry && c.varies(at) {
			c.unsteady[listOf(at, f)] = true
		}
	}
	order := func(a, b place) int {
		return cmp.Or(cmp.Compare(a.subject, b.subject), cmp.Compare(a.owner, b.owner), cmp.Compare(a.path, b.path))
	}
	for _, at := range sorting.SortedFunc(maps.Keys(all), order) {
		if text := c.difference(at, all[at]); text != "" {
			findings = append(findings, diff.Finding{
				Kind: diff.State, Name: "saved " + at.subject, Fields: []string{at.path}, LOT: all[at].lot, Text: at.owner + ": " + at.path + " " + text,
			})
		}
	}
	return findings
}

// listOf is the place of the entry around another.
func listOf(at place, f *fact) place { return place{at.owner, at.subject, f.within} }

func (f facts) values(at place) []string {
	if f[at] == nil {
		return nil
	}
	return f[at].values
}

func (c *comparison) varies(at place) bool {
	return slices.ContainsFunc(c.before, func(run facts) bool { return !slices.Equal(run.values(at), c.before[0].values(at)) })
}

// difference is "" if a place is as it should be.
func (c *comparison) difference(at place, f *fact) string {
	// An entry that came or went is one difference, whatever it holds.
	if outer := listOf(at, f); f.within != "" && (c.varies(outer) || len(c.now.values(outer)) != len(c.before[0].values(outer))) {
		return ""
	}
	var seen [][]string
	for _, run := range c.before {
		seen = append(seen, run.values(at))
	}
	now := c.now.values(at)
	if slices.ContainsFunc(seen, func(values []string) bool { return slices.Equal(withoutZeros(values), withoutZeros(now)) }) {
		return ""
	}
	switch {
	case c.hasChanceFights && fightValue.MatchString(at.path):
		return outOfRange(seen, now, fightMargin)
	case c.varies(at):
		return outOfRange(seen, now, 0)
	case f.isEntry && now == nil:
		return "is lost"
	case f.isEntry && seen[0] == nil && c.unsteady[listOf(at, f)]:
		return ""
	case f.isEntry && seen[0] == nil:
		return "is new"
	case f.isEntry:
		return fmt.Sprintf("is there %d time(s), not %d", len(now), len(seen[0]))
	}
	was, is := apart(seen[0], now)
	return was + ", now " + is
}

// withoutZeros makes a default the same whether it is written or not.
func withoutZeros(values []string) []string {
	return slices.DeleteFunc(slices.Clone(values), func(value string) bool { return value == "" || value == "0" })
}

// outOfRange judges what varies. A number may lie beyond those seen by as much as they lie apart, and text is excused.
func outOfRange(seen [][]string, now []string, leastMargin float64) string {
	least, most := math.Inf(1), math.Inf(-1)
	for _, values := range seen {
		least, most = min(least, total(values)), max(most, total(values))
	}
	if margin, value := max(most-least, leastMargin), total(now); value < least-margin || value > most+margin {
		return fmt.Sprintf("%.10g to %.10g, now %.10g", least, most, value)
	}
	return ""
}

// total is NaN for text.
func total(values []string) (sum float64) {
	for _, value := range withoutZeros(values) {
		number, err := strconv.ParseFloat(value, 64)
		if err != nil {
			return math.NaN()
		}
		sum += number
	}
	return sum
}

// apart shows the first values in which two sorted lists differ.
func apart(a, b []string) (inA, inB string) {
	for len(a) > 0 && len(b) > 0 && a[0] == b[0] {
		a, b = a[1:], b[1:]
	}
	if len(a) > 0 && len(b) > 0 {
		isIn := func(list []string) func(string) bool {
			return func(value string) bool {
				_, found := slices.BinarySearch(list, value)
				return found
			}
		}
		onlyA, onlyB := slices.DeleteFunc(slices.Clone(a), isIn(b)), slices.DeleteFunc(slices.Clone(b), isIn(a))
		if len(onlyA) > 0 && len(onlyB) > 0 {
			a, b = onlyA, onlyB
		}
	}
	return first(a), first(b)
}

func first(values []string) string {
	const longest = 120
	switch {
	case len(values) == 0 || values[0] == "":
		return "absent"
	case len(values[0]) > longest:
		return strings.ToValidUTF8(values[0][:longest], "") + "…"
	}
	return values[0]
}
