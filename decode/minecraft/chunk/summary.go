package chunk

import (
	"cmp"

	"brickshark/decode/sorting"
)

// Summary is a column in a few numbers.
type Summary struct {
	Blocks    int     // that are not air
	Top       int     // the height of the highest of those, or -1
	Commonest []Tally // of those, by ID
	Biomes    []Tally
}

// Tally is how many places have an ID.
type Tally struct{ ID, Count int }

// Summarize lists at most that many IDs of blocks and of biomes, the commonest first.
func (c *Column) Summarize(most int) Summary {
	summary := Summary{Top: -1}
	var blocks [1 << 12]int
	for y := range c.Sections {
		section := &c.Sections[y]
		for index := range len(section.Blocks) / 2 {
			if id := section.Block(index) >> 4; id != 0 {
				blocks[id]++
				summary.Blocks++
				summary.Top = y*Side + index>>8
			}
		}
	}
	var biomes [1 << 8]int
	for _, id := range c.Biomes {
		biomes[id]++
	}
	summary.Commonest, summary.Biomes = commonest(blocks[:], most), commonest(biomes[:], most)
	return summary
}

func commonest(counts []int, most int) (tallies []Tally) {
	for id, count := range counts {
		if count > 0 {
			tallies = append(tallies, Tally{id, count})
		}
	}
	sorting.SortStableFunc(tallies, func(a, b Tally) int { return cmp.Compare(b.Count, a.Count) })
	return tallies[:min(len(tallies), most)]
}
