package link

import (
	"strings"

	"brickshark/bundle"
)

// Owners numbers the accounts from 1. An export has no peers, so its account numbers are all that tells connections
// apart; a client whose headers name no account gets one too, by its user name or else its address.
type Owners struct {
	connections []owner
	numbers     map[owner]uint32
}

type owner struct {
	account uint32
	name    string
	peer    bundle.Peer
}

// IsClients reports whether a record was seen on one game client's connection.
func IsClients(record *bundle.Record) bool {
	toClient := record.Source == bundle.SourceAuth || record.Source == bundle.SourceWorld
	return toClient && record.Flags&(bundle.Broadcast|bundle.MasterLink|bundle.Gap) == 0
}

// Note takes each record in turn, with its number from bundle.Connections.
func (o *Owners) Note(record *bundle.Record, connection int) {
	if connection == len(o.connections) {
		o.connections = append(o.connections, owner{})
	}
	if record.Account != 0 {
		o.Account(record.Account)
	}
	if c := &o.connections[connection]; IsClients(record) && c.account == 0 {
		c.account, c.peer = record.Account, record.Peer
	}
}

// Name takes the user name that a connection validated with.
func (o *Owners) Name(connection int, username string) {
	if c := &o.connections[connection]; c.peer != 0 && strings.Trim(username, "x") != "" {
		c.name = strings.ToLower(username)
	}
}

// Account is the number that stands for an account's own.
func (o *Owners) Account(id uint32) uint32 { return o.number(owner{account: id}) }

// Len is the highest number given.
func (o *Owners) Len() int { return len(o.numbers) }

func (o *Owners) number(who owner) uint32 {
	if o.numbers == nil {
		o.numbers = map[owner]uint32{}
	}
	if o.numbers[who] == 0 {
		o.numbers[who] = uint32(len(o.numbers) + 1)
	}
	return o.numbers[who]
}

// Settle comes after the last Note. It gives each connection the best that any connection with its name or address knows.
func (o *Owners) Settle() {
	byName, byPeer := map[string]owner{}, map[bundle.Peer]owner{}
	for _, c := range o.connections {
		if c.name != "" && c.account != 0 {
			byName[c.name] = owner{account: c.account}
		}
	}
	for i, c := range o.connections {
		best, isKnown := byName[c.name]
		switch {
		case c.account != 0:
			best = owner{account: c.account}
		case c.name == "":
			continue
		case !isKnown:
			best = owner{name: c.name}
		}
		o.connections[i], byPeer[c.peer] = best, best
	}
	for i, c := range o.connections {
		if best, isKnown := byPeer[c.peer]; isKnown && c.peer != 0 {
			o.connections[i] = best
		}
		if o.connections[i] != (owner{}) {
			o.number(o.connections[i])
		}
	}
}

// Of is the number of a record's account, or 0 if nothing tells.
func (o *Owners) Of(record *bundle.Record, connection int) uint32 {
	if record.Account != 0 {
		return o.Account(record.Account)
	}
	return o.numbers[o.connections[connection]]
}
