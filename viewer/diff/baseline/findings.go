package baseline

import "brickshark/viewer/diff"

// findings has one for each kind and subject, with the first case as its example.
type findings struct {
	result   *diff.Result
	byRecord map[int]*diff.Pair
	places   map[findingKey]int
	list     []diff.Finding
}

type findingKey struct {
	kind diff.Outcome
	subject
}

func newFindings(result *diff.Result) *findings {
	f := &findings{result: result, byRecord: map[int]*diff.Pair{}, places: map[findingKey]int{}}
	for i := range result.Pairs {
		f.byRecord[result.Pairs[i].Replayed] = &result.Pairs[i]
	}
	return f
}

const noRecord = -2 // a missing answer has -1

// add takes a record of the replay that shows it, or noRecord.
func (f *findings) add(kind diff.Outcome, s subject, record, count int, text string) {
	key := findingKey{kind, s}
	if at, known := f.places[key]; known {
		f.list[at].Count += count
		return
	}
	finding := diff.Finding{Kind: kind, Name: s.Name, LOT: s.lot, Count: count, Text: text, At: f.byRecord[record]}
	if s.Field != "" {
		finding.Fields = []string{s.Field}
	}
	if finding.At == nil && record != noRecord {
		finding.At = &diff.Pair{Recorded: -1, Replayed: record, Subject: diff.Subject{Request: -1}}
	}
	f.places[key], f.list = len(f.list), append(f.list, finding)
}

func (f *findings) has(kind diff.Outcome, s subject) bool {
	_, known := f.places[findingKey{kind, s}]
	return known
}

func (f *findings) finish() { f.result.Add(f.list...) }
