package page

import (
	"cmp"
	"fmt"
	"sort"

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

// Mark is a moment worth a label: a player changing world, a gap, damage to the file, or a game's landmark.
type Mark struct {
	Time   float64 `json:"time"`
	Label  string  `json:"label"`
	Color  string  `json:"color"`
	Player int     `json:"player"` // -1 for the others, which without a colour are trouble
	Index  int     `json:"index"`  // their record, or -1
}

func (c *capture) traffic(request trafficRequest) (Traffic, error) {
	buckets := min(max(request.Buckets, 1), maxBuckets)
	traffic := Traffic{All: make([]int, buckets), Filtered: []int{}, Marks: []Mark{}, Ticks: c.BehaviorTicks(request.From, request.To, buckets)}
	gaps, damage := c.Gaps(), c.Damage()
	start := c.SearchListed(c.TimeAt(request.From))
	for bucket := range buckets {
		limit := c.TimeAt(request.From + (request.To-request.From)*float64(bucket+1)/float64(buckets))
		end := max(start, c.SearchListed(limit+1))
		traffic.All[bucket] = end - start
		if c.isFiltered() {
			traffic.Filtered = append(traffic.Filtered, c.rowsBefore(end)-c.rowsBefore(start))
		}
		gaps = gaps[sort.Search(len(gaps), func(i int) bool { return gaps[i].Index >= start }):]
		if len(gaps) > 0 && gaps[0].Index < end {
			traffic.Marks = append(traffic.Marks, c.gapMark(gaps, end))
		}
		damage = damage[sort.Search(len(damage), func(i int) bool { return damage[i].Index >= start }):]
		if len(damage) > 0 && damage[0].Index < end {
			at := damage[0].Index
			traffic.Marks = append(traffic.Marks, Mark{Time: c.Seconds(c.Time(at)), Label: index.DamageLabel(damage[0]), Player: -1, Index: at})
		}
		start = end
	}
	traffic.Marks = append(traffic.Marks, c.worldMarks(request, buckets)...)
	traffic.Marks = append(traffic.Marks, c.landmarks(request, buckets)...)
	return traffic, nil
}

// gapMark stands for all the gaps before record end.
func (c *capture) gapMark(gaps []index.Gap, end int) Mark {
	lost := uint64(0)
	for i := 0; i < len(gaps) && gaps[i].Index < end; i++ {
		lost += uint64(gaps[i].Lost)
	}
	label := fmt.Sprintf("%d packets lost here", lost)
	switch lost {
	case 0: // the number is not known
		label = "Packets lost here"
	case 1:
		label = "1 packet lost here"
	}
	return Mark{Time: c.Seconds(c.Time(gaps[0].Index)), Label: label, Player: -1, Index: gaps[0].Index}
}

// worldMarks gives the followed player's marks first. In a crowd, it gives only the first few of each bucket.
func (c *capture) worldMarks(request trafficRequest, buckets int) (marks []Mark) {
	captured := 0
	for _, player := range c.Scene().Players {
		if player.Captured {
			captured++
		}
	}
	const mostInBucket = 4
	taken := map[int]int{}
	add := func(player *world3d.Player) {
		for _, stay := range player.Stays {
			time := c.Seconds(stay.Time)
			bucket := int((time - request.From) / (request.To - request.From) * float64(buckets))
			if time < request.From || time > request.To || taken[bucket] == mostInBucket {
				continue
			}
			label := cmp.Or(stay.Place, c.ZoneLabel(stay.World.ID.Zone))
			if captured > 1 {
				label = player.Label() + " → " + label
			}
			taken[bucket]++
			marks = append(marks, Mark{Time: time, Label: label, Color: render.PlayerColor(player).CSS(), Player: player.Number, Index: -1})
		}
	}
	followed := c.Scene().Player(request.Follow)
	if followed != nil {
		add(followed)
	}
	for _, player := range c.Scene().Players {
		if player.Captured && player != followed {
			add(player)
		}
	}
	return marks
}
