package scrub

import (
	"strings"

	"brickshark/bundle"
)

// owners numbers the accounts from 1. An export has no peers, so its account numbers are all that tells connections
// apart; a client whose headers name no account gets one too, by its user name or else its address.
type owners struct {
	connections []owner
	numbers     ordered[owner]
}

type owner struct {
	account uint32
	name    string
	peer    bundle.Peer
}

func isClients(record *bundle.Record) bool {
	toClient := record.Source == bundle.SourceAuth || record.Source == bundle.SourceWorld
	return toClient && record.Flags&(bundle.Broadcast|bundle.MasterLink|bundle.Gap) == 0
}

func (o *owners) note(record *bundle.Record, connection int) {
	if connection == len(o.connections) {
		o.connections = append(o.connections, owner{})
	}
	if record.Account != 0 {
		o.account(record.Account)
	}
	if c := &o.connections[connection]; isClients(record) && c.account == 0 {
		c.account, c.peer = record.Account, record.Peer
	}
}

func (o *owners) name(connection int, username string) {
	if c := &o.connections[connection]; c.peer != 0 && strings.Trim(username, "x") != "" {
		c.name = strings.ToLower(username)
	}
}

func (o *owners) account(id uint32) uint32 { return uint32(o.numbers.add(owner{account: id})) }

// settle gives each connection the best that any connection with its name or address knows.
func (o *owners) settle() {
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
			o.numbers.add(o.connections[i])
		}
	}
}

func (o *owners) of(record *bundle.Record, connection int) uint32 {
	if record.Account != 0 {
		return o.account(record.Account)
	}
	return uint32(o.numbers.numbers[o.connections[connection]])
}
