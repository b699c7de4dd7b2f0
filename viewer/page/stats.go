package page

import (
	"time"

	"brickshark/viewer/filter"
	"brickshark/viewer/stats"
)

func init() { answers("stats", showStats) }

type statistics struct {
	filter string
	tally  *stats.Tally
}

type statsRequest struct {
	Filter, By string
	East       int  // as in a filter request
	Bytes      bool // the largest in bytes come first
}

type statsTable struct {
	Done     bool          `json:"done"`
	Progress float64       `json:"progress"`
	Filter   string        `json:"filter"` // the one that was counted
	Total    stats.Count   `json:"total"`
	Rows     []stats.Row   `json:"rows"`
	RowCount int           `json:"rowCount"`
	Traffic  []stats.Slice `json:"traffic"`
}

// showStats counts for one slice, and the page asks again until it is done. While the filter has a mistake, the last
// one without stands. There is no table until the capture is indexed.
func showStats(_ *Session, c *capture, request statsRequest) (*statsTable, error) {
	if !c.Done() {
		return nil, nil
	}
	s := stateOf[statistics](c)
	if s.tally == nil || s.filter != request.Filter {
		if parsed, err := filter.ParseIn(request.Filter, time.FixedZone("", request.East)); err == nil {
			*s = statistics{request.Filter, stats.New(c.Index, parsed.On(c.Index))}
		} else if s.tally == nil {
			return nil, nil
		}
	}
	t := s.tally
	for start := time.Now(); !t.Done() && time.Since(start) < sliceTime; {
		if err := t.Step(); err != nil {
			return nil, err
		}
	}
	table := &statsTable{Done: t.Done(), Progress: t.Progress(), Filter: s.filter, Total: t.Total, Traffic: t.Traffic[:]}
	table.Rows, table.RowCount = t.Rows(request.By, request.Bytes, maxListed)
	return table, nil
}
