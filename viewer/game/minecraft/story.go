package minecraft

import (
	"cmp"
	"fmt"

	"brickshark/bundle"
	"brickshark/bundle/minecraft/session"
	"brickshark/decode/minecraft/packet"
	"brickshark/decode/wire"
	"brickshark/viewer/game"
	"brickshark/world3d"
)

// Two packets are about one event, or one is the answer to the other, only within this time.
const answerWithin = 2 * second

type teller struct {
	*game.Story
	x       game.Capture
	reading *Reading

	doers    []*doer
	byNumber map[int]*doer
	byName   map[string]*doer // the latest
	listed   map[packet.UUID]string
	onList   map[string]bool // by name
	deaths   map[string]told // the latest of each name or entity
	typed    told            // the latest line of chat from a recorded client
	attempts map[spot]*attempt
	waiting  []*attempt // in order of time

	next, lastGap int // records
	hasServerSide bool
}

// doer is the player of one connection.
type doer struct {
	name      string
	since     int64
	last      int // record
	dimension int32
	playing   bool
	dead      bool
	kicked    bool
	delisted  int // the first record since its own last in which another client is told that it left, or 0
}

type told struct {
	time  int64
	place int // in Events
	text  string
}

// witnessed is a record, and whose connection it is of.
type witnessed struct {
	*teller
	i      int
	record *bundle.Record
	own    *doer
}

// Teller tells of players' comings and goings, their words and fights, and the blocks that they changed.
func (r *Reading) Teller(x game.Capture, story *game.Story) game.Teller {
	return &teller{
		Story: story, x: x, reading: r, byNumber: map[int]*doer{}, byName: map[string]*doer{},
		listed: map[packet.UUID]string{}, onList: map[string]bool{}, deaths: map[string]told{}, attempts: map[spot]*attempt{},
	}
}

// Wants takes everything, since only a connection's last record shows when it ended.
func (*teller) Wants(game.ID) bool { return true }

var eventful = typesOf(
	&packet.LoginStart{}, &packet.LoginSuccess{}, &packet.LoginDisconnect{}, &packet.KickDisconnect{}, &packet.PlayLogin{},
	&packet.Respawn{}, &packet.PlayerInfo{}, &packet.Chat{}, &packet.ClientChat{}, &packet.UpdateHealth{}, &packet.EntityStatus{},
	&packet.ClientUseEntity{}, &packet.ClientBlockDig{}, &packet.ClientBlockPlace{}, &packet.BlockChange{}, &packet.MultiBlockChange{},
)

func (t *teller) Add(i int, record *bundle.Record) {
	own := t.byNumber[t.x.Connection(i)]
	if own == nil {
		own = &doer{name: "Someone", since: record.Time}
		t.byNumber[t.x.Connection(i)], t.doers = own, append(t.doers, own)
	}
	kind := packet.Identify(record.Data)
	if player := t.x.PlayerOf(i); player != nil && !own.playing && kind.State == packet.Play {
		own.name, own.playing, own.dimension = player.Label(), true, session.DimensionOf(record.Zone)
		t.byName[own.name] = own
	}
	own.last = i
	t.hasServerSide = t.hasServerSide || kind.Direction == wire.ToClient
	if i > t.next { // a teller is given every record but the gaps
		t.lastGap = i - 1
	}
	t.next = i + 1
	if own.delisted > 0 && record.Time-t.x.Time(own.delisted) > answerWithin { // a plugin has only hidden it
		own.delisted = 0
	}
	t.giveUpAttempts(record.Time)
	if eventful[kind] {
		witnessed{t, i, record, own}.tell(exactBody(t.x, i, record))
	}
}

