// Package baseline learns from saved runs of an unchanged server what varies by chance, and holds another run to that.
// It is not public API and may change.
package baseline

import (
	"fmt"

	"brickshark/viewer/diff"
	"brickshark/viewer/index"
)

// Measurer is a diff.Comparer whose replays can be held to a baseline.
type Measurer interface {
	// Requests lists what a capture's clients sent, in a form that no replay changes.
	Requests(x *index.Index) (Requests, error)
	// Measure visits each answer of a run, and returns the figures in which chance has bounds.
	Measure(x *index.Index, visit func(*Answer)) ([]Measure, error)
	Fights() Fights
}

// Answer is one packet of a server's, as a run has it whatever it is compared with.
type Answer struct {
	Record, Bytes int
	Packet        string // as diff.Subject's
	LOT           int32
	Values        []Value
	Digest        uint64 // of all that has a meaning across runs
	Course        uint64 // a digest of where the object has moved to, or 0
	IsFighter     bool   // the server makes the object's decisions
}

// Value is a field that holds a quantity or a text of the game's, and so no ID.
type Value struct {
	diff.Topic
	Data any // as diff.Value's
}

// Measure is a figure worked out from values that are random themselves, such as how far loot flew.
type Measure struct {
	diff.Topic
	LOT         int32
	Label       string // "top speed"
	Value       float64
	Least, Most float64 // what this one lets another run's be
	Record      int     // an answer that shows it
	Count       int     // how many answers it stands for
}

// Baseline is some runs of one capture on an unchanged server. The zero value is ready.
type Baseline struct {
	runs       []*run
	common     map[difference]int // what every run has
	playerLOTs map[int32]bool
	unreplayed map[int]bool // the recording's records
}

// run is what is kept of one.
type run struct {
	differences map[kind]tally
	volumes     volumes
	values      map[subject]*seenValues
	fields      fieldCounts
	measures    []Measure
	courses     map[int32]uint64 // digests, for each LOT that fights
}

// subject is a topic for the objects of one LOT.
type subject struct {
	diff.Topic
	lot int32
}

func measurerOf(x *index.Index) (Measurer, error) {
	measurer, can := x.Game().(Measurer)
	if !can {
		return nil, fmt.Errorf("a capture of %s cannot have a baseline", x.Game().Terms().Title)
	}
	return measurer, nil
}

// Add takes an unchanged run, as compared with the recording. Its file is not needed afterwards.
func (b *Baseline) Add(result *diff.Result) error {
	x := result.Sides[diff.Replayed]
	measurer, err := measurerOf(x)
	if err != nil {
		return err
	}
	r := &run{volumes: volumes{}, fields: fieldCounts{}, values: map[subject]*seenValues{}, courses: map[int32]uint64{}}
	digests := map[int]uint64{}
	r.measures, err = measurer.Measure(x, func(answer *Answer) {
		digests[answer.Record] = answer.Digest
		if answer.IsFighter {
			r.courses[answer.LOT] += answer.Course
		}
		r.volumes.add(answer)
		r.fields.add(answer)
		r.noteValues(answer)
	})
	if err != nil {
		return err
	}
	all := occurrences(result, result.Consequences(), digests)
	r.differences = tallyByKind(all)
	b.keepCommon(all)
	if b.runs == nil {
		b.playerLOTs = map[int32]bool{}
		for pair := range result.All() {
			b.playerLOTs[pair.LOT] = b.playerLOTs[pair.LOT] || pair.Object == pair.Character
		}
	}
	b.noteUnreplayed(result)
	b.runs = append(b.runs, r)
	return nil
}

// Judge excuses the differences that are noise, and adds a finding for whatever is out of bounds. The result must be
// of the recording that the runs were compared with, and there must be at least one.
func (b *Baseline) Judge(result *diff.Result) error {
	x := result.Sides[diff.Replayed]
	measurer, err := measurerOf(x)
	if err != nil {
		return err
	}
	result.Unfold() // a finding may be about an answer that is the same
	n, sent, out := b.learnNoise(), volumes{}, newFindings(result)
	n.allowFights(result, measurer.Fights())
	values, digests, fields := b.valueBounds(n), map[int]uint64{}, fieldCounts{}
	measures, err := measurer.Measure(x, func(answer *Answer) {
		digests[answer.Record] = answer.Digest
		sent.add(answer)
		fields.add(answer)
		values.check(answer, n, out)
	})
	if err != nil {
		return err
	}
	b.checkMeasures(measures, out)
	b.checkVolumes(sent, n, out)
	b.checkRepeats(fields, n, out)
	out.finish()
	b.demandReplayed(result)
	n.judge(result, sent, digests)
	result.Notef("The baseline has %d run(s). What differs from the recording alike in all of them counts as accepted.", len(b.runs))
	if len(b.runs) == 1 {
		result.Notef("One run cannot show what varies, so the baseline excuses nothing.")
	}
	return nil
}
