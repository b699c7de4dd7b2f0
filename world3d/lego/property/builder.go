package property

import (
	"hash/maphash"

	"brickshark/decode/lego/packet"
	"brickshark/decode/recent"
	"brickshark/decode/wire"
	"brickshark/world3d"
)

// Origin is when and where a world server saw a packet.
type Origin struct {
	Moment
	World      world3d.WorldID
	Connection int
	Character  int64 // from the record's header; 0 in a capture of everything
	FromClient bool
	Broadcast  bool
}

// Roster knows who is who.
type Roster interface {
	PlayerOn(connection int) *world3d.Player
	NameOf(character int64) string
}

// Builder turns the packets of world servers, in timeline order, into properties.
type Builder struct {
	Worlds []*World // in order of appearance

	roster  Roster
	worlds  map[world3d.WorldID]*world
	clients map[int]*client  // by connection
	isModel []bool           // by the tracker's object number
	objects recent.Map[bool] // every ID that a model has had
	saved   map[int64]int64  // who saved each blueprint whose model has not come yet
	decoder packet.Decoder
	seed    maphash.Seed
}

type world struct {
	*World
	clients  map[int64]*client // those that are here, by character or else by negated connection
	present  map[int64]*Model
	standing map[wire.Vec3][]*Model // those that no answer has placed, by first position
	waiting  map[wire.Vec3][]int    // Placed events without a model
	unseen   map[*Model]struct{}    // present, but some or all of their watchers lost them
	listed   map[int64]bool         // the server's latest list, or nil
	requests map[int64]*Request
	unasked  map[int64]int // Removed events without a request, by object
	echoes   map[uint64]*echo
	unposed  *Model // the latest model without a pose, until a placement takes it
	unmet    int    // the latest Placed event without a model, plus one
	lastDeed int    // the number of runs up to the latest that cannot grow

	// The latest requests of their kinds, which tell whose doing the server's answer is.
	placer, renamer, publisher int64
	placerAt                   wire.Vec3
	editor                     *Act
	lastRequest                *Request
}

// New starts with no worlds.
func New(roster Roster) *Builder {
	return &Builder{
		roster: roster, worlds: map[world3d.WorldID]*world{}, clients: map[int]*client{},
		saved: map[int64]int64{}, seed: maphash.MakeSeed(),
	}
}

// Find returns a world, or nil.
func (b *Builder) Find(id world3d.WorldID) *World {
	if w := b.worlds[id]; w != nil {
		return w.World
	}
	return nil
}

func (b *Builder) world(origin *Origin) *world {
	w := b.worlds[origin.World]
	if w == nil {
		w = &world{
			World:   &World{ID: origin.World, Since: origin.Time, sent: map[int64]bool{}},
			clients: map[int64]*client{}, present: map[int64]*Model{},
			standing: map[wire.Vec3][]*Model{}, waiting: map[wire.Vec3][]int{}, unseen: map[*Model]struct{}{},
			requests: map[int64]*Request{}, unasked: map[int64]int{}, echoes: map[uint64]*echo{},
		}
		b.worlds[origin.World], b.Worlds = w, append(b.Worlds, w.World)
	}
	return w
}

// character is the player on a packet's connection, or 0.
func (b *Builder) character(origin *Origin) int64 {
	if origin.Broadcast {
		return 0
	}
	if player := b.roster.PlayerOn(origin.Connection); origin.Character == 0 && player != nil {
		return player.Character
	}
	return origin.Character
}

// Models that move at the same time take turns on the wire. Each keeps its run through a pause this long.
const runPause = 2_000_000

// emit returns the event's place in Events.
func (w *world) emit(event Event) int {
	at := len(w.Events)
	w.Events = append(w.Events, &event)
	if event.Kind == Behavior {
		w.BehaviorTimes = append(w.BehaviorTimes, event.Time)
	}
	repeats, number := event.Kind == Moved || event.Kind == Behavior, len(w.Runs)
	if event.Model != nil {
		number = event.Model.run
	}
	if repeats && number > w.lastDeed {
		run := &w.Runs[number-1]
		last := w.Events[run.Last]
		alike := last.Kind == event.Kind && last.Model == event.Model && last.Doer == event.Doer &&
			last.Cause == event.Cause && last.StartedBy == event.StartedBy
		if alike && (run.Last == at-1 || event.Time-last.Time < runPause) {
			run.Last, run.Count = at, run.Count+1
			return at
		}
	}
	w.Runs = append(w.Runs, Run{First: at, Last: at, Count: 1})
	if !repeats {
		w.lastDeed = len(w.Runs)
	} else if event.Model != nil {
		event.Model.run = len(w.Runs)
	}
	return at
}

// echo counts the copies of one packet that each connection was sent.
type echo struct {
	since  int64
	most   int
	copies map[int]int
}

const (
	// One packet goes out on all connections within this time.
	echoTime  = 250_000
	maxEchoes = 4096
)

// isEcho reports whether a packet only tells one more player what another has just been told.
func (w *world) isEcho(origin *Origin, hash uint64) bool {
	e := w.echoes[hash]
	if e == nil || origin.Time-e.since > echoTime {
		if len(w.echoes) >= maxEchoes {
			clear(w.echoes)
		}
		e = &echo{since: origin.Time, copies: map[int]int{}}
		w.echoes[hash] = e
	}
	e.copies[origin.Connection]++
	if e.copies[origin.Connection] <= e.most {
		return true
	}
	e.most++
	return false
}

// DoerName names the character behind an event, or is "" if that is unknown.
func (b *Builder) DoerName(world *World, event *Event) string {
	if event.Doer == 0 {
		return ""
	}
	doer := world3d.Player{Character: event.Doer, Name: b.roster.NameOf(event.Doer)}
	if doer.Name == "" && world.RoleOf(event) == Owner {
		doer.Name = world.InfoOf(event).OwnerName
	}
	return doer.Label()
}
