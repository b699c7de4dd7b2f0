// Package conduct audits play in LEGO Universe: how fast and how far players moved, and what they picked up. It is not
// public API and may change.
package conduct

import (
	"cmp"
	"slices"

	"brickshark/bundle"
	"brickshark/bundle/lego/stream"
	"brickshark/decode/lego/packet"
	"brickshark/decode/wire"
	"brickshark/viewer/audit"
	"brickshark/viewer/game"
	"brickshark/viewer/game/lego/reading"
	"brickshark/viewer/index"
	"brickshark/world3d"
)

const second = 1_000_000

type judge struct {
	x        *index.Index
	report   *audit.Report
	thinned  bool // records were left out, and nothing shows where
	unjudged [reasons]int

	stays   map[int]*stay // by connection
	figures map[object]*stay
	volumes map[world3d.WorldID]map[int64]*volume
	drops   map[object]int          // the first record that dropped each item, for anyone
	losses  []loss                  // those still to come
	lostBy  map[world3d.WorldID]int // the end of the latest loss so far
}

const none = -1

type object struct {
	world world3d.WorldID
	id    int64
}

// stay is one connection's time in one world.
type stay struct {
	*judge
	world     world3d.WorldID
	character int64
	player    string
	zoneSent  int  // the record of LOAD_STATIC_ZONE, or none
	entered   int  // that of CREATE_CHARACTER, or none
	replanted bool // the entry was copied to the start of a file that begins in mid-play

	permits
	track
	pickings
}

// New has seen no record yet.
func New(x *index.Index, report *audit.Report) audit.Judge {
	return &judge{
		x: x, report: report, losses: lossesOf(x), lostBy: map[world3d.WorldID]int{},
		thinned: x.Metadata()[game.ClipKey] != nil || x.Metadata()[stream.PickedKey] != nil,
		stays:   map[int]*stay{}, figures: map[object]*stay{}, volumes: map[world3d.WorldID]map[int64]*volume{}, drops: map[object]int{},
	}
}

func toClient(message uint16) packet.ID { return packet.MessageID(wire.ToClient, message) }
func toServer(message uint16) packet.ID { return packet.MessageID(wire.ToServer, message) }

var wanted = []packet.ID{
	packet.IDPositionUpdate, packet.IDLoadStaticZone, packet.IDCreateCharacter, idCommand, idGMLevel, idJetpack, idBuff, idEchoCast,
	idDie, idResurrect, idTeleport, idPossession, idDismount, idDrop, idPickUpItem, idPickUpCoins, idSetCoins, packet.IDEncrypted,
}

func (*judge) Wants(kind game.ID) bool {
	id := packet.ID(kind)
	return reading.IsReplica(id) || slices.Contains(wanted, id) || causes[id] != noCause
}

func (j *judge) Add(i int, record *bundle.Record) {
	if record.Source != bundle.SourceWorld || record.Flags&bundle.MasterLink != 0 {
		return
	}
	j.reach(i)
	id := packet.ID(j.x.KindAt(i).ID)
	if id == packet.IDEncrypted {
		j.unjudged[encrypted]++
		return
	}
	if reading.IsReplica(id) {
		j.replica(i, record)
		return
	}
	// A client cannot excuse itself with the server's messages.
	if record.FromClient() != (id.Service() == packet.World) {
		return
	}
	s := j.stayOf(i, record)
	if s == nil {
		return
	}
	var body wire.Layout // nil if it does not read
	decoded, status := j.x.Decode(i, record)
	if p, isPacket := decoded.(*packet.Packet); isPacket && status == wire.Exact && record.Flags&bundle.Cut == 0 {
		body = p.Body
	}
	switch id {
	case packet.IDLoadStaticZone:
		j.begin(i, record).zoneSent = i
	case packet.IDCreateCharacter:
		s.enter(i, record, body)
	case packet.IDPositionUpdate:
		s.move(i, record, body)
	case idDrop, idSetCoins:
		s.offer(i, id, body)
	case idPickUpItem, idPickUpCoins:
		s.pickUp(i, record, body)
	default:
		s.explain(i, record, id, body)
	}
}

// stayOf is that of the record's connection or, for a broadcast, of the player that it is about. It may be nil.
func (j *judge) stayOf(i int, record *bundle.Record) *stay {
	if record.Flags&bundle.Broadcast != 0 {
		about, _ := j.x.About(i)
		return j.figures[object{game.WorldOf(record), about}]
	}
	if s := j.stays[j.x.Connection(i)]; s != nil {
		return s
	}
	return j.begin(i, record)
}

// begin starts afresh on the record's connection.
func (j *judge) begin(i int, record *bundle.Record) *stay {
	if old := j.stays[j.x.Connection(i)]; old != nil {
		old.endTrack()
	}
	player := j.x.PlayerOf(i)
	if player == nil || record.Character != 0 && record.Character != player.Character {
		player = &world3d.Player{Character: record.Character, Name: j.x.CharacterName(record.Character), Connection: j.x.Connection(i)}
	}
	s := &stay{judge: j, world: game.WorldOf(record), zoneSent: none, entered: none}
	s.name(player)
	j.stays[j.x.Connection(i)] = s
	return s
}

func (s *stay) name(player *world3d.Player) {
	s.character, s.player = player.Character, player.Label()
	if s.character != 0 {
		s.figures[object{s.world, s.character}] = s
	}
}

func (s *stay) enter(i int, record *bundle.Record, body wire.Layout) {
	next := s.begin(i, record)
	next.zoneSent, next.entered = s.zoneSent, i
	next.replanted = next.isCopied(i)
	if created, reads := body.(*packet.CreateCharacter); reads {
		// One connection can serve several characters in turn.
		if character, name := created.Character(); character != 0 {
			next.name(&world3d.Player{Character: character, Name: cmp.Or(name, s.x.CharacterName(character))})
		}
	}
}

// isCopied reports whether record i is part of the past with which excerpts and the recorder start a file. They write
// it at most a microsecond a record apart, and no client loads a world so fast.
func (s *stay) isCopied(i int) bool {
	return s.zoneSent != none && s.x.Time(i)-s.x.Time(s.zoneSent) <= int64(i-s.zoneSent)
}

// missing says why the capture may lack something that the server told the player in this stay.
func (s *stay) missing() reason {
	switch {
	case s.thinned:
		return thinned
	case s.entered == none || s.replanted:
		return beganLate
	case s.lastLoss() > s.entered:
		return lostDrops
	}
	return noReason
}

// isCrowd reports whether the record could be of any of several players.
func (s *stay) isCrowd(i int, record *bundle.Record) bool {
	isNameless := record.Peer == 0 && record.Account == 0 && record.Character == 0
	return isNameless && (s.entered == none || s.x.PlayerOf(i) == nil)
}

// find adds a finding at record i, and returns its place in the report.
func (s *stay) find(i int, rule, message string, evidence ...int) int {
	evidence = slices.DeleteFunc(append(evidence, i), func(record int) bool { return record == none })
	s.report.Findings = append(s.report.Findings, audit.Finding{
		Index: i, Character: s.character, Player: s.player, Rule: rule, Message: message,
		Evidence: slices.Compact(slices.Sorted(slices.Values(evidence))),
	})
	return len(s.report.Findings) - 1
}

func (j *judge) Finish() {
	for _, s := range j.stays {
		s.endTrack()
	}
	j.tellUnjudged()
}
