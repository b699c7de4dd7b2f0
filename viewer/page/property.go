package page

import (
	"cmp"
	"fmt"
	"slices"
	"sort"
	"strconv"

	"brickshark/viewer/game/lego/reading"
	"brickshark/world3d/lego/property"
)

const (
	maxPropertyEvents = 300
	maxTickBuckets    = 1 << 14
	notKnownYet       = "not known yet"
)

type propertyRequest struct {
	Time   float64
	Follow int
	Chosen *int // the Number of a PropertyPlace, in place of the one that the playhead suggests
}

// Property is one of the capture's properties: the chosen one, the one on screen, or else the nearest in time.
type Property struct {
	Present    bool            `json:"present"`   // the world on screen is a property or has models
	Places     []PropertyPlace `json:"places"`    // none if the capture has no property
	Shown      int             `json:"shown"`     // the Number of the place that the rest is about
	Elsewhere  bool            `json:"elsewhere"` // that place is not on screen
	Visit      *PropertyVisit  `json:"visit"`     // which would bring it there, or nil
	Facts      [][2]string     `json:"facts"`
	Missing    []string        `json:"missing"`
	Events     []PropertyEvent `json:"events"` // those nearest the playhead
	EventCount int             `json:"eventCount"`
}

// PropertyEvent is one line of a property's history.
type PropertyEvent struct {
	Index  int     `json:"index"`
	Time   float64 `json:"time"`
	Text   string  `json:"text"`
	Follow int     `json:"follow"` // a player to see it with, or -1 to keep the followed one
}

func (c *capture) property(request propertyRequest) (Property, error) {
	answer := Property{Places: []PropertyPlace{}, Facts: [][2]string{}, Missing: []string{}, Events: []PropertyEvent{}}
	now, followed := c.time(request.Time), c.player(request.Follow)
	var inView *property.World
	if world, _ := c.worldOnScreen(followed, now); world != nil {
		inView = reading.Of(c.Index).Properties.Find(world.ID)
	}
	answer.Present = inView != nil && inView.Shown()
	var w *property.World
	switch {
	case request.Chosen != nil && element(reading.Of(c.Index).Properties.Worlds, *request.Chosen) != nil:
		w = reading.Of(c.Index).Properties.Worlds[*request.Chosen]
	case answer.Present:
		w = inView
	default:
		w = c.nearestProperty(followed, now)
	}
	if w == nil {
		return answer, nil
	}
	answer.Places, answer.Shown, answer.Elsewhere = c.propertyPlaces(w), slices.Index(reading.Of(c.Index).Properties.Worlds, w), w != inView
	if answer.Elsewhere {
		answer.Visit = c.visitTo(w, followed, now)
	}
	if !answer.Elsewhere || now >= w.Since {
		answer.Facts = c.propertyFacts(w, now)
	}
	answer.Missing = w.Missing(reading.Of(c.Index).Tables().Components != nil)
	for _, run := range w.Runs {
		if !w.Events[run.First].Withdrawn {
			answer.EventCount++
		}
	}
	for _, run := range nearestRuns(w, now) {
		event := &w.Events[run.First]
		line := PropertyEvent{Index: event.Index, Time: c.Seconds(event.Time), Text: c.runText(w, run), Follow: -1}
		if event.Request != nil {
			line.Index = event.Request.Index
		}
		if witness := c.PlayerOf(event.Index); witness != nil && !isIn(followed, w.ID, event.Time) {
			line.Follow = witness.Number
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
		owner = cmp.Or(info.OwnerName, "nobody")
		if info.OwnerName == "" && info.OwnerID != 0 {
			owner = cmp.Or(c.CharacterName(info.OwnerID), fmt.Sprint("Character ", info.OwnerID))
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

// behaviorTicks gives the time of the first behavior event, of any world, in each of equal parts of a range.
func (c *capture) behaviorTicks(from, to float64, buckets int) []float64 {
	ticks := []float64{}
	buckets = min(buckets, maxTickBuckets)
	if buckets <= 0 || !(from <= to) {
		return ticks
	}
	bucketOf := func(time int64) int {
		if share := (c.Seconds(time) - from) / (to - from); share > 0 {
			return min(int(min(share, 1)*float64(buckets)), buckets-1)
		}
		return 0
	}
	firsts := map[int]float64{}
	for _, w := range reading.Of(c.Index).Properties.Worlds {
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
