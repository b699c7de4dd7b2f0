package page

import (
	"brickshark/bundle"
	"brickshark/viewer/game"
)

const (
	// A server sends what a tick changed in one burst; its fastest rate is a tick every 16 ms.
	tickPause = 6_000
	// A world that is silent among this many records has no next tick worth waiting for.
	tickSearch = 50_000
)

type tickRequest struct {
	Time   float64
	Follow int
	Back   bool
}

// tick finds the last packet of the next or the previous burst that the world on screen sent. Index is -1 if there is none.
func (c *capture) tick(request tickRequest) (Location, error) {
	now := c.TimeAt(request.Time)
	world, _ := c.WorldOnScreen(c.Scene().Player(request.Follow), now)
	found, i, step := -1, c.Search(now+1), 1
	if request.Back {
		i, step = i-1, -1
	}
	for edge, left := now, tickSearch; world != nil && i >= 0 && i < c.Len() && left > 0; i, left = i+step, left-1 {
		record, err := c.At(i)
		if err != nil {
			return Location{}, err
		}
		if record.Direction != bundle.Sent || record.Source != bundle.SourceWorld || game.WorldOf(&record) != world.ID {
			continue
		}
		paused := (record.Time-edge)*int64(step) > tickPause
		if request.Back && paused {
			found = i
			break
		}
		if !request.Back && paused && found >= 0 {
			break
		}
		edge = record.Time
		if !request.Back {
			found = i
		}
	}
	if found < 0 {
		return Location{Row: -1, Index: -1}, nil
	}
	return Location{Row: c.rowsBefore(found+1) - 1, Index: found, Time: c.Seconds(c.Time(found)), Total: c.rowCount()}, nil
}
