package stream

import (
	"strings"

	"brickshark/bundle"
	"brickshark/decode/lego/packet"
)

// Owners numbers the accounts from 1. An export has no peers, so its account numbers are all that tells connections
// apart; a client whose headers name no account gets one too, by its user name or else its address.
type Owners struct {
	connections []owner
	numbers     map[owner]uint32
	admitted    map[bundle.Peer][]int // by host: the logins that no connection to the character server has followed yet
	ledTo       map[int]int           // from a login's connection to the one that followed it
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
		if IsClients(record) && record.Source == bundle.SourceWorld && record.Zone == 0 {
			o.followLogin(hostOf(record), connection)
		}
	}
	const codeAt = 8
	if record.Peer != 0 && packet.Identify(record.Data) == packet.IDLoginResponse && len(record.Data) > codeAt && record.Data[codeAt] == packet.LoginSuccess {
		if o.admitted == nil {
			o.admitted, o.ledTo = map[bundle.Peer][]int{}, map[int]int{}
		}
		o.admitted[hostOf(record)] = append(o.admitted[hostOf(record)], connection)
	}
	if record.Account != 0 {
		o.Account(record.Account)
	}
	if c := &o.connections[connection]; IsClients(record) && c.account == 0 {
		c.account, c.peer = record.Account, record.Peer
	}
}

func hostOf(record *bundle.Record) bundle.Peer { return record.Peer &^ 0xFFFF }

// followLogin is for a client whose port changes after its login, which without its secrets has no name.
func (o *Owners) followLogin(host bundle.Peer, connection int) {
	if logins := o.admitted[host]; len(logins) > 0 {
		o.ledTo[logins[len(logins)-1]], o.admitted[host] = connection, logins[:len(logins)-1]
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
		} else if next, follows := o.ledTo[i]; follows && c.peer != 0 {
			o.connections[i] = o.connections[next]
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
