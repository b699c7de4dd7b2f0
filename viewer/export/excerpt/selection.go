package excerpt

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"brickshark/bundle"
	"brickshark/decode/lego/packet"
	"brickshark/decode/lego/replica"
	"brickshark/viewer/game"
	"brickshark/viewer/game/lego/reading"
	"brickshark/viewer/index"
	"brickshark/world3d"
)

// Selection is the records that a Choice names.
type Selection struct {
	Count      int
	Start, End int64 // of the range, within the capture

	x           *index.Index
	from, to    int   // all are from from up to but not including to
	picked      []int // Choice.Records, in order
	connections []connection
	owned       []bool // by record, if one character was chosen
}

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

// Select finds the records of a choice. It finishes the index first.
func Select(x *index.Index, choice Choice) (*Selection, error) {
	if err := x.Finish(); err != nil {
		return nil, err
	}
	s := &Selection{x: x, Start: x.Start(), End: x.End(), picked: slices.Compact(slices.Sorted(slices.Values(choice.Records)))}
	if choice.From != 0 {
		s.Start = max(s.Start, choice.From)
	}
	if choice.To != 0 {
		s.End = min(s.End, choice.To)
	}
	s.from, s.to = x.Search(s.Start), x.Len()
	if s.End < x.End() {
		s.to = x.Search(s.End + 1)
	}
	if n := len(s.picked); n > 0 {
		if s.picked[0] < 0 || s.picked[n-1] >= x.Len() {
			return nil, fmt.Errorf("a chosen record is not among the capture's %d", x.Len())
		}
		s.from, s.to = max(s.from, s.picked[0]), min(s.to, s.picked[n-1]+1)
	}
	if s.from >= s.to {
		return nil, ErrEmpty
	}
	if len(s.picked) > 0 {
		s.Start, s.End = x.Time(s.from), x.Time(s.to-1)
	}
	if s.to-s.from == x.Len() && len(s.picked) == 0 && choice.Character == 0 {
		s.Count = x.Len()
		return s, nil
	}
	if err := s.listConnections(); err != nil {
		return nil, err
	}
	if choice.Character != 0 && !reading.IsLego(x) {
		s.ownTurns(choice.Character)
	} else if choice.Character != 0 {
		if err := s.own(choice.Character); err != nil {
			return nil, err
		}
	}
	for i := s.from; i < s.to; i++ {
		if s.Has(i) {
			s.Count++
			s.connections[x.Connection(i)].selected = true
		}
	}
	if s.Count == 0 {
		return nil, ErrEmpty
	}
	return s, nil
}

// Has reports whether record i is selected.
func (s *Selection) Has(i int) bool {
	if i < s.from || i >= s.to || !s.allows(i) {
		return false
	}
	_, found := slices.BinarySearch(s.picked, i)
	return found || len(s.picked) == 0
}

// allows reports whether record i may be in the export at all.
func (s *Selection) allows(i int) bool { return s.owned == nil || s.owned[i] }

func (s *Selection) idOf(i int) packet.ID { return packet.ID(s.x.KindAt(i).ID) }

func (s *Selection) listConnections() error {
	for i := range s.x.Len() {
		number := s.x.Connection(i)
		if number == len(s.connections) {
			s.connections = append(s.connections, connection{first: i, player: s.x.PlayerOf(i)})
		}
		s.connections[number].last = i
	}
	var ends []int
	for _, c := range s.connections {
		ends = append(ends, c.first, c.last)
	}
	slices.Sort(ends)
	return eachOf(s.x, slices.Compact(ends), func(i int, record *bundle.Record) error {
		header := &s.connections[s.x.Connection(i)].header
		account := cmp.Or(header.Account, record.Account) // unknown until the login
		*header = *record
		header.Account, header.Data = account, nil
		return nil
	})
}

// own marks what a character sent and was sent.
func (s *Selection) own(character int64) error {
	if err := s.findUsers(); err != nil {
		return err
	}
	mine, visits := make([]bool, len(s.connections)), map[world3d.WorldID][]*connection{}
	for number := range s.connections {
		if c := &s.connections[number]; !c.shared() && c.player != nil && c.player.Character == character {
			mine[number], visits[c.world()] = true, append(visits[c.world()], c)
			for before := s.wayTo(number); before >= 0 && !mine[before]; before = s.wayTo(before) {
				mine[before] = true
			}
		}
	}
	s.owned = make([]bool, s.x.Len())
	return s.x.Each(0, s.x.Len(), func(i int, record *bundle.Record) error {
		switch {
		case record.Flags&(bundle.Broadcast|bundle.Gap) != 0 && record.Source == bundle.SourceWorld:
			s.owned[i] = slices.ContainsFunc(visits[game.WorldOf(record)], func(c *connection) bool {
				leftOut := record.Peer != 0 && record.Peer == c.header.Peer
				return c.first < i && i < c.last && !leftOut
			})
		case record.Character != 0:
			s.owned[i] = record.Character == character
		default:
			s.owned[i] = mine[s.x.Connection(i)]
		}
		return nil
	})
}

func (s *Selection) findUsers() error {
	var logins []int
	for i := range s.x.Len() {
		if id := s.idOf(i); id == packet.IDLoginRequest || id == packet.IDValidation {
			logins = append(logins, i)
		}
	}
	return eachOf(s.x, logins, func(i int, record *bundle.Record) error {
		var user string
		layout, _ := s.x.Decode(i, record)
		switch body := layout.(*packet.Packet).Body.(type) {
		case *packet.LoginRequest:
			user = body.Username.Value
		case *packet.Validation:
			user = body.Username.Value
		}
		if strings.Trim(user, "x") != "" { // not masked by an export
			s.connections[s.x.Connection(i)].user = user
		}
		return nil
	})
}

// wayTo is the connection without a character that the same client had just before another, or -1.
func (s *Selection) wayTo(number int) int {
	later, user := &s.connections[number].header, s.connections[number].user
	if later.Source == bundle.SourceAuth {
		return -1
	}
	for number--; number >= 0; number-- {
		c := &s.connections[number]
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

// Dialect is that of the whole capture.
func (s *Selection) Dialect() replica.Dialect { return reading.Of(s.x).Dialect }

// Game is the capture's.
func (s *Selection) Game() game.Game { return s.x.Game() }
