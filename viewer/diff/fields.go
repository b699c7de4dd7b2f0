package diff

import (
	"cmp"
	"slices"
	"strings"
)

// Fact is a value with the form in which it is compared.
type Fact struct {
	Value
	Canonical string
	Key       string // what it pairs by, if that is not its Path
	IsDefault bool   // it says no more than its absence would
}

// Identity is what the fact pairs by.
func (f *Fact) Identity() string { return cmp.Or(f.Key, f.Path) }

// Packets compares two packets' values as they are, with no IDs paired up. It also counts those that are the same.
func Packets(a, b []Value) (differing []Field, same int) {
	var facts [2][]Fact
	for side, values := range [2][]Value{a, b} {
		for _, v := range values {
			facts[side] = append(facts[side], Fact{Value: v, Canonical: JSON(v.Data)})
		}
	}
	differing, same = DifferingFields(facts[Recorded], facts[Replayed]), len(a)
	for _, field := range differing {
		if field.Recorded != "" {
			same--
		}
	}
	return differing, same
}

// Field is one value that differs. A side that lacks it has "" and no bits.
type Field struct {
	Path     string    `json:"path"`
	Recorded string    `json:"recorded"` // JSON
	Replayed string    `json:"replayed"`
	Bits     [2][2]int `json:"-"` // start and end, by side

	Component  string `json:"-"`                    // the part of an object that it belongs to, or ""
	Excuse     string `json:"excuse,omitempty"`     // as a Pair's, for this field alone
	InBaseline bool   `json:"inBaseline,omitempty"` // likewise
}

const longestValue = 300

// DifferingFields pairs facts by their Identity, the n-th with the n-th, and lists those that differ or have no
// partner. Two that are equal as they stand never differ, whatever their Canonical forms.
func DifferingFields(a, b []Fact) (fields []Field) {
	others := map[string][]*Fact{}
	for i := range b {
		others[b[i].Identity()] = append(others[b[i].Identity()], &b[i])
	}
	for i := range a {
		field := Field{Path: a[i].Path}
		if same := others[a[i].Identity()]; len(same) > 0 {
			others[a[i].Identity()] = same[1:]
			if same[0].Canonical == a[i].Canonical || JSON(same[0].Data) == JSON(a[i].Data) {
				continue
			}
			field.Replayed, field.Bits[Replayed] = JSON(same[0].Data), same[0].Bits
		} else if a[i].IsDefault {
			continue
		}
		field.Recorded, field.Bits[Recorded] = JSON(a[i].Data), a[i].Bits
		fields = append(fields, field)
	}
	for i := range b {
		if !b[i].IsDefault && slices.Contains(others[b[i].Identity()], &b[i]) {
			fields = append(fields, Field{Path: b[i].Path, Replayed: JSON(b[i].Data), Bits: [2][2]int{Replayed: b[i].Bits}})
		}
	}
	for i := range fields {
		fields[i].shorten()
	}
	return fields
}

// shorten keeps the place where long values part, so that they never look alike.
func (f *Field) shorten() {
	const leadIn = 40
	common := 0
	for common < min(len(f.Recorded), len(f.Replayed)) && f.Recorded[common] == f.Replayed[common] {
		common++
	}
	for _, text := range []*string{&f.Recorded, &f.Replayed} {
		if common >= longestValue {
			*text = "…" + strings.ToValidUTF8((*text)[common-leadIn:], "")
		}
		if len(*text) > longestValue {
			*text = strings.ToValidUTF8((*text)[:longestValue], "") + "…"
		}
	}
}
