package stage

import (
	"slices"
	"sort"

	"brickshark/viewer/index"
	"brickshark/world3d"
)

// PropertyTeller is a game.Game in which players own worlds, build in them and give their models behaviors.
type PropertyTeller interface {
	// Property tells of the chosen one, if that is not nil. followed and onScreen may be nil too.
	Property(x *index.Index, now int64, followed *world3d.Player, onScreen *world3d.World, chosen *int) Property
	// BehaviorTimes gives the times of each property's behavior events, in order.
	BehaviorTimes(x *index.Index) [][]int64
}

// PropertyRequest asks for the Property tab.
type PropertyRequest struct {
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
	Saved      *SavedProperty  `json:"saved"` // nil without the server's file
}

// PropertyEvent is one line of a property's history.
type PropertyEvent struct {
	Index  int     `json:"index"`
	Time   float64 `json:"time"`
	Text   string  `json:"text"`
	Follow int     `json:"follow"` // a player to see it with, or -1 to keep the followed one
}

// PropertyPlace names a property, by its place in the game's list.
type PropertyPlace struct {
	Number int    `json:"number"`
	Name   string `json:"name"`
}

// PropertyVisit is a player to follow and a time, which together put a property on screen.
type PropertyVisit struct {
	Player int     `json:"player"`
	Time   float64 `json:"time"`
}

// NoProperty is the answer for a capture without any.
func NoProperty() Property {
	return Property{Places: []PropertyPlace{}, Facts: [][2]string{}, Missing: []string{}, Events: []PropertyEvent{}}
}

// Property fills the Property tab.
func (s *Stage) Property(request PropertyRequest) (Property, error) {
	teller, is := s.Game().(PropertyTeller)
	if !is {
		return NoProperty(), nil
	}
	now, followed := s.TimeAt(request.Time), s.Scene().Player(request.Follow)
	world, _ := s.WorldOnScreen(followed, now)
	property := teller.Property(s.Index, now, followed, world, request.Chosen)
	if saved := s.savedWorlds(); saved != nil && len(property.Places) > 0 {
		property.Saved = saved.Tell(property.Shown, now)
	}
	return property, nil
}

// BehaviorTicks gives the time of the first behavior event, of any world, in each of equal parts of a range.
func (s *Stage) BehaviorTicks(from, to float64, buckets int) []float64 {
	ticks := []float64{}
	teller, is := s.Game().(PropertyTeller)
	if !is || buckets <= 0 || !(from <= to) {
		return ticks
	}
	bucketOf := func(time int64) int {
		if share := (s.Seconds(time) - from) / (to - from); share > 0 {
			return min(int(min(share, 1)*float64(buckets)), buckets-1)
		}
		return 0
	}
	firsts := map[int]float64{}
	for _, times := range teller.BehaviorTimes(s.Index) {
		times = times[:sort.Search(len(times), func(i int) bool { return s.Seconds(times[i]) > to })]
		times = times[sort.Search(len(times), func(i int) bool { return s.Seconds(times[i]) >= from }):]
		for len(times) > 0 {
			bucket, seconds := bucketOf(times[0]), s.Seconds(times[0])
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
