// Package aftermath judges what a server left behind after a replay: its database, or a crash. A saved replay has both
// in its metadata. It is not public API and may change.
package aftermath

import (
	"crypto/sha256"
	"fmt"
	"slices"

	"brickshark/bundle"
	"brickshark/bundle/lego/stream"
	"brickshark/decode/lego/serverdb"
	"brickshark/viewer/diff"
	"brickshark/viewer/game/lego/pairing"
)

const stateVersion = 1

// State is what a server had stored for its characters when it had shut down.
type State struct {
	Version int           `json:"version"`
	Tables  serverdb.Rows `json:"tables"`
}

// NewState takes over rows. Of a brick model it keeps a digest.
func NewState(rows serverdb.Rows) *State {
	for _, table := range rows {
		for _, row := range table {
			if bricks, has := row[serverdb.Bricks]; has {
				row[serverdb.Bricks] = fmt.Sprintf("digest %.6x", sha256.Sum256([]byte(bricks)))
			}
		}
	}
	return &State{Version: stateVersion, Tables: rows}
}

// stateIn is nil if a bundle has no state that this version can read.
func stateIn(metadata bundle.Metadata) *State {
	var state State
	if metadata.Decode(stream.EndStateKey, &state) != nil || state.Version != stateVersion {
		return nil
	}
	return &state
}

// JudgeState compares the end state of a result's replay with those of runs of the unchanged server, given by their
// metadata. Its findings and its note replace those of an earlier call.
func JudgeState(result *diff.Result, unchanged ...bundle.Metadata) {
	const (
		noneNow    = "The end state was not compared, since the replay has none that can be read."
		noneBefore = "The end state was not compared: that needs a baseline that has one."
	)
	result.Findings = slices.DeleteFunc(result.Findings, func(f diff.Finding) bool { return f.Kind == diff.State })
	result.Notes = slices.DeleteFunc(result.Notes, func(note string) bool { return note == noneNow || note == noneBefore })
	var before []facts
	for _, metadata := range unchanged {
		if state := stateIn(metadata); state != nil {
			before = append(before, state.facts())
		}
	}
	replay := result.Sides[diff.Replayed].Metadata()
	switch now := stateIn(replay); {
	case replay[stream.CrashKey] != nil:
	case now != nil && before != nil:
		result.Add(compare(before, now.facts(), len(before) > 1 && pairing.HasWandered(result))...)
	case now != nil:
		result.Notef(noneBefore)
	case before != nil:
		result.Notef(noneNow)
	}
}
