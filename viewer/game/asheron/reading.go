package asheron

import (
	"fmt"
	"math"

	"brickshark/bundle"
	"brickshark/decode/asheron/message"
	"brickshark/decode/names"
	"brickshark/decode/wire"
	"brickshark/viewer/game"
	"brickshark/world3d"
)

type reading struct {
	decoder
	gathered
	metadata bundle.Metadata

	seating  seating
	sessions map[uint32]*session // by number
	on       map[int]*session    // by connection
	uses     map[int]use
	early    int32 // the records about a character that had no actor yet
	records  int   // up to the latest that is no gap
}

// gathered is what all sessions add to.
type gathered struct {
	scene      world3d.Scene
	players    map[uint32]*world3d.Player
	names      map[int64]string
	worldNames map[int32]string
	arrivals   []int // the record of each of the scene's visits
}

// use is what a kind of message is to the scene.
type use struct{ stateful, private bool }

func (Game) Read(metadata bundle.Metadata, _ []game.Data) game.Reading {
	return &reading{
		metadata: metadata, seating: newSeating(metadata), sessions: map[uint32]*session{}, on: map[int]*session{}, uses: map[int]use{},
		gathered: gathered{
			players: map[uint32]*world3d.Player{}, names: map[int64]string{}, worldNames: map[int32]string{message.Dereth: "Dereth"},
		},
	}
}

func (r *reading) Add(i int, record *bundle.Record, connection, kind int) game.Entry {
	id := message.Identify(record.Data)
	r.records = i + 1
	u, known := r.uses[kind]
	if !known {
		_, u.private, _ = propertyChange(id.Name())
		u.stateful = Game{}.Kind(game.ID(id)).Stateful
		r.uses[kind] = u
	}
	m := &moment{r.session(record, connection), i, record.Time}
	subject, isAbout := message.Subject(record.Data)
	var changed *thing
	switch {
	case u.private && m.own != nil:
		changed = m.own
	case id.Family() == message.Event && message.IsCharacter(subject):
		if m.play(subject) {
			m.announced = false
		}
		if !m.announced && r.isPlain(record) {
			changed, m.announced = m.own, true
		}
	case u.stateful && isAbout:
		changed = m.thing(subject)
	case id.Family() == message.Action:
		m.entering = false
	}
	if isWanted(id) {
		if decoded, status := r.messages.Decode(record.Data, game.DirectionOf(record)); status == wire.Exact {
			changed = m.apply(decoded, record.FromClient())
		}
	}
	entry := game.Entry{About: int64(subject), IsAbout: isAbout && subject != 0, Object: game.None, Actor: game.None}
	m.settle()
	if changed != nil {
		o := changed.object
		if changed != m.own {
			m.show(o)
		}
		entry.About, entry.IsAbout = int64(o.id), o.id != 0
		if o.actor != nil {
			entry.Actor = o.actor.Number
		} else {
			entry.Object = r.early // by which an excerpt knows to carry it
			r.early++
		}
	}
	return entry
}

// isPlain reports whether a message is short and has no text, so that it can stand in an excerpt of another time.
func (r *reading) isPlain(record *bundle.Record) (plain bool) {
	const longest = 40
	if len(record.Data) > longest {
		return false
	}
	decoded, status := r.messages.Decode(record.Data, game.DirectionOf(record))
	plain = status == wire.Exact
	wire.EachText(decoded, func(wire.Kind, *wire.Text) { plain = false })
	return plain
}

func (r *reading) session(record *bundle.Record, connection int) *session {
	if s := r.on[connection]; s != nil {
		return s
	}
	id := game.WorldOf(record)
	s := r.sessions[sessionNumber(id)]
	if s == nil {
		s = &session{
			gathered: &r.gathered, number: sessionNumber(id), server: r.seating.seat(id), connection: connection, stayed: game.None,
			things: map[uint32]*thing{}, inView: map[area]map[*thing]bool{}, deletedEarly: map[uint32]deletion{},
		}
		s.route = []whereabouts{{since: math.MinInt64, world: s.worldOf(area{})}}
		r.sessions[s.number] = s
	}
	r.on[connection] = s
	return s
}

func (r *reading) Scene() *world3d.Scene { return &r.scene }

func (r *reading) Names() names.Names { return names.Names{Worlds: r.worldNames, Characters: r.names} }

// PlayerOn is the session's latest character, and before its first that one.
func (r *reading) PlayerOn(connection int, time int64) *world3d.Player {
	s := r.on[connection]
	if s == nil || len(s.turns) == 0 {
		return nil
	}
	return s.turns[latest(len(s.turns), func(n int) int64 { return s.turns[n].since }, time)].player
}

func (r *reading) Notices() (notices []string) {
	converted := conversionOf(r.metadata)
	if converted.CutShort {
		notices = append(notices, "The pcap is cut short or damaged; the packets before that are kept.")
	}
	if notice := converted.snapNotice(); notice != "" {
		notices = append(notices, notice)
	}
	if malformed := converted.Malformed - converted.Snapped; malformed > 0 {
		notices = append(notices, fmt.Sprintf("%d of the pcap's datagrams or messages are malformed, and were left out.", malformed))
	}
	return notices
}

// decoder needs no state, since every message reads alone.
type decoder struct{ messages message.Decoder }

func (*reading) Fork() game.Decoder { return &decoder{} }

func (d *decoder) Decode(_ int32, record *bundle.Record) (wire.Layout, wire.Status) {
	return d.messages.Decode(record.Data, game.DirectionOf(record))
}

func (d *decoder) Describe(_ int32, record *bundle.Record) wire.Description {
	return d.messages.Describe(record.Data, game.DirectionOf(record))
}

func (d *decoder) Skim(s *wire.Skim) { d.messages.Skim(s) }

func (*decoder) ReadAlike(_, _ int32) bool { return true }
