package page

import (
	"time"

	"brickshark/viewer/page/stage"
	"brickshark/viewer/stats"
)

type statistics struct {
	of    counted
	tally *stats.Tally
}

// counted is what a tally depends on, beside the records.
type counted struct {
	filter string
	zone   *time.Location
}

type statsRequest struct {
	Filter, By string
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

// showStats counts for one slice, and the page asks again until it is done. There is no table until
// the capture is indexed.
func showStats(_ *Session, c *capture, request statsRequest) (*statsTable, error) {
	if !c.Done() {
		return nil, nil
	}
	s := stateOfWhole[statistics](c)
	if wanted := (counted{request.Filter, c.filter.zone}); s.tally == nil || s.of != wanted {
		parsed, err := c.parseFilter(request.Filter)
		if err != nil {
			return nil, err
		}
		*s = statistics{wanted, stats.New(c.Index, parsed.On(c.Index))}
	}
	t := s.tally
	for start := time.Now(); !t.Done() && time.Since(start) < sliceTime; {
		if err := t.Step(); err != nil {
			return nil, err
		}
	}
	table := &statsTable{Done: t.Done(), Progress: t.Progress(), Filter: s.of.filter, Total: t.Total, Traffic: t.Traffic[:]}
	table.Rows, table.RowCount = t.Rows(request.By, request.Bytes, stage.MaxListed)
	return table, nil
}
