package pairing

import (
	"slices"
	"strings"

	"brickshark/decode/lego/packet"
	"brickshark/decode/lego/replica"
	"brickshark/decode/wire"
	"brickshark/viewer/diff"
	"brickshark/viewer/game/lego/conversation"
)

// subjects knows whom one run's answers went to, what they are about, and what was asked before them.
type subjects struct {
	connections map[int]*conversation.Connection // by number
	requests    map[int][]int                    // each connection's records, without its position updates
	lots        byID[int32]
	played      map[int64]bool
}

func newSubjects(r *run) subjects {
	s := subjects{connections: map[int]*conversation.Connection{}, requests: map[int][]int{}, played: map[int64]bool{}}
	for connection, number := range r.numbers {
		s.connections[number] = connection
		if connection.Character != 0 {
			s.played[connection.Character] = true
			s.lots.set(number, connection.Character, replica.PlayerLOT)
		}
	}
	for i := range r.x.Len() {
		header, kind := r.x.Routes()[r.x.RouteOf(i)].Record(), r.x.KindAt(i)
		if connection := r.log.Of(i); connection != nil && header.FromClient() && !kind.Claims && packet.ID(kind.ID).Service() != packet.RakNet {
			s.requests[r.numbers[connection]] = append(s.requests[r.numbers[connection]], i)
		}
	}
	return s
}

// noteConstruction learns an object's LOT.
func (s *subjects) noteConstruction(connection int, clues []value) {
	id := diff.Value{Kind: wire.ObjectID, Data: find(clues, "objectID")}
	if lot, known := find(clues, "lot").(int64); known {
		s.lots.set(connection, id.ID(), int32(lot))
	}
}

// describe fills in what a pair is about. a and b are its places in the stream, or -1.
func (j *judging) describe(pair *diff.Pair, a, b int) {
	side, i := pair.Shown()
	r := &j.runs[side]
	pair.Packet, pair.Request = j.id.Name(), -1
	pair.Character = r.subjects.connections[j.connection].Character
	pair.Object, _ = r.x.About(i)
	pair.LOT = r.subjects.lots.get(j.connection, pair.Object)
	requests := r.subjects.requests[j.connection]
	if n, _ := slices.BinarySearch(requests, i); n > 0 {
		pair.Request = requests[n-1]
	}
	if pair.Matched() {
		return
	}
	pair.Unreplayable = j.unreplayable(pair)
	if j.isOverheard(pair) {
		pair.Excuse = whileLoading
	}
	if !j.isReplica() {
		return
	}
	for n := range pair.Fields {
		pair.Fields[n].Component = componentOf(pair.Fields[n].Path)
	}
	if j.isUpdates && pair.Outcome != diff.Differing {
		for _, f := range j.read(side, [2]int{a, b}[side]) {
			if component := componentOf(f.Path); component != "" && !slices.Contains(pair.Components, component) {
				pair.Components = append(pair.Components, component)
			}
		}
	}
}

// componentOf is the component that a path of a replica packet lies in, or "" for the object's header.
func componentOf(path string) string {
	if first, _, _ := strings.Cut(path, "."); first == strings.ToUpper(first) {
		return first
	}
	return ""
}

// storedElsewhere are the answers that come from what the server has stored of other players.
var storedElsewhere = map[packet.ID]string{
	packet.IDOf(packet.Client, 30): "friends",
	packet.IDOf(packet.Client, 31): "friends",
	packet.IDOf(packet.Client, 34): "friends",
	packet.IDOf(packet.Client, 49): "mail",
}

// unreplayable says what a recorded answer needs that no replay of the recording has, or "".
func (j *judging) unreplayable(pair *diff.Pair) string {
	r := &j.runs[recorded]
	switch {
	case pair.Outcome == diff.Extra:
		return ""
	case pair.LOT == replica.PlayerLOT && !r.subjects.played[pair.Object]:
		return "other players"
	case r.x.Metadata()["origin"] == OriginReplay:
		return "" // its friends and mail were made in play, and can be made again
	case pair.LOT == 0 && pair.Object&wire.StoredBit != 0 && !j.hasPartner(pair.Object):
		return "what the server had stored" // a property, or a player out of view and their items
	case storedElsewhere[j.id] == "" || !r.tellsOfStrangers(pair.Recorded):
		return ""
	}
	return storedElsewhere[j.id]
}

func (j *judging) hasPartner(id int64) bool {
	_, paired := j.mapping.Partner(recorded, j.connection, id)
	return paired
}
