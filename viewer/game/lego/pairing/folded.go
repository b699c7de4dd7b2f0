package pairing

import (
	"slices"

	"brickshark/decode/lego/packet"
	"brickshark/decode/lego/replica"
	"brickshark/viewer/diff"
)

// excuseFolded is for a world that has only just started. An object may change in its first frames, and whether a player
// gets that in its construction or in an update right after depends on who was quicker.
func (c *comparison) excuseFolded() error {
	const soon = 1_000_000 // microseconds
	type sighting struct {
		side       diff.Side
		connection int
		object     int64
	}
	sightingOf := func(side diff.Side, record int) sighting {
		object, _ := c.runs[side].x.About(record)
		return sighting{side, c.runs[side].x.Connection(record), object}
	}
	name := func(op replica.Op) string { return packet.IDOf(packet.RakNet, uint32(op)).Name() }
	constructions, pairs := map[sighting][]*diff.Pair{}, c.result.Pairs
	for i := range pairs {
		if pair := &pairs[i]; pair.Outcome == diff.Differing && pair.Packet == name(replica.Construction) {
			for _, key := range []sighting{sightingOf(recorded, pair.Recorded), sightingOf(replayed, pair.Replayed)} {
				constructions[key] = append(constructions[key], pair)
			}
		}
	}
	for i := range pairs {
		update := &pairs[i]
		if update.Outcome == diff.Differing || !update.Fails() || update.Packet != name(replica.Update) {
			continue
		}
		side, record := update.Shown()
		x := c.runs[side].x
		for _, construction := range constructions[sightingOf(side, record)] {
			records := [2]int{construction.Recorded, construction.Replayed}
			if records[side] > record || x.Time(record)-x.Time(records[side]) > soon {
				continue
			}
			change, err := c.componentValues(side, record)
			if err != nil {
				return err
			}
			state, err := c.componentValues(1-side, records[1-side])
			if err != nil {
				return err
			}
			fold(update, construction, change, state)
		}
	}
	return nil
}

// componentValues has JSON by path.
func (c *comparison) componentValues(side diff.Side, i int) (map[string]string, error) {
	x, values := c.runs[side].x, map[string]string{}
	record, err := x.At(i)
	if err != nil {
		return nil, err
	}
	for _, v := range Values(record.Data, x.Describe(i, &record).Root) {
		if componentOf(v.Path) != "" {
			values[v.Path] = diff.JSON(v.Data)
		}
	}
	return values, nil
}

// fold excuses an update, and the fields that it changes, if the other side's construction has all of its values.
func fold(update, construction *diff.Pair, change, state map[string]string) {
	isChanged := func(f diff.Field) bool { return change[f.Path] != "" }
	for path, value := range change {
		if state[path] != value {
			return
		}
	}
	if !slices.ContainsFunc(construction.Fields, isChanged) {
		return
	}
	update.Excuse = otherBatching
	for n, field := range construction.Fields {
		if isChanged(field) {
			construction.Fields[n].Excuse = otherBatching
		}
	}
}
