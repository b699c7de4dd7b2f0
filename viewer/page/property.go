package page

import (
	"cmp"
	"fmt"
	"slices"
	"sort"
	"strconv"
	"strings"

	"brickshark/decode/gamemsg"
	"brickshark/world3d/property"
)

const (
	maxPropertyEvents = 300
	maxTickBuckets    = 1 << 14
	notKnownYet       = "not known yet"
)

type propertyRequest struct {
	Time   float64
	Follow int
}

// Property is the world on screen as a player's property.
type Property struct {
	Present    bool            `json:"present"` // it is a property or has models
	Facts      [][2]string     `json:"facts"`
	Events     []PropertyEvent `json:"events"` // those nearest the playhead
	EventCount int             `json:"eventCount"`
}

// PropertyEvent is one line of a property's history.
type PropertyEvent struct {
	Index int     `json:"index"`
	Time  float64 `json:"time"`
	Text  string  `json:"text"`
}

func (c *capture) property(request propertyRequest) (Property, error) {
	answer, now := Property{Facts: [][2]string{}, Events: []PropertyEvent{}}, c.time(request.Time)
	onScreen, _ := c.worldOnScreen(c.player(request.Follow), now)
	if onScreen == nil {
		return answer, nil
	}
	w := c.PropertyOf(onScreen.ID)
	if w == nil || !w.Shown() {
		return answer, nil
	}
	answer.Present, answer.Facts = true, c.propertyFacts(w, now)
	for _, run := range w.Runs {
		if !w.Events[run.First].Withdrawn {
			answer.EventCount++
		}
	}
	for _, run := range nearestRuns(w, now) {
		event := &w.Events[run.First]
		line := PropertyEvent{Index: event.Index, Time: c.Seconds(event.Time), Text: c.runText(w, run)}
		if event.Request != nil {
			line.Index = event.Request.Index
		}
		answer.Events = append(answer.Events, line)
	}
	return answer, nil
}

func nearestRuns(w *property.World, now int64) []property.Run {
	first := func(run int) *property.Event { return &w.Events[w.Runs[run].First] }
	from := sort.Search(len(w.Runs), func(i int) bool { return first(i).Time > now })
	to := from
	for taken := 0; taken < maxPropertyEvents && to-from < len(w.Runs); {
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

func (c *capture) propertyFacts(w *property.World, now int64) [][2]string {
	name, description, owner, privacy, moderation := notKnownYet, notKnownYet, notKnownYet, notKnownYet, notKnownYet
	if info := w.InfoAt(now); info != nil {
		name, description, privacy = cmp.Or(info.Name, "none"), cmp.Or(info.Description, "none"), privacyName(info.Access)
		if owner = cmp.Or(info.OwnerName, "nobody"); info.OwnerName == "" && info.OwnerID != 0 {
			owner = cmp.Or(c.CharacterName(info.OwnerID), fmt.Sprint("Character ", info.OwnerID))
		}
		if moderation = cmp.Or(info.ModerationName(), fmt.Sprint("status ", info.Moderation)); info.RejectionReason != "" {
			moderation += ": " + info.RejectionReason
		}
	}
	return [][2]string{
		{"Name", name}, {"Description", description}, {"Owner", owner}, {"Privacy", privacy}, {"Moderation", moderation},
		{"Models", c.modelCount(w, now)},
	}
}

// modelCount takes the server's word where the models cannot be read, or have not been sent yet.
func (c *capture) modelCount(w *property.World, now int64) string {
	listed, anySeen := w.CountAt(now), len(w.Models) > 0 && w.Models[0].Made.Time <= now
	switch {
	case listed != nil && (!anySeen || c.Tables().Components == nil):
		return strconv.Itoa(listed.Models)
	case anySeen:
		return strconv.Itoa(w.ModelsAt(now))
	}
	return notKnownYet
}

func privacyName(access uint8) string {
	return cmp.Or(map[uint8]string{0: "private", 1: "friends only", 2: "public"}[access], fmt.Sprint("setting ", access))
}

func (c *capture) runText(w *property.World, run property.Run) string {
	event := &w.Events[run.First]
	doer, model := cmp.Or(c.DoerName(w, event), "Someone"), "a model"
	if role := w.RoleOf(event); role != property.UnknownRole {
		doer += " (" + role.String() + ")"
	}
	if event.Model != nil && event.Model.LOT == property.BrickModelLOT {
		model = "a brick model"
	} else if event.Model != nil {
		model = c.TemplateName(event.Model.LOT)
	}
	text := doer + " " + deed(w, event, model)
	if event.Kind == property.Behavior && !event.ToServer {
		text = serverBehavior(event, model)
	} else if event.Kind == property.Removed && !w.IsProperty {
		text = "The server took " + model + " out of view"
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
		return "made the property " + privacyName(w.InfoOf(event).Access)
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

// behaviorTicks gives the time of the first behavior event, of any world, in each of equal parts of a range.
func (c *capture) behaviorTicks(from, to float64, buckets int) []float64 {
	ticks := []float64{}
	if buckets = min(buckets, maxTickBuckets); buckets <= 0 || !(from <= to) {
		return ticks
	}
	bucketOf := func(time int64) int {
		if share := (c.Seconds(time) - from) / (to - from); share > 0 {
			return min(int(min(share, 1)*float64(buckets)), buckets-1)
		}
		return 0
	}
	firsts := map[int]float64{}
	for _, w := range c.Properties() {
		times := w.BehaviorTimes
		times = times[:sort.Search(len(times), func(i int) bool { return c.Seconds(times[i]) > to })]
		times = times[sort.Search(len(times), func(i int) bool { return c.Seconds(times[i]) >= from }):]
		for len(times) > 0 {
			bucket, seconds := bucketOf(times[0]), c.Seconds(times[0])
			if first, taken := firsts[bucket]; !taken || seconds < first {
				firsts[bucket] = seconds
			}
			times = times[sort.Search(len(times), func(i int) bool { return bucketOf(times[i]) > bucket }):]
		}
	}
	for _, seconds := range firsts {
		ticks = append(ticks, seconds)
	}
	slices.Sort(ticks)
	return ticks
}
