package page

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"brickshark/bundle"
	"brickshark/decode/wire"
	"brickshark/viewer/game"
	"brickshark/viewer/objects"
	"brickshark/viewer/page/display"
)

const (
	maxObjectValues = 500
	changesAround   = 4
)

// objectHistory is that of the object on show.
type objectHistory struct{ *objects.History }

// historyOf is nil for what no packet is about, such as a level's scenery.
func (c *capture) historyOf(number int) *objects.History {
	actor, kept := c.Scene().Actor(number), stateOf[objectHistory](c)
	if actor == nil {
		return nil
	}
	if kept.History == nil || kept.Actor != actor {
		kept.History = objects.NewHistory(c.Index, actor)
	}
	return kept.History
}

type objectRequest struct {
	Actor int
	Time  float64
	Index int    // the selected record, or -1; it tells apart records with the same time
	Key   string // the value to plot; if the object has none such, its most telling one
}

type objectState struct {
	objectRow
	Done     bool          `json:"done"`
	Progress float64       `json:"progress"`
	Packets  int           `json:"packets"`
	Filter   string        `json:"filter"` // selects those
	Unread   int           `json:"unread"`
	Values   []objectValue `json:"values"`
	Omitted  int           `json:"omitted"`
	Key      string        `json:"key"`
	Changes  []valueChange `json:"changes"` // of that value, around the playhead
	Current  int           `json:"current"` // the place in Changes of the one that stands, or -1
}

type objectValue struct {
	Key   string       `json:"key"`
	Group string       `json:"group"`
	Name  string       `json:"name"`
	Count int          `json:"count"` // changes in the whole capture, the first value included
	Set   *valueChange `json:"set"`   // nil while it has none
}

type valueChange struct {
	Index int     `json:"index"`
	Time  float64 `json:"time"`
	Text  string  `json:"text"`
	Note  string  `json:"note"`
}

func valueKey(v *objects.Value) string { return v.Group + "." + v.Name }

// showObject reads on in the history for one slice. The page asks again until it is done.
func (c *capture) showObject(request objectRequest) (*objectState, error) {
	h := c.historyOf(request.Actor)
	if h == nil {
		return nil, nil
	}
	for start := time.Now(); !h.Done() && time.Since(start) < sliceTime; {
		if err := h.Step(); err != nil {
			return nil, err
		}
	}
	at := objects.After(c.TimeAt(request.Time))
	if request.Index >= 0 && request.Index < c.Len() && c.Time(request.Index) == at.Time {
		at.Record = request.Index
	}
	values := tellingFirst(h.Values)
	state := &objectState{
		objectRow: c.objectRow(h.Actor, at.Time), Done: h.Done(), Progress: h.Progress(), Packets: len(h.Packets), Unread: h.Unread,
		Filter: h.Filter(), Values: []objectValue{}, Omitted: max(len(values)-maxObjectValues, 0), Changes: []valueChange{}, Current: -1,
	}
	for _, v := range values[:len(values)-state.Omitted] {
		shown := objectValue{Key: valueKey(v), Group: v.Group, Name: v.Name, Count: len(v.Changes)}
		if change, has := v.At(at); has {
			shown.Set = new(c.valueChange(h, v, change))
		}
		state.Values = append(state.Values, shown)
	}
	if len(values) > 0 {
		v := values[max(slices.IndexFunc(values, func(v *objects.Value) bool { return valueKey(v) == request.Key }), 0)]
		place := v.Place(at)
		from := max(min(place-changesAround, len(v.Changes)-2*changesAround-1), 0)
		state.Key, state.Current = valueKey(v), place-from
		for _, change := range v.Changes[from:min(from+2*changesAround+1, len(v.Changes))] {
			state.Changes = append(state.Changes, c.valueChange(h, v, change))
		}
	}
	return state, nil
}

// tellingFirst puts what changes before what does not, and in each part vitals and movement at the top.
func tellingFirst(values []*objects.Value) []*objects.Value {
	groups, names := map[string]int{}, []string{"imagination", "armor", "health", "position", objects.Speed}
	for place, v := range values {
		switch _, placed := groups[v.Group]; {
		case v.Name == "health":
			groups[v.Group] = -3
		case v.Group == game.Claimed:
			groups[v.Group] = -2
		case strings.HasSuffix(v.Group, "_PHYSICS"):
			groups[v.Group] = -1
		case !placed:
			groups[v.Group] = place
		}
	}
	const changing = 2
	return slices.SortedStableFunc(slices.Values(values), func(a, b *objects.Value) int {
		return cmp.Or(
			cmp.Compare(min(len(b.Changes), changing), min(len(a.Changes), changing)),
			cmp.Compare(groups[a.Group], groups[b.Group]), cmp.Compare(a.Group, b.Group),
			cmp.Compare(slices.Index(names, b.Name), slices.Index(names, a.Name)),
		)
	})
}

func (c *capture) valueChange(h *objects.History, v *objects.Value, change objects.Change) valueChange {
	world := h.Actor.World.ID
	place := bundle.Record{Zone: world.Zone, Instance: world.Instance, Clone: world.Clone}
	text := display.Value(change.Value, 2)
	if number, isFloat := change.Value.(float64); isFloat {
		text = display.Floats(2, float32(number))
	}
	return valueChange{
		Index: int(change.Record), Time: c.Seconds(change.Time), Text: display.Shorten(text, 200),
		Note: c.meaning(&place, &wire.Field{Kind: v.Kind, Value: change.Value, Label: v.Label(change.Value)}),
	}
}

type objectPlotRequest struct {
	Actor    int
	Key      string
	From, To float64
	Columns  int
}

type plotLine struct {
	Name    string           `json:"name"`
	Strokes []objects.Stroke `json:"strokes"`
}

// plotObject draws a value, and a player's two speeds together.
func (c *capture) plotObject(request objectPlotRequest) ([]plotLine, error) {
	lines, h := []plotLine{}, c.historyOf(request.Actor)
	if h == nil {
		return lines, nil
	}
	isSpeed := slices.ContainsFunc(h.Values, func(v *objects.Value) bool { return v.Derived && valueKey(v) == request.Key })
	for _, v := range tellingFirst(h.Values) {
		if valueKey(v) != request.Key && (!isSpeed || !v.Derived) {
			continue
		}
		parts := v.Plot(c.TimeAt(request.From), c.TimeAt(max(request.From, request.To)), min(max(request.Columns, 1), maxBuckets))
		for i, strokes := range parts {
			line := plotLine{Strokes: strokes}
			switch {
			case len(parts) > 1:
				line.Name = "xyzw"[i : i+1]
			case isSpeed && v.Group == game.Claimed:
				line.Name = "claimed"
			case isSpeed:
				line.Name = "server"
			}
			lines = append(lines, line)
		}
	}
	return lines, nil
}
