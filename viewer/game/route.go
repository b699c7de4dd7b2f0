package game

import (
	"fmt"
	"strconv"
	"strings"
)

// Arrival says whether a client came to where it was sent.
type Arrival string

// The arrivals.
const (
	Arrived      Arrival = "yes"
	NeverArrived Arrival = "no"
	NotRecorded  Arrival = "unknown" // the capture ends too soon, or may lack that connection
)

// Transfer is a server sending its client on to another.
type Transfer struct {
	Index      int     `json:"i"`
	Address    string  `json:"address"` // as the server gave it; "" if it was anonymised
	Arrived    Arrival `json:"arrived"`
	Connection *int    `json:"connection,omitempty"` // on which it arrived
	Seconds    float64 `json:"seconds,omitempty"`    // which that took, if the capture has real times
}

// Route is all the connections of one player.
type Route struct {
	Who         string   `json:"who"`
	Connections []int    `json:"connections"`
	Story       []string `json:"story"` // a line for each connection: how the client came there, and how it ended unless it led on
	Failed      bool     `json:"failed"`
}

// Join enters a player's connections, which are in order and have their outcomes.
func (l *Ledger) Join(who string, connections []*Connection) {
	route := &Route{Who: who}
	arrivals := map[int]*Transfer{} // by connection
	for _, c := range connections {
		route.Connections, route.Failed, c.Route = append(route.Connections, c.Number), route.Failed || c.Failed, route
		place := fmt.Sprintf("%s (connection %d)", c.Server, c.Number)
		line := "Connected to " + place + "."
		if c.OnlyTried {
			line = "Tried " + place + "."
		}
		if transfer := arrivals[c.Number]; transfer != nil {
			line = transfer.arrivalAt(place)
		}
		if c.leadsOn() {
			arrivals[*c.SentTo.Connection] = c.SentTo
		}
		if !c.leadsOn() || c.Failed {
			line += " " + c.Outcome
		}
		route.Story = append(route.Story, line)
	}
	l.Routes = append(l.Routes, route)
}

func (c *Connection) leadsOn() bool { return c.SentTo != nil && c.SentTo.Connection != nil }

func (t *Transfer) arrivalAt(place string) string {
	text := "Was sent on"
	if t.Address != "" {
		text = "Was sent to " + t.Address
	}
	text += ", and arrived at " + place
	if t.Seconds > 0 {
		text += fmt.Sprintf(" after %.1f s", t.Seconds)
	}
	return text + "."
}

// Printable escapes the control characters of a text from a packet.
func Printable(text string) string {
	return strings.TrimSuffix(strconv.Quote(text)[1:], `"`)
}
