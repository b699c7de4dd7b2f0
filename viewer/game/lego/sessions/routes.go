package sessions

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"brickshark/viewer/game"
)

// followTrips tells each connection where its client was sent, and notes those that never arrived.
func (k *rules) followTrips() {
	for _, trip := range k.travel.Finish() {
		c := k.byNumber[k.x.Connection(trip.Index)]
		c.SentTo, c.trip = &trip.Transfer, trip
		if trip.Arrived == game.Arrived {
			trip.Connection = &k.byNumber[k.x.Connection(trip.Arrival)].Number
		}
		if trip.Arrived == game.NeverArrived {
			k.noteOn(c, trip.Index, "never-arrived", trip.Words)
		}
	}
}

func (k *rules) noteOn(c *connection, i int, rule, words string) {
	name := k.x.KindAt(i).Name
	k.Enter(game.Finding{
		Index: i, Severity: game.Note, Rule: rule, Connection: &c.Number, Packet: name, Message: fmt.Sprintf("%s: %s.", name, words),
	})
}

// joinRoutes comes after the connections have their outcomes.
func (k *rules) joinRoutes() {
	// A connection that began before the capture has no leg, and only its account says whose it is.
	playerOf := map[uint32]int{}
	for _, l := range k.travel.legs {
		playerOf[l.account] = l.player
	}
	delete(playerOf, 0)
	var routes [][]*connection
	places := map[any]int{}
	for _, c := range k.all {
		var key any = c
		if c.leg != nil {
			key = c.leg.player
		} else if player, known := playerOf[c.account]; known {
			key = player
		} else if c.account != 0 {
			key = c.account
		}
		if _, known := places[key]; !known {
			places[key], routes = len(routes), append(routes, nil)
		}
		routes[places[key]] = append(routes[places[key]], c)
	}
	for _, route := range routes {
		var connections []*game.Connection
		for _, c := range route {
			connections = append(connections, &c.Connection)
		}
		k.Join(nameOf(route), connections)
	}
}

// nameOf is a player's account, and the characters played.
func nameOf(route []*connection) string {
	var account string
	var characters []string
	for _, c := range route {
		if userKey(c.user) != "" || account == "" {
			account = AccountName(c.user, c.account)
		}
		if c.name != "" && !slices.Contains(characters, c.name) {
			characters = append(characters, c.name)
		}
	}
	played := strings.Join(characters, ", ")
	if account != "" && played != "" {
		return account + " (" + played + ")"
	}
	address, _, _ := strings.Cut(route[0].ClientAddress, ":")
	return cmp.Or(account, played, address, "Unknown client")
}
