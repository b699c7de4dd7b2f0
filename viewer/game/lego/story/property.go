package story

import (
	"cmp"
	"fmt"
	"sort"
	"strings"

	"brickshark/decode/lego/gamemsg"
	"brickshark/viewer/game"
	"brickshark/world3d/lego/property"
)

var privacies = map[uint8]string{0: "private", 1: "open to friends", 2: "public"}

// addProperty tells a run of moves or behavior edits as one event.
func (t *teller) addProperty(w *property.World) {
	for _, run := range w.Runs {
		event := w.Events[run.First]
		if event.Withdrawn || !w.IsProperty {
			continue
		}
		kind, deed := game.Property, propertyDeed(w, event)
		if deed == "" {
			kind, deed = game.Model, t.modelDeed(w, run)
		}
		if deed != "" {
			t.tellDeed(event.Index, kind, t.properties.DoerName(w, event), deed)
		}
	}
}

// tellDeed takes "" for a doer whom the capture does not show.
func (t *teller) tellDeed(i int, kind game.Topic, doer, deed string) {
	who := cmp.Or(doer, "Someone")
	event := &t.Events[t.Tell(i, kind, who+" "+deed)]
	event.Players = []string{}
	if doer != "" {
		event.Players = []string{doer}
	}
	if kind == game.Model {
		event.Burst = game.Burst{Before: who + " made", After: "changes to models"}
	}
}

func propertyDeed(w *property.World, event *property.Event) string {
	switch event.Kind {
	case property.Claimed:
		return "claimed the property"
	case property.PrivacyChanged:
		access := w.InfoOf(event).Access
		return "made the property " + cmp.Or(privacies[access], fmt.Sprint("privacy ", access))
	case property.Renamed:
		at := sort.Search(len(w.Infos), func(i int) bool { return w.Infos[i].Index >= event.Index })
		name := func(info property.Info) string {
			if info.Name == "" {
				return "no name"
			}
			return game.Quote(info.Name)
		}
		return "renamed the property from " + name(w.Infos[at-1]) + " to " + name(w.Infos[at])
	default:
		return ""
	}
}

func (t *teller) modelDeed(w *property.World, run property.Run) string {
	event, model := w.Events[run.First], "a model"
	if event.Model != nil {
		model = "a brick model"
		if event.Model.LOT != property.BrickModelLOT {
			model = t.x.TemplateName(event.Model.LOT)
		}
	}
	switch event.Kind {
	case property.Placed, property.Appeared:
		return "placed " + model
	case property.Removed:
		if event.Request != nil {
			return strings.Replace(event.Request.ReasonName(), "taken", "took", 1) + " " + model
		}
		return "removed " + model
	case property.Built:
		return "built " + model
	case property.Behavior:
		if event.ToServer && event.Message == gamemsg.IDControlBehaviors && !strings.HasPrefix(event.Command, "send") {
			return "edited the behaviors of " + model
		}
	default:
	}
	return ""
}
