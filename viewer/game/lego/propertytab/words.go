package propertytab

import (
	"cmp"
	"fmt"
	"strings"

	"brickshark/decode/lego/gamemsg"
	"brickshark/world3d/lego/property"
)

// PrivacyName puts a property's access setting into words.
func PrivacyName(access uint8) string {
	return cmp.Or(map[uint8]string{0: "private", 1: "friends only", 2: "public"}[access], fmt.Sprint("setting ", access))
}

func (t teller) doerWithRole(w *property.World, event *property.Event) string {
	doer := cmp.Or(t.properties.DoerName(w, event), "Someone")
	if role := w.RoleOf(event); role != property.UnknownRole {
		doer += " (" + role.String() + ")"
	}
	return doer
}

func (t teller) moveText(w *property.World, event *property.Event, model string) string {
	starter := ""
	if start := event.Start(); start != nil && start.Doer != 0 {
		starter = t.doerWithRole(w, start)
	}
	switch {
	case event.Cause == property.ByBehavior && starter != "":
		return starter + " used " + model + ", and its behavior moved it"
	case event.Cause == property.ByBehavior:
		return "The behavior of " + model + " moved it; who started that is not known"
	case event.Cause == property.ByReset && starter != "":
		return "The server put " + model + " back in its place as " + starter + " started editing"
	case event.Cause == property.ByReset:
		return "The server paused " + model + " and put it back in its place"
	}
	return "The server moved " + model
}

func (t teller) runText(w *property.World, run property.Run) string {
	event := w.Events[run.First]
	model := "a model"
	if event.Model != nil && event.Model.LOT == property.BrickModelLOT {
		model = "a brick model"
	} else if event.Model != nil {
		model = t.TemplateName(event.Model.LOT)
	}
	var text string
	switch {
	case event.Kind == property.Moved:
		text = t.moveText(w, event, model)
	case event.Kind == property.Behavior && !event.ToServer:
		text = serverBehavior(event, model)
	case event.Kind == property.Removed && !w.IsProperty:
		text = "The server took " + model + " out of view"
	default:
		text = t.doerWithRole(w, event) + " " + deed(w, event, model)
	}
	switch {
	case run.Count == 1:
		return text
	case event.Kind == property.Moved:
		return fmt.Sprintf("%s (%d steps)", text, run.Count)
	}
	return fmt.Sprintf("%s (%d messages)", text, run.Count)
}

func deed(w *property.World, event *property.Event, model string) string {
	switch event.Kind {
	case property.Placed, property.Appeared:
		return "placed " + model
	case property.Removed:
		if event.Request == nil {
			return "removed " + model
		}
		return strings.Replace(event.Request.ReasonName(), "taken", "took", 1) + " " + model
	case property.Editing:
		return "started editing"
	case property.StoppedEditing:
		return "stopped editing"
	case property.Claimed:
		return "claimed the property"
	case property.Renamed:
		if name := w.InfoOf(event).Name; name != "" {
			return "named the property “" + name + "”"
		}
		return "removed the property's name"
	case property.PrivacyChanged:
		return "made the property " + PrivacyName(w.InfoOf(event).Access)
	case property.Behavior:
		if strings.HasPrefix(event.Command, "send") {
			return "looked at the behaviors of " + model
		} else if event.Message == gamemsg.IDControlBehaviors {
			return "edited the behaviors of " + model
		}
		return "sent " + messageWords(event) + " for " + model
	}
	return event.Kind.String() + " " + model
}

func serverBehavior(event *property.Event, model string) string {
	if event.Message == gamemsg.IDPlayBehaviorSound {
		return "The server played a sound for " + model
	}
	return "The server sent " + messageWords(event) + " for " + model
}

func messageWords(event *property.Event) string {
	return "“" + strings.ToLower(strings.ReplaceAll(event.MessageName(), "_", " ")) + "”"
}
