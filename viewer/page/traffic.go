package page

import (
	"cmp"
	"fmt"
	"sort"
	"strconv"

	"brickshark/viewer/index"
	"brickshark/world3d"
	"brickshark/world3d/render"
)

const maxBuckets = 8192

type trafficRequest struct {
	From, To float64
	Buckets  int
	Follow   int
}

// Traffic is what the timeline shows of a stretch of time. Its size follows the pixels, not the capture.
type Traffic struct {
	All      []int     `json:"all"`      // records in each bucket
	Filtered []int     `json:"filtered"` // the same for the filter's rows; empty without a filter
	Marks    []Mark    `json:"marks"`    // the more important first
	Ticks    []float64 `json:"ticks"`    // behavior messages
}

// Mark is a moment worth a label: a player changing world, or a gap.
type Mark struct {
	Time   float64 `json:"time"`
	Label  string  `json:"label"`
	Color  string  `json:"color"`
	Player int     `json:"player"` // -1 for a gap
	Index  int     `json:"index"`  // the gap's record, or -1
}

func (c *capture) traffic(request trafficRequest) (Traffic, error) {
	buckets := min(max(request.Buckets, 1), maxBuckets)
	traffic := Traffic{All: make([]int, buckets), Filtered: []int{}, Marks: []Mark{}, Ticks: c.behaviorTicks(request.From, request.To, buckets)}
	gaps := c.Gaps()
	start := c.Search(c.time(request.From))
	for bucket := range buckets {
		limit := c.time(request.From + (request.To-request.From)*float64(bucket+1)/float64(buckets))
		end := max(start, c.Search(limit+1))
		if traffic.All[bucket] = end - start; c.isFiltered() {
			traffic.Filtered = append(traffic.Filtered, c.rowsBefore(end)-c.rowsBefore(start))
		}
		gaps = gaps[sort.Search(len(gaps), func(i int) bool { return gaps[i].Index >= start }):]
		if len(gaps) > 0 && gaps[0].Index < end {
			traffic.Marks = append(traffic.Marks, c.gapMark(gaps, end))
		}
		start = end
	}
	traffic.Marks = append(traffic.Marks, c.worldMarks(request, buckets)...)
	return traffic, nil
}

// gapMark stands for all the gaps before record end.
func (c *capture) gapMark(gaps []index.Gap, end int) Mark {
	lost := uint64(0)
	for i := 0; i < len(gaps) && gaps[i].Index < end; i++ {
		lost += uint64(gaps[i].Lost)
	}
	label := fmt.Sprintf("%d packets lost here", lost)
	if lost == 1 {
		label = "1 packet lost here"
	}
	return Mark{Time: c.Seconds(c.Time(gaps[0].Index)), Label: label, Player: -1, Index: gaps[0].Index}
}

// worldMarks gives at most one mark a bucket, the followed player's first.
func (c *capture) worldMarks(request trafficRequest, buckets int) (marks []Mark) {
	captured := 0
	for _, player := range c.Scene().Players {
		if player.Captured {
			captured++
		}
	}
	taken := map[int]bool{}
	add := func(player *world3d.Player) {
		for _, stay := range player.Stays {
			time := c.Seconds(stay.Time)
			bucket := int((time - request.From) / (request.To - request.From) * float64(buckets))
			if time < request.From || time > request.To || taken[bucket] {
				continue
			}
			label := cmp.Or(stay.Place, c.zoneLabel(stay.World.ID.Zone))
			if captured > 1 {
				label = player.Label() + " → " + label
			}
			taken[bucket] = true
			marks = append(marks, Mark{Time: time, Label: label, Color: render.PlayerColor(player).CSS(), Player: player.Number, Index: -1})
		}
	}
	if followed := c.player(request.Follow); followed != nil {
		add(followed)
	}
	for _, player := range c.Scene().Players {
		if player.Captured {
			add(player)
		}
	}
	return marks
}

func (c *capture) zoneLabel(zone uint16) string {
	if name := c.ZoneName(zone); name != "" {
		return name
	}
	return "Zone " + strconv.Itoa(int(zone))
}
