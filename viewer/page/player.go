package page

import (
	"fmt"

	"brickshark/bundle"
	"brickshark/viewer/progress"
	"brickshark/world3d"
)

// playerScan keeps the books, which go on where they stopped when the capture grows.
type playerScan struct {
	scan
	books progress.Books

	ledger []progress.LedgerLine // the last that was asked for
	of     [2]int                // its player and the capture's length
}

func (s *playerScan) Add(i int, record *bundle.Record) { s.books.Add(i, record) }

func (*playerScan) Finish() {}

// catchUp works for one slice. Afterwards, s.done says whether the books have all records.
func (s *playerScan) catchUp(c *capture) (err error) {
	if s.books == nil {
		s.books, err = progress.New(c.Index)
	}
	s.done = s.done && s.next == c.Len()
	if err != nil || !c.Done() {
		return err
	}
	return s.advance(c, s)
}

type playerRequest struct {
	Player int
	Time   float64
	Index  int    // the selected record, or -1
	Shown  string // the Revision of the sheet that the page has, unless the summary has changed since
}

// PlayerState is the answer to "player".
type PlayerState struct {
	Done        bool            `json:"done"`
	Progress    float64         `json:"progress"`
	Unavailable string          `json:"unavailable"` // why there is no sheet, as a phrase
	Players     []playerChoice  `json:"players"`
	Player      int             `json:"player"` // whose sheet it is, or -1
	Revision    string          `json:"revision"`
	Sheet       *progress.Sheet `json:"sheet"` // nil also if the page has this revision
}

type playerChoice struct {
	Number int    `json:"number"`
	Name   string `json:"name"`
}

// chosenPlayer falls back on the lead, and on anyone.
func (c *capture) chosenPlayer(number int) *world3d.Player {
	for _, player := range []*world3d.Player{c.Scene().Player(number), c.lead(), c.Scene().Player(0)} {
		if player != nil {
			return player
		}
	}
	return nil
}

func (c *capture) showPlayer(request playerRequest) (PlayerState, error) {
	state := stateOf[playerScan](c)
	answer := PlayerState{Players: []playerChoice{}, Player: -1}
	err := state.catchUp(c)
	if state.books == nil {
		answer.Done, answer.Unavailable = true, err.Error()
		return answer, nil
	}
	if err != nil {
		return answer, err
	}
	answer.Done, answer.Progress = state.done, float64(state.next)/float64(max(c.Len(), 1))
	for _, player := range c.Scene().Players {
		answer.Players = append(answer.Players, playerChoice{player.Number, player.Label()})
	}
	player := c.chosenPlayer(request.Player)
	if player == nil {
		answer.Unavailable = "the capture shows no player"
		return answer, nil
	}
	answer.Player = player.Number
	// While a growing capture is caught up with, the earlier moments are known already.
	records := c.recordsAt(request.Time, request.Index)
	if records > state.next || !state.done && state.next == 0 {
		return answer, nil
	}
	answer.Revision = fmt.Sprintf("%d %d", player.Number, state.books.Revision(player, records))
	if answer.Revision != request.Shown {
		answer.Sheet = new(state.books.Sheet(player, records))
	}
	return answer, nil
}

// recordsAt counts the records up to the playhead. Among those of one instant, the selected one decides.
func (c *capture) recordsAt(seconds float64, selected int) int {
	now := c.TimeAt(seconds)
	if selected >= 0 && selected < c.Len() && c.Time(selected) == now {
		return selected + 1
	}
	return c.Search(now + 1)
}

type ledgerRequest struct {
	listingRequest
	Player int
}

func (c *capture) listLedger(request ledgerRequest) (Listing[progress.LedgerLine], error) {
	state := stateOf[playerScan](c)
	err := state.catchUp(c)
	player := c.chosenPlayer(request.Player)
	switch {
	case state.books == nil, state.done && player == nil:
		return listing([]progress.LedgerLine{}, request.listingRequest), nil
	case !state.done:
		return unfinished[progress.LedgerLine](c, &state.scan), err
	}
	if of := [2]int{player.Number, state.next}; state.ledger == nil || state.of != of {
		state.ledger, state.of = state.books.Ledger(player, state.next), of
	}
	return listing(state.ledger, request.listingRequest), nil
}
