package replay

import (
	"context"
	"maps"
	"slices"
	"strings"
	"time"

	"brickshark/bundle"
	"brickshark/decode/lego/gamemsg"
	"brickshark/decode/lego/packet"
	"brickshark/decode/lego/replica"
	"brickshark/decode/wire"
	"brickshark/viewer/diff"
)

// A packet is sent only once the answers recorded before it have come, so the server does not see a client that acts
// on what it cannot know yet, however fast the pace.

// answerKind tells apart the answers to wait for. The zero value is none.
type answerKind struct {
	id        packet.ID
	lot       int64  // of a construction
	motion    motion // of a player's update
	isAwaited bool
}

// debt is the recorded answers of one kind that have not come yet.
type debt struct {
	count int
	due   time.Time // of the last of them, at the replay's pace
}

// pendingAnswers is a connection's recorded answers less those that came.
type pendingAnswers struct {
	pending    map[answerKind]debt
	early      map[answerKind]int
	repeats    map[answerKind]int // recorded a second time, so not awaited, and not early if they do come
	inTurn     map[string]bool    // the bytes of those recorded since the last request
	misses     map[packet.ID]int  // waits in vain, in a row
	noted      map[packet.ID]bool
	awaitsEcho answerKind // the last position sent, which the next one waits for

	lastArrival time.Time          // of any answer
	lastAwaited map[bool]time.Time // of an awaited one, by whether it changesView
}

func newPendingAnswers() pendingAnswers {
	return pendingAnswers{
		pending: map[answerKind]debt{}, early: map[answerKind]int{}, repeats: map[answerKind]int{}, inTurn: map[string]bool{},
		misses: map[packet.ID]int{}, noted: map[packet.ID]bool{}, lastAwaited: map[bool]time.Time{},
	}
}

// changesView reports whether an answer brings an object into view or takes it out. Stock does that once a second,
// for all objects at once.
func changesView(id packet.ID) bool { return id == idConstruction || id == idDestruction }

var (
	idUpdate       = packet.IDOf(packet.RakNet, uint32(replica.Update))
	idConstruction = packet.IDOf(packet.RakNet, uint32(replica.Construction))
	idDestruction  = packet.IDOf(packet.RakNet, uint32(replica.Destruction))
	idDoneLoading  = packet.MessageID(wire.ToClient, gamemsg.IDServerDoneLoadingAllObjects)
	idPlayerReady  = packet.MessageID(wire.ToClient, gamemsg.IDPlayerReady)
)

// Effects and the echoes of skills are not waited for. Enemies cause most, at random, and would go on hitting a
// player who waited for them.
var effects = []packet.ID{
	packet.MessageID(wire.ToClient, 118), packet.MessageID(wire.ToClient, 154), packet.MessageID(wire.ToClient, 155),
	packet.MessageID(wire.ToClient, 1144), packet.MessageID(wire.ToClient, 1151),
}

// kindOf passes over the updates that frames and not clients cause. Those that repeat a client's position are awaited,
// or the server would merge two positions into one.
func (p *player) kindOf(data []byte, root *wire.Field) answerKind {
	kind := answerKind{id: packet.Identify(data)}
	kind.isAwaited = kind.id != idUpdate && !slices.Contains(effects, kind.id)
	var lot int64
	if field := root.Child("lot"); field != nil {
		lot, _ = field.Value.(int64)
	}
	if kind.id == idConstruction {
		kind.lot = lot
	}
	if kind.id == idUpdate && lot == replica.PlayerLOT {
		root.Walk(func(f *wire.Field) {
			if position := f.Child("position"); f.Name == replica.ControllablePhysics.String() && position != nil {
				kind.motion.position, _ = position.Value.(wire.Vec3)
				if velocity := f.Child("velocity"); velocity != nil {
					kind.motion.velocity, _ = velocity.Value.(wire.Vec3)
				}
				_, kind.isAwaited = p.claims[kind.motion]
			}
		})
	}
	return kind
}

