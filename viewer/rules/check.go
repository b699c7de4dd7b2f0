// Package rules finds what is wrong with a capture: packets that do not read, and packets that read but that the game's
// rules object to. It is not public API and may change.
package rules

import (
	"fmt"
	"slices"

	"brickshark/bundle"
	"brickshark/decode/sorting"
	"brickshark/decode/wire"
	"brickshark/viewer/game"
	"brickshark/viewer/index"
)

// Checker checks a finished index, a record at a time.
type Checker struct {
	Packets, Exact, Reencoded int // gaps are not packets
	game.Ledger

	x     *index.Index
	rules game.Rules
	// Without the database most of a capture cannot be checked, which gets one note.
	needDatabase, databaseNote int
	oddFields                  map[oddField]int // places in Findings
}

// NewChecker wants every record given to Add in order, and then Finish.
func NewChecker(x *index.Index) *Checker {
	k := &Checker{x: x, Ledger: game.Ledger{Connections: []*game.Connection{}, Routes: []*game.Route{}}, oddFields: map[oddField]int{}}
	k.rules = noRules{}
	if referee, is := x.Reading().(game.Referee); is {
		k.rules = referee.Rules(x, &k.Ledger)
	}
	return k
}

// noRules is for a game that allows everything.
type noRules struct{}

func (noRules) Add(int, *bundle.Record, game.Legibility, bool) {}
func (noRules) Damaged(int)                                    {}
func (noRules) Finish()                                        {}

// Add checks record i.
func (k *Checker) Add(i int, record *bundle.Record) {
	k.judge(i, record, readAlone(k.x, i, record))
}

func (k *Checker) judge(i int, record *bundle.Record, r readback) {
	for _, damage := range k.x.DamageAt(i) {
		if damage.Kind == bundle.StrayTime {
			k.note(i, game.Note, "stray-time", index.ExplainDamage(damage))
			continue
		}
		k.note(i, game.Error, "damaged", index.ExplainDamage(damage))
		k.rules.Damaged(i)
	}
	before := len(k.Findings)
	legibility := k.read(i, record, r)
	k.rules.Add(i, record, legibility, len(k.Findings) > before)
}

// Finish adds what only the end shows, and puts the findings in order.
func (k *Checker) Finish() {
	k.rules.Finish()
	if truncation := k.x.Truncation(); truncation != nil {
		k.note(k.x.Len(), severityOf(truncation.Damaged), "truncated", index.Sentence(truncation.String()))
	}
	k.settle()
}

// NoteCompression adds, after all else, what was wrong with the file that the bundle was inflated from.
func (k *Checker) NoteCompression(notice string, damaged bool) {
	k.note(k.x.Len(), severityOf(damaged), "compression", notice)
}

func severityOf(damaged bool) game.Severity {
	if damaged {
		return game.Error
	}
	return game.Note
}

func (k *Checker) settle() {
	if k.needDatabase > 0 {
		k.Findings[k.databaseNote].Message = fmt.Sprintf(
			"%d packets, from this one on, need the game's database: CDServer.sqlite or cdclient.fdb.", k.needDatabase)
	}
	sorting.SortStableFunc(k.Findings, func(a, b game.Finding) int { return a.Index - b.Index })
}

// Shown is the findings, with or without the routine ones.
func (k *Checker) Shown(withRoutine bool) []game.Finding {
	return slices.DeleteFunc(append([]game.Finding{}, k.Findings...), func(f game.Finding) bool { return f.Routine && !withRoutine })
}

// Tally counts the findings of each weight.
func (k *Checker) Tally() (faults, notes, routines int) {
	for _, f := range k.Findings {
		switch {
		case f.Severity == game.Error:
			faults++
		case f.Routine:
			routines++
		default:
			notes++
		}
	}
	return faults, notes, routines
}

func (k *Checker) note(i int, severity game.Severity, rule, message string) {
	k.Enter(game.Finding{Index: i, Severity: severity, Rule: rule, Message: message})
}

// read counts a record and notes what is wrong with it.
func (k *Checker) read(i int, record *bundle.Record, r readback) game.Legibility {
	if record.IsGap() {
		k.note(i, game.Note, "gap", k.x.Game().Terms().LossOf(record.Bits))
		return game.Broken
	}
	k.Packets++
	if record.Flags&bundle.Cut != 0 {
		k.note(i, game.Note, "cut", fmt.Sprintf("%s: only %d of its %d bytes were recorded.", k.x.KindAt(i).Name, len(record.Data), record.Bits/8))
		return game.Unread
	}
	if r.exact {
		k.Exact++
		if r.reencoded {
			k.Reencoded++
		} else {
			k.note(i, game.Error, "reencode", k.x.KindAt(i).Name+": it is not written back as it was read, which is a bug in Brickshark.")
		}
		if r.oddity != nil {
			k.noteOddity(i, record, r.oddity)
		}
		return game.Whole
	}
	if r.needsDatabase {
		k.needDatabase++
		if k.needDatabase > 1 {
			return game.Unread
		}
		k.databaseNote = len(k.Findings)
	}
	description, severity := k.x.Describe(i, record), game.Note
	switch description.Cause {
	case wire.Stopped, wire.LeftOver, wire.NoFit:
		if description.Cause != wire.LeftOver || !k.x.KindAt(i).OpenEnded {
			severity = game.Error
		}
	default:
	}
	k.note(i, severity, string(description.Cause), k.x.KindAt(i).Name+": "+description.Problem)
	if severity == game.Error {
		return game.Broken
	}
	return game.Unread
}
