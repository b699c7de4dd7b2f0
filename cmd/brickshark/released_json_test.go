package main

import (
	"encoding/json"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"
	"testing"

	"brickshark/decode/fixtures"
)

// freeValues are the places, as a command and keys, that keep their keys and types but may hold something else than they did.
// A value that the release got wrong is added here, with the reason. The released files are never changed.
var freeValues = []string{
	// Sentences for people.
	"check.problems.message", "connections.connections.outcome", "connections.connections.steps.remark",
	"events.events.text", "diff.examples", "diff.notes", "replay.stoppedAt", "replay.notes", "replay-target.notes",
	// Different in each run.
	"replay.sandbox", "replay.replayedOn.version",
	"capture.captures.file", "capture.captures.started", "capture.captures.records", "capture.captures.bytes",
	// The release counted objects of different worlds as one if they had the same ID.
	"stats.object",
}

func isFree(path string) bool {
	return slices.ContainsFunc(freeValues, func(free string) bool { return strings.HasPrefix(path+".", free+".") })
}

func jsonValues(text string) (values []any) {
	decoder := json.NewDecoder(strings.NewReader(text))
	decoder.UseNumber()
	for decoder.More() {
		var value any
		fixtures.Must(0, decoder.Decode(&value))
		values = append(values, value)
	}
	return values
}

// brokenPromises says what a released JSON value has that the current one lacks. New keys break nothing.
func brokenPromises(path string, released, current any) (problems []string) {
	if reflect.TypeOf(released) != reflect.TypeOf(current) {
		return []string{fmt.Sprintf("%s is %#.80v, and was of type %T", path, current, released)}
	}
	switch released := released.(type) {
	case map[string]any:
		for _, key := range slices.Sorted(maps.Keys(released)) {
			if value, has := current.(map[string]any)[key]; has {
				problems = append(problems, brokenPromises(path+"."+key, released[key], value)...)
			} else {
				problems = append(problems, path+"."+key+" is gone")
			}
		}
	case []any:
		problems = brokenInList(path, released, current.([]any))
	default:
		if released != current && !isFree(path) {
			problems = append(problems, fmt.Sprintf("%s is %v, and was %v", path, current, released))
		}
	}
	return problems
}

// A list of things about records, such as events, may gain items. Any other keeps its length.
func brokenInList(path string, released, current []any) (problems []string) {
	if isFree(path) {
		shared := min(len(released), len(current))
		released, current = released[:shared], current[:shared]
	}
	if len(released) > 0 && recordOf(released[0]) != nil {
		for _, item := range released {
			problems = append(problems, brokenInNearest(path, item, current)...)
		}
		return problems
	}
	if len(released) != len(current) && (len(released) > 0 || recordOf(current[0]) == nil) {
		return []string{fmt.Sprintf("%s has %d items, and had %d", path, len(current), len(released))}
	}
	for i, item := range released {
		problems = append(problems, brokenPromises(path, item, current[i])...)
	}
	return problems
}

func recordOf(item any) any {
	object, _ := item.(map[string]any)
	return object["i"]
}

// brokenInNearest compares an item with the most similar one about the same record.
func brokenInNearest(path string, item any, current []any) []string {
	var attempts [][]string
	for _, candidate := range current {
		if recordOf(candidate) == recordOf(item) {
			attempts = append(attempts, brokenPromises(path, item, candidate))
		}
	}
	if attempts == nil {
		return []string{fmt.Sprintf("%s has nothing on record %v", path, recordOf(item))}
	}
	problems := slices.MinFunc(attempts, func(a, b []string) int { return len(a) - len(b) })
	for i := range problems {
		problems[i] += fmt.Sprintf(" (record %v)", recordOf(item))
	}
	return problems
}

func TestReleasedJSONMayGrowButNotChange(t *testing.T) {
	for _, c := range []struct{ released, current, want string }{
		{`{"a": 1}`, `{"a": 1, "b": 2}`, ""},
		{`{"a": null}`, `{}`, "events.a is gone"},
		{`{"a": 1}`, `{"a": "1"}`, `events.a is "1", and was of type json.Number`},
		{`{"a": [{"b": 9007199254740993}]}`, `{"a": [{"b": 9007199254740992}]}`, "events.a.b is 9007199254740992, and was 9007199254740993"},
		{`[1]`, `[1, 2]`, "events has 2 items, and had 1"},
		{`[]`, `[1]`, "events has 1 items, and had 0"},
		{`[]`, `[{"i": 1}]`, ""},
		{`[{"i": 2, "a": 1}]`, `[{"i": 1}, {"i": 2, "a": 0}, {"i": 2, "a": 1}]`, ""},
		{`[{"i": 2, "a": 1}]`, `[{"i": 2, "a": 0}]`, "events.a is 0, and was 1 (record 2)"},
		{`[{"i": 2}]`, `[]`, "events has nothing on record 2"},
		{`{"events": {"text": "a"}}`, `{"events": {"text": "b"}}`, ""},
		{`{"events": {"text": "a"}}`, `{"events": {}}`, "events.events.text is gone"},
		{`{"events": {"text": [{"a": 1}]}}`, `{"events": {"text": [{"a": 2}, {}]}}`, ""},
		{`{"events": {"text": [{"a": 1}]}}`, `{"events": {"text": [{}]}}`, "events.events.text.a is gone"},
	} {
		if got := strings.Join(brokenPromises("events", jsonValues(c.released)[0], jsonValues(c.current)[0]), "; "); got != c.want {
			t.Errorf("%s, then %s: got %q, want %q", c.released, c.current, got, c.want)
		}
	}
}
