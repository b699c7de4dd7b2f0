package page

import "brickshark/viewer/game"

const quietColor = "#8b95a3"

// landmarks gives the first of each bucket.
func (c *capture) landmarks(request trafficRequest, buckets int) (marks []Mark) {
	landmarker, is := c.Reading().(game.Landmarker)
	if !is {
		return nil
	}
	taken := map[int]bool{}
	for _, landmark := range landmarker.Landmarks() {
		time, i := c.Seconds(landmark.Time), c.Search(landmark.Time)
		bucket := int((time - request.From) / (request.To - request.From) * float64(buckets))
		// An excerpt may lack the record.
		if time < request.From || time > request.To || taken[bucket] || i >= c.Len() || c.Time(i) != landmark.Time {
			continue
		}
		mark := Mark{Time: time, Label: landmark.Label, Player: -1, Index: i}
		if !landmark.Trouble {
			mark.Color = quietColor
		}
		taken[bucket], marks = true, append(marks, mark)
	}
	return marks
}
