package voxel

import "iter"

// SectionSet has a bit for each level of a column.
type SectionSet uint16

// AllSections is a whole column.
const AllSections SectionSet = 1<<Levels - 1

// SectionsAround gives the sections that hold the heights from one to another, or a block next to those.
func SectionsAround(low, high int) (set SectionSet) {
	for level := max((low-1)>>4, 0); level <= min((high+1)>>4, Levels-1); level++ {
		set |= 1 << level
	}
	return set
}

// Touched gives the sections whose meshes may differ between two revisions, in either order: those that changed, and
// those that border on a change. A column may come several times.
func (h *History) Touched(one, other int) iter.Seq2[ColumnID, SectionSet] {
	return func(yield func(ColumnID, SectionSet) bool) {
		for change := range h.Between(min(one, other), max(one, other)) {
			low, size := change.Position, 1
			if change.Whole {
				size = Side
			}
			sections := SectionsAround(low.Y, low.Y+size-1)
			for x := (low.X - 1) >> 4; x <= (low.X+size)>>4; x++ {
				for z := (low.Z - 1) >> 4; z <= (low.Z+size)>>4; z++ {
					if !yield(ColumnID{int32(x), int32(z)}, sections) {
						return
					}
				}
			}
		}
	}
}

// Filled gives the sections that are ever more than air.
func (c *Column) Filled() (set SectionSet) {
	for level, entries := range &c.entries {
		if len(entries) > 0 {
			set |= 1 << level
		}
	}
	return set
}