func (w witnessed) tell(body wire.Layout) {
	const deadStatus = 3
	switch body := body.(type) {
	case *packet.LoginStart:
		w.own.name = body.Username.Value
	case *packet.LoginSuccess:
		w.own.name, w.byName[body.Username.Value] = body.Username.Value, w.own
	case *packet.LoginDisconnect:
		w.Fail(w.i, game.Login, w.own.name+" was refused with "+quoteReason(body.Reason))
	case *packet.KickDisconnect:
		w.own.kicked = true
		w.Fail(w.i, game.Login, w.own.name+" was disconnected with "+quoteReason(body.Reason))
	case *packet.PlayLogin:
		w.join(int32(body.Dimension))
	case *packet.Respawn:
		w.respawn(body.Dimension)
	case *packet.PlayerInfo:
		w.changeList(body)
	case *packet.Chat:
		w.hearLine(body)
	case *packet.ClientChat:
		w.typeLine(body.Message.Value)
	case *packet.UpdateHealth:
		if body.Health <= 0 && !w.own.dead {
			w.die(w.own.name, w.own.name)
		}
		w.own.dead = body.Health <= 0
	case *packet.EntityStatus:
		if body.EntityStatus == deadStatus {
			w.die(w.nameOf(body.EntityID))
		}
	case *packet.ClientUseEntity:
		if body.Mouse == packet.Attack {
			target, _ := w.nameOf(body.Target)
			w.Tell(w.i, game.Combat, w.own.name+" attacked "+target)
		}
	default:
		w.build(body)
	}
}

// join allows for an excerpt, or a recording that began during play. These repeat the whole login in an instant.
func (w witnessed) join(dimension int32) {
	const quickestLogin = second / 1000
	deed := " joined, in "
	if w.record.Time-w.own.since < quickestLogin {
		deed = " was playing, in "
	}
	w.own.dimension = dimension
	w.Tell(w.i, game.Login, w.own.name+deed+dimensionName(dimension))
}

func (w witnessed) respawn(dimension int32) {
	switch {
	case w.own.dead:
		w.Tell(w.i, game.World, w.own.name+" respawned in "+dimensionName(dimension))
	case dimension != w.own.dimension:
		w.Tell(w.i, game.World, w.own.name+" went to "+dimensionName(dimension))
	}
	w.own.dead, w.own.dimension = false, dimension
}

// changeList tells of the players who were not recorded. Plugins also use the list for figures of their own, and to hide
// players, so it is not told as joining and leaving.
func (w witnessed) changeList(info *packet.PlayerInfo) {
	if info.Action != packet.AddPlayer && info.Action != packet.RemovePlayer {
		return
	}
	added := info.Action == packet.AddPlayer
	for _, entry := range info.Data {
		if added {
			w.listed[entry.UUID] = entry.Name.Value
		}
		name := w.listed[entry.UUID]
		changed := w.onList[name] != added
		w.onList[name] = added
		switch recorded := w.byName[name]; {
		case name == "":
		case recorded != nil && !added && recorded != w.own:
			recorded.delisted = cmp.Or(recorded.delisted, w.i)
		case recorded != nil || !changed:
		case !added:
			w.fold(w.i, game.Login, name+" left the player list", "The player list lost", "names")
		case w.record.Time-w.own.since > answerWithin: // before that, the client is told who was there already
			w.fold(w.i, game.Login, name+" appeared in the player list", "The player list gained", "names")
		}
	}
}

// nameOf also gives what tells the entity from others of its name.
func (w witnessed) nameOf(id int32) (name, identity string) {
	switch actor := w.reading.Find(game.WorldOf(w.record), int64(id)); {
	case actor == nil:
		name = fmt.Sprint("entity ", id)
	case actor.Player != nil:
		return actor.Player.Label(), actor.Player.Label()
	default:
		name = w.x.ActorName(actor)
	}
	return name, fmt.Sprint(game.WorldOf(w.record), id)
}

// die tells a death once, although up to three kinds of packet show it. It returns its place in Events.
func (w witnessed) die(name, identity string) int {
	death, known := w.deaths[identity]
	if !known || w.record.Time-death.time > answerWithin {
		death = told{time: w.record.Time, place: w.Tell(w.i, game.Death, name+" died")}
		w.deaths[identity] = death
	}
	return death.place
}

func (t *teller) fold(i int, topic game.Topic, text, before, after string) {
	t.Events[t.Tell(i, topic, text)].Burst = game.Burst{Before: before, After: after}
}

func (t *teller) Finish() {
	t.giveUpAttempts(world3d.Forever)
	for _, d := range t.doers {
		switch {
		case !d.playing || d.kicked:
		case d.delisted > 0:
			t.Tell(d.delisted, game.Login, d.name+" left")
		case t.x.End()-t.x.Time(d.last) > silenceOfTheGone:
			t.Tell(d.last, game.Login, d.name+" left, or was no longer recorded")
		}
	}
}