const mostMisses = 3

func (a *pendingAnswers) await(answer answerKind, due time.Time) {
	switch {
	case !answer.isAwaited || a.misses[answer.id] >= mostMisses:
	case a.early[answer] == 0 && answer.id == idUpdate:
		a.pending[answer] = debt{1, due}
	case a.early[answer] == 0:
		a.pending[answer] = debt{a.pending[answer].count + 1, due}
	case answer.id != idUpdate: // a position is repeated any number of times, and once will do
		a.early[answer]--
	}
}

func (p *player) received(conn *connection, answer answerKind, at time.Time) {
	conn.lastArrival = at
	if !answer.isAwaited {
		return
	}
	owed, isOwed := conn.pending[answer]
	switch {
	case answer.id == idUpdate || !isOwed && conn.repeats[answer] == 0:
		conn.early[answer]++
	case !isOwed:
		conn.repeats[answer]--
	}
	if owed.count > 1 {
		conn.pending[answer] = debt{owed.count - 1, owed.due}
	} else {
		delete(conn.pending, answer)
	}
	if isOwed && essentials[answer.id] == 0 && !changesView(answer.id) {
		p.lag = min(max(p.lag, at.Sub(owed.due)), longestLag)
	}
	if answer.id != idUpdate {
		conn.lastAwaited[changesView(answer.id)] = at
	}
	delete(conn.misses, answer.id)
}

func (p *player) expect(i int, record *bundle.Record) {
	root := p.x.Describe(i, record).Root
	kind := p.kindOf(record.Data, root)
	for _, c := range p.log.Receivers(i, record) {
		conn := p.byRecorded[c]
		if conn == nil {
			continue
		}
		p.mapping.Observe(diff.Recorded, conn.scope, record.Data, root)
		switch {
		case !kind.isAwaited:
		case conn.inTurn[string(record.Data)]:
			conn.repeats[kind]++
		default:
			conn.await(kind, p.due())
			conn.inTurn[string(record.Data)] = kind.id != idUpdate
		}
	}
}

// What a real client waits for before it sends a packet, whether or not the recording has it.
var prerequisites = map[packet.ID]packet.ID{
	packet.IDLoginRequest:      packet.IDVersionConfirm,
	packet.IDValidation:        packet.IDVersionConfirm,
	packet.IDCharacterLogin:    packet.IDCharacterList,
	packet.IDLevelLoadComplete: packet.IDLoadStaticZone,
}

// waitBefore waits for what has to come before a request. A walk goes on meanwhile, but for its own echoes.
func (p *player) waitBefore(conn *connection, id packet.ID) error {
	if id == packet.IDPositionUpdate {
		conn.await(conn.awaitsEcho, time.Now())
		conn.awaitsEcho = answerKind{}
		if p.timed.holds(p.now) {
			return p.catchUp(func(id packet.ID) bool { return id == idUpdate || essentials[id] > 0 })
		}
	}
	if needed, has := prerequisites[id]; has && !conn.answered(needed) {
		conn.pending[answerKind{id: needed, isAwaited: true}] = debt{1, time.Now()}
	}
	clear(conn.inTurn)
	return p.catchUp(everyAnswer)
}

func everyAnswer(packet.ID) bool { return true }

// The answers that a client cannot go on without. A transfer may have to start a world first.
var essentials = map[packet.ID]time.Duration{
	packet.IDVersionConfirm: 10 * time.Second, packet.IDLoginResponse: 15 * time.Second, packet.IDCharacterList: 15 * time.Second,
	packet.IDLoadStaticZone: 30 * time.Second, packet.IDCreateCharacter: 30 * time.Second, idDoneLoading: 30 * time.Second,
	packet.IDTransferToWorld: 180 * time.Second, idPlayerReady: 10 * time.Second,
}

