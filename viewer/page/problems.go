package page

import (
	"brickshark/bundle"
	"brickshark/viewer/audit"
	"brickshark/viewer/game"
	"brickshark/viewer/rules"
)

type checking struct {
	scan
	checker *rules.Checker
	audit   *audit.Audit
}

func (k *checking) Add(i int, record *bundle.Record) {
	k.checker.Add(i, record)
	k.audit.Add(i, record)
}

func (k *checking) Finish() {
	k.checker.Finish()
	k.audit.Finish()
}

// checked does a slice of the check and the audit.
func checked(c *capture) (*checking, error) {
	if !c.Done() {
		return &checking{}, nil
	}
	state := stateOfWhole[checking](c)
	if state.checker == nil {
		state.checker, state.audit = rules.NewChecker(c.Index), audit.New(c.Index)
	}
	return state, state.advance(c, state)
}

type problemsRequest struct {
	listingRequest
	Routine bool
}

// Problem is one line of the Problems tab.
type Problem struct {
	game.Finding
	Record  int     `json:"record"` // the nearest that exists, or -1
	Seconds float64 `json:"seconds"`
}

// Problems is a part of the findings, and how many there are in all.
type Problems struct {
	Listing[Problem]
	Unexplained int      `json:"unexplained"`
	Unjudged    []string `json:"unjudged"` // what the audit could not judge, as sentences
	Errors      int      `json:"errors"`
	Notes       int      `json:"notes"`
	Routines    int      `json:"routines"`
	Connections int      `json:"connections"`
	Failed      int      `json:"failed"` // of the connections
}

func problems(_ *Session, c *capture, request problemsRequest) (Problems, error) {
	state, err := checked(c)
	answer := Problems{Listing: unfinished[Problem](c, &state.scan), Unjudged: []string{}}
	if !state.done {
		return answer, err
	}
	// The audit's findings come first, or they would be lost among the notes.
	var findings []game.Finding
	for _, found := range state.audit.Findings {
		findings = append(findings, game.Finding{Index: found.Index, Severity: game.Unexplained, Rule: found.Rule, Message: found.Message, Count: 1})
	}
	answer.Unexplained, answer.Unjudged = len(findings), state.audit.Unjudged
	part := listing(append(findings, state.checker.Shown(request.Routine)...), request.listingRequest)
	answer.Done, answer.Total, answer.Connections = true, part.Total, len(state.checker.Connections)
	answer.Errors, answer.Notes, answer.Routines = state.checker.Tally()
	for _, found := range part.Items {
		line := Problem{Finding: found, Record: min(found.Index, c.Len()-1)}
		line.Message = found.Text()
		if line.Record >= 0 {
			line.Seconds = c.Seconds(c.Time(line.Record))
		}
		answer.Items = append(answer.Items, line)
	}
	for _, connection := range state.checker.Connections {
		if connection.Failed {
			answer.Failed++
		}
	}
	return answer, nil
}

type connectionsRequest struct {
	listingRequest
	Troubled bool // only those that failed or have errors
}

// Connection is one line of the connection view.
type Connection struct {
	game.Connection
	Player *game.Route `json:"player,omitempty"`
}

func connections(_ *Session, c *capture, request connectionsRequest) (Listing[Connection], error) {
	state, err := checked(c)
	if !state.done {
		return unfinished[Connection](c, &state.scan), err
	}
	var kept []Connection
	for _, connection := range state.checker.Connections {
		if !request.Troubled || connection.Failed || connection.Errors > 0 {
			kept = append(kept, Connection{*connection, connection.Route})
		}
	}
	return listing(kept, request.listingRequest), nil
}
