package page

import (
	"fmt"
	"sort"

	"brickshark/bundle"
	"brickshark/viewer/game"
	"brickshark/viewer/index"
	"brickshark/viewer/summary"
	"brickshark/world3d/render"
)

const maxRowsAtOnce = 400

// unreadStatus is that of a record which is only listed so far. Its row has no player, subject or gist yet.
const unreadStatus = "waiting"

type rowsRequest struct{ From, Count int }

// Rows is a window of the packet list.
type Rows struct {
	Total int   `json:"total"`
	From  int   `json:"from"`
	Rows  []Row `json:"rows"`
}

// Row is one line of the packet list.
type Row struct {
	Index   int     `json:"index"`
	Time    float64 `json:"time"`
	Inbound bool    `json:"inbound"` // to the server that recorded it
	Peer    string  `json:"peer"`    // the other end: a player's name where that is known
	Color   string  `json:"color"`   // the player's
	Server  string  `json:"server"`
	Name    string  `json:"name"`
	Subject string  `json:"subject"`
	Gist    string  `json:"gist"`
	Bytes   int     `json:"bytes"`
	Status  string  `json:"status"`
}

func (c *capture) rows(request rowsRequest) (Rows, error) {
	damage := c.listedDamage()
	answer := Rows{Total: c.rowCount() + len(damage), From: max(request.From, 0), Rows: []Row{}}
	for line := answer.From; line < min(answer.Total, answer.From+min(request.Count, maxRowsAtOnce)); line++ {
		above := sort.Search(len(damage), func(n int) bool { return damage[n].Index+n >= line })
		if above < len(damage) && damage[above].Index+above == line {
			answer.Rows = append(answer.Rows, c.damageRow(damage[above]))
			continue
		}
		i := c.indexAt(line - above)
		record, err := c.At(i)
		if err != nil {
			return answer, err
		}
		answer.Rows = append(answer.Rows, c.row(i, &record))
	}
	return answer, nil
}

// listedDamage gets a line of its own above each record that it is at. A filtered list has only what was asked for.
func (c *capture) listedDamage() []bundle.Damage {
	if c.isFiltered() {
		return nil
	}
	return c.Damage()
}

func (c *capture) damageRow(damage bundle.Damage) Row {
	return Row{
		Index: damage.Index, Time: c.Seconds(c.Time(damage.Index)), Status: "damage",
		Name: index.DamageLabel(damage), Gist: index.ExplainDamage(damage),
	}
}

func (c *capture) row(i int, record *bundle.Record) Row {
	row := Row{
		Index: i, Time: c.Seconds(record.Time), Inbound: record.Direction == bundle.Received,
		Name: c.RecordName(i, record), Bytes: len(record.Data), Status: "gap",
	}
	row.Server, row.Peer = record.Ends()
	if row.Inbound {
		row.Server, row.Peer = row.Peer, row.Server
	}
	if record.IsGap() {
		row.Peer = ""
		return row
	}
	if i >= c.Len() {
		row.Status = unreadStatus
		return row
	}
	if player := c.PlayerOf(i); player != nil {
		row.Peer, row.Color = player.Label(), render.PlayerColor(player).CSS()
	}
	description := c.Describe(i, record)
	row.Subject, row.Status = c.summaries().Subject(i, record), description.Status.String()
	row.Gist = c.summaries().Summary(summary.Packet{Index: i, Record: record, Description: description})
	return row
}

type summaryState struct{ writer *summary.Writer }

func (c *capture) summaries() *summary.Writer {
	state := stateOf[summaryState](c)
	if state.writer == nil {
		state.writer = summary.New(c.Index)
	}
	return state.writer
}

func (c *capture) notableFields() game.NotableFields {
	if summarizer, is := c.Game().(game.Summarizer); is {
		return summarizer.NotableFields()
	}
	return game.NotableFields{}
}

const maxSelected = 10_000

type betweenRequest struct{ From, To int }

// between lists the records of the rows from one record to another, in order.
func (c *capture) between(request betweenRequest) ([]int, error) {
	first, end := c.rowsBefore(max(min(request.From, request.To), 0)), c.rowsBefore(max(request.From, request.To)+1)
	if end-first > maxSelected {
		return nil, fmt.Errorf("at most %d packets can be selected; share a time range instead", maxSelected)
	}
	records := []int{}
	for row := first; row < end; row++ {
		records = append(records, c.indexAt(row))
	}
	return records, nil
}

type locateRequest struct {
	Time  float64
	Index int // the selected record, or -1; it tells apart records with the same time
	Step  int // rows to go on from there
}

// Location is a row of the list. Row is -1 before the first.
type Location struct {
	Row   int     `json:"row"`
	Index int     `json:"index"`
	Time  float64 `json:"time"`
	Total int     `json:"total"`
}

// locate finds the last row at or before the playhead, or one some rows from it.
func (c *capture) locate(request locateRequest) (Location, error) {
	now, total := c.TimeAt(request.Time), c.rowCount()
	last := c.SearchListed(now+1) - 1
	if request.Index >= 0 && request.Index < c.Listed() && c.Time(request.Index) == now {
		last = request.Index
	}
	row := c.rowsBefore(last+1) - 1
	if request.Step != 0 {
		// From between two rows, the first step back is onto the earlier one.
		if request.Step < 0 && row >= 0 && c.indexAt(row) != request.Index {
			row++
		}
		row = min(max(row+request.Step, 0), total-1)
	}
	damage := c.listedDamage()
	if row < 0 {
		return Location{Row: -1, Index: -1, Total: total + len(damage)}, nil
	}
	i := c.indexAt(row)
	above := sort.Search(len(damage), func(n int) bool { return damage[n].Index > i })
	return Location{Row: row + above, Index: i, Time: c.Seconds(c.Time(i)), Total: total + len(damage)}, nil
}
