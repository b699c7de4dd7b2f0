// Package propertytab tells of a capture's properties, for the page's Property tab. It is not public API and may change.
package propertytab

import (
	"cmp"
	"fmt"
	"slices"
	"sort"
	"strconv"

	"brickshark/viewer/game/lego/reading"
	"brickshark/viewer/index"
	"brickshark/viewer/page/stage"
	"brickshark/world3d"
	"brickshark/world3d/lego/property"
)

const (
	maxEvents   = 300
	notKnownYet = "not known yet"
)

type teller struct {
	*index.Index
	properties *property.Builder
}

// Tell is stage.PropertyTeller's Property.
func Tell(x *index.Index, now int64, followed *world3d.Player, onScreen *world3d.World, chosen *int) stage.Property {
	t, answer := teller{x, reading.Of(x).Properties}, stage.NoProperty()
	var inView *property.World
	if onScreen != nil {
		inView = t.properties.Find(onScreen.ID)
	}
	answer.Present = inView != nil && inView.Shown()
	var w *property.World
	switch {
	case chosen != nil && *chosen >= 0 && *chosen < len(t.properties.Worlds):
		w = t.properties.Worlds[*chosen]
	case answer.Present:
		w = inView
	default:
		w = t.nearest(followed, now)
	}
	if w == nil {
		return answer
	}
	answer.Places, answer.Shown, answer.Elsewhere = t.places(w), slices.Index(t.properties.Worlds, w), w != inView
	if answer.Elsewhere {
		answer.Visit = t.visitTo(w, followed, now)
	}
	if !answer.Elsewhere || now >= w.Since {
		answer.Facts = t.facts(w, now)
	}
	answer.Missing = w.Missing(!x.LacksDatabase())
	for _, run := range w.Runs {
		if !w.Events[run.First].Withdrawn {
			answer.EventCount++
		}
	}
	for _, run := range nearestRuns(w, now) {
		event := w.Events[run.First]
		line := stage.PropertyEvent{Index: event.Index, Time: t.Seconds(event.Time), Text: t.runText(w, run), Follow: -1}
		if event.Request != nil {
			line.Index = event.Request.Index
		}
		if witness := t.PlayerOf(event.Index); witness != nil && !followed.IsIn(w.ID, event.Time) {
			line.Follow = witness.Number
		}
		answer.Events = append(answer.Events, line)
	}
	return answer
}

func nearestRuns(w *property.World, now int64) []property.Run {
	first := func(run int) *property.Event { return w.Events[w.Runs[run].First] }
	from := sort.Search(len(w.Runs), func(i int) bool { return first(i).Time > now })
	to := from
	for taken := 0; taken < maxEvents && to-from < len(w.Runs); {
		next := to
		if to == len(w.Runs) || from > 0 && now-first(from-1).Time <= first(to).Time-now {
			from--
			next = from
		} else {
			to++
		}
		if !first(next).Withdrawn {
			taken++
		}
	}
	return slices.DeleteFunc(slices.Clone(w.Runs[from:to]), func(run property.Run) bool { return w.Events[run.First].Withdrawn })
}

func (t teller) facts(w *property.World, now int64) [][2]string {
	name, description, owner, privacy, moderation := notKnownYet, notKnownYet, notKnownYet, notKnownYet, notKnownYet
	if info := w.InfoAt(now); info != nil {
		name, description, privacy = cmp.Or(info.Name, "none"), cmp.Or(info.Description, "none"), PrivacyName(info.Access)
		owner = cmp.Or(info.OwnerName, "nobody")
		if info.OwnerName == "" && info.OwnerID != 0 {
			owner = cmp.Or(t.CharacterName(info.OwnerID), fmt.Sprint("Character ", info.OwnerID))
		}
		moderation = cmp.Or(info.ModerationName(), fmt.Sprint("status ", info.Moderation))
		if info.RejectionReason != "" {
			moderation += ": " + info.RejectionReason
		}
	}
	return [][2]string{
		{"Name", name}, {"Description", description}, {"Owner", owner}, {"Privacy", privacy}, {"Moderation", moderation},
		{"Models", modelCount(w, now)},
	}
}

// modelCount takes the server's word where it lists more models than the capture shows.
func modelCount(w *property.World, now int64) string {
	switch listed := w.CountAt(now); {
	case listed != nil:
		return strconv.Itoa(max(listed.Models, w.ModelsAt(now)))
	case len(w.Models) > 0 && w.Models[0].Made.Time <= now:
		return strconv.Itoa(w.ModelsAt(now))
	}
	return notKnownYet
}
