package export

import (
	"cmp"
	"slices"
	"strings"

	"brickshark/bundle"
	"brickshark/decode/lego/packet"
	"brickshark/viewer/export/excerpt"
	"brickshark/viewer/game"
	"brickshark/viewer/index"
	"brickshark/world3d"
)

// connection is what the index and the headers of its first and last records say of one.
type connection struct {
	first, last int
	header      bundle.Record // without Data
	player      *world3d.Player
	user        string // the account name that it logged in with, if that was recorded
	selected    bool   // it has a selected record
}

func (c *connection) world() world3d.WorldID { return game.WorldOf(&c.header) }

// shared reports whether it stands for a server's broadcasts, gaps or link to master, and not for one client.
func (c *connection) shared() bool {
	return c.header.Flags&(bundle.Broadcast|bundle.Gap|bundle.MasterLink) != 0 ||
		c.header.Source != bundle.SourceWorld && c.header.Source != bundle.SourceAuth
}

func idOf(x *index.Index, i int) packet.ID { return packet.ID(x.KindAt(i).ID) }

// connections are a capture's, by number.
type connections []connection

func listConnections(x *index.Index) (all connections, err error) {
	for i := range x.Len() {
		number := x.Connection(i)
		if number == len(all) {
			all = append(all, connection{first: i, player: x.PlayerOf(i)})
		}
		all[number].last = i
	}
	var ends []int
	for _, c := range all {
		ends = append(ends, c.first, c.last)
	}
	slices.Sort(ends)
	err = excerpt.EachOf(x, slices.Compact(ends), func(i int, record *bundle.Record) error {
		header := &all[x.Connection(i)].header
		account := cmp.Or(header.Account, record.Account) // unknown until the login
		*header = *record
		header.Account, header.Data = account, nil
		return nil
	})
	return all, err
}

// RecordsOf marks what a character sent and was sent.
func RecordsOf(x *index.Index, character int64) ([]bool, error) {
	all, err := listConnections(x)
	if err == nil {
		err = all.findUsers(x)
	}
	if err != nil {
		return nil, err
	}
	mine, visits := make([]bool, len(all)), map[world3d.WorldID][]*connection{}
	for number := range all {
		if c := &all[number]; !c.shared() && c.player != nil && c.player.Character == character {
			mine[number], visits[c.world()] = true, append(visits[c.world()], c)
			for before := all.wayTo(number); before >= 0 && !mine[before]; before = all.wayTo(before) {
				mine[before] = true
			}
		}
	}
	owned := make([]bool, x.Len())
	return owned, x.Each(0, x.Len(), func(i int, record *bundle.Record) error {
		switch {
		case record.Flags&(bundle.Broadcast|bundle.Gap) != 0 && record.Source == bundle.SourceWorld:
			owned[i] = slices.ContainsFunc(visits[game.WorldOf(record)], func(c *connection) bool {
				leftOut := record.Peer != 0 && record.Peer == c.header.Peer
				return c.first < i && i < c.last && !leftOut
			})
		case record.Character != 0:
			owned[i] = record.Character == character
		default:
			owned[i] = mine[x.Connection(i)]
		}
		return nil
	})
}

func (all connections) findUsers(x *index.Index) error {
	var logins []int
	for i := range x.Len() {
		if id := idOf(x, i); id == packet.IDLoginRequest || id == packet.IDValidation {
			logins = append(logins, i)
		}
	}
	return excerpt.EachOf(x, logins, func(i int, record *bundle.Record) error {
		var user string
		layout, _ := x.Decode(i, record)
		switch body := layout.(*packet.Packet).Body.(type) {
		case *packet.LoginRequest:
			user = body.Username.Value
		case *packet.Validation:
			user = body.Username.Value
		}
		if strings.Trim(user, "x") != "" { // not masked by an export
			all[x.Connection(i)].user = user
		}
		return nil
	})
}

// wayTo is the connection without a character that the same client had just before another, or -1.
func (all connections) wayTo(number int) int {
	later, user := &all[number].header, all[number].user
	if later.Source == bundle.SourceAuth {
		return -1
	}
	for number--; number >= 0; number-- {
		c := &all[number]
		same := later.Peer != 0 && c.header.Peer == later.Peer
		if later.Account != 0 && c.header.Account != 0 {
			same = c.header.Account == later.Account
		} else if user != "" && c.user != "" {
			same = strings.EqualFold(c.user, user)
		}
		if same && !c.shared() {
			if c.player != nil {
				return -1
			}
			return number
		}
	}
	return -1
}
