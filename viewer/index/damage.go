package index

import (
	"fmt"
	"sort"
	"time"

	"brickshark/bundle"
)

// TruncationNotice is the one of Notices that is about the file's end.
func TruncationNotice(t *bundle.Truncation) string {
	return Sentence(t.String() + "; the records before it are kept")
}

// Damage lists what is wrong with the file at the records listed so far, in their order.
func (x *Index) Damage() []bundle.Damage { return x.damage[:x.damageBefore(x.Listed())] }

// DamageAt is the part of Damage that is at record i.
func (x *Index) DamageAt(i int) []bundle.Damage {
	if len(x.damage) == 0 {
		return nil
	}
	return x.damage[x.damageBefore(i):x.damageBefore(i+1)]
}

func (x *Index) damageBefore(i int) int {
	return sort.Search(len(x.damage), func(n int) bool { return x.damage[n].Index >= i })
}

// DamageLabel names damage in a few words.
func DamageLabel(damage bundle.Damage) string {
	switch {
	case damage.Kind == bundle.StrayTime:
		return "Time unknown"
	case damage.Kind == bundle.OddHeader:
		return "Damaged header"
	case damage.Lost == 0:
		return "File damaged"
	}
	return fmt.Sprintf("File damaged, %s lost", span(damage.Lost))
}

// ExplainDamage says in a sentence or two what was found, and what was done about it.
func ExplainDamage(damage bundle.Damage) string {
	switch {
	case damage.Kind == bundle.StrayTime:
		return fmt.Sprintf("The time of record %d reads %s, which is far from its neighbours in the file. It is shown at a neighbour's time.",
			damage.Index, time.UnixMicro(damage.StoredTime).UTC().Format("2006-01-02 15:04:05 UTC"))
	case damage.Kind == bundle.OddHeader:
		return fmt.Sprintf("The header of record %d has values that no server writes, so its sender and connection may be wrong.", damage.Index)
	case damage.Lost == 0:
		return fmt.Sprintf("%s before record %d.", damage.Hole, damage.Index)
	}
	return fmt.Sprintf("%s before record %d. The records around them are %s apart.", damage.Hole, damage.Index, span(damage.Lost))
}

func span(microseconds int64) string {
	if microseconds < 1000 {
		return "under 1 ms"
	}
	return fmt.Sprintf("%.3f s", float64(microseconds)/1e6)
}

func (x *Index) damageNotices() (notices []string) {
	const listed = 3
	for _, damage := range x.damage[:min(len(x.damage), listed)] {
		notices = append(notices, ExplainDamage(damage))
	}
	if len(x.damage) > listed {
		notices = append(notices, fmt.Sprintf("In all, the file is damaged in %d places.", len(x.damage)))
	}
	return notices
}