const (
	grace       = 2 * time.Second        // past an answer's time
	briefGrace  = 400 * time.Millisecond // if it is unlikely to come
	silentGrace = 5 * time.Second        // if the server has said nothing at all, and so may be stalled
	longestLag  = 4 * time.Second
)

// deadline is when to give up on an answer.
func (p *player) deadline(conn *connection, id packet.ID, due time.Time) time.Time {
	const sameBurst = 1200 * time.Millisecond // a little over the time between two changes of view
	sentOnce := id != packet.IDCharacterList && id != packet.IDLoginResponse
	switch others := conn.lastAwaited[changesView(id)]; {
	case essentials[id] > 0 && (!sentOnce || !conn.answered(id)):
		return due.Add(p.patient(essentials[id]))
	case id != idUpdate && others.After(p.lastAction) && others.After(due.Add(-sameBurst)):
		// The rest of its burst has come, and chance left this one out.
		return due.Add(min(max(others.Sub(due), 0), p.patient(grace)) + p.patient(briefGrace) + p.lag)
	case conn.noted[id] && !changesView(id):
		return due.Add(p.patient(briefGrace) + p.lag)
	case conn.lastArrival.Before(p.lastSend) && !conn.noted[id]:
		return due.Add(p.patient(silentGrace) + p.lag)
	}
	return due.Add(p.patient(grace) + p.lag)
}

func (p *player) patient(wait time.Duration) time.Duration {
	if p.Patience == 0 {
		return wait
	}
	return time.Duration(float64(wait) * p.Patience)
}

// catchUp waits for those pending answers of every connection that matter, and notes and forgets what does not come.
func (p *player) catchUp(matters func(packet.ID) bool) error {
	for arrived := true; arrived; {
		var wait time.Duration
		for _, conn := range p.open {
			for kind, owed := range conn.pending {
				if conn.ended == nil && matters(kind.id) {
					wait = max(wait, time.Until(p.deadline(conn, kind.id, owed.due)))
				}
			}
		}
		var err error
		if arrived, err = p.takeOne(wait); err != nil {
			return err
		}
		arrived = arrived && wait > 0
	}
	p.lag -= p.lag / 8
	for _, conn := range p.open {
		p.giveUp(conn, matters)
	}
	return nil
}

func (p *player) giveUp(conn *connection, matters func(packet.ID) bool) {
	missed := map[packet.ID]bool{}
	for kind := range conn.pending {
		if matters(kind.id) {
			missed[kind.id] = true
			delete(conn.pending, kind)
		}
	}
	var names []string
	for _, id := range slices.Sorted(maps.Keys(missed)) {
		conn.misses[id]++
		if !conn.noted[id] {
			conn.noted[id], names = true, append(names, id.Name())
		}
	}
	if names != nil {
		p.note("In %s, the replay waited in vain for %s.", describe(conn.recorded), strings.Join(names, ", "))
	}
}

// takeOne waits for one arrival. Even with no time to wait, it takes all that are there.
func (p *player) takeOne(wait time.Duration) (arrived bool, err error) {
	for range len(p.arrivals) {
		p.take(<-p.arrivals)
		arrived = true
	}
	if arrived || wait <= 0 {
		return arrived, context.Cause(p.ctx)
	}
	timer := time.NewTimer(wait)
	defer timer.Stop()
	select {
	case a := <-p.arrivals:
		p.take(a)
		return true, nil
	case <-timer.C:
		return false, nil
	case <-p.ctx.Done():
		return false, context.Cause(p.ctx)
	}
}

// waitFor takes arrivals until done says so, or the time is up.
func (p *player) waitFor(wait time.Duration, done func() bool) error {
	for deadline := time.Now().Add(wait); !done() && time.Now().Before(deadline); {
		if _, err := p.takeOne(time.Until(deadline)); err != nil {
			return err
		}
	}
	return nil
}

func (p *player) pause(wait time.Duration) error {
	return p.waitFor(wait, func() bool { return false })
}
