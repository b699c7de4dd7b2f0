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

// pendingAnswers is a connection's recorded answers less those that came.
type pendingAnswers struct {
	pending            map[answerKind]int // above 0
	early              map[answerKind]int
	misses             map[packet.ID]int // waits in vain, in a row
	noted              map[packet.ID]bool
	awaitsEcho         answerKind // the last position sent, which the next one waits for
	began              time.Time
	leastAhead, gained time.Duration
	beganAt            int64 // on the recording's clock
}

func newPendingAnswers(now int64) pendingAnswers {
	return pendingAnswers{pending: map[answerKind]int{}, early: map[answerKind]int{}, misses: map[packet.ID]int{}, noted: map[packet.ID]bool{}, began: time.Now(), beganAt: now}
}

var (
	idUpdate       = packet.IDOf(packet.RakNet, uint32(replica.Update))
	idConstruction = packet.IDOf(packet.RakNet, uint32(replica.Construction))
	idDoneLoading  = packet.MessageID(wire.ToClient, gamemsg.IDServerDoneLoadingAllObjects)
	idPlayerReady  = packet.MessageID(wire.ToClient, gamemsg.IDPlayerReady)
)

// Effects and the echoes of skills are not waited for. Enemies cause most, at random, and would go on hitting a
// player who waited for them.
var effects = []packet.ID{packet.MessageID(wire.ToClient, 118), packet.MessageID(wire.ToClient, 154), packet.MessageID(wire.ToClient, 1144)}

// kindOf passes over the updates that frames and not clients cause. Those that repeat a client's position are awaited,
// or the server would merge two positions into one.
func (p *player) kindOf(data []byte, root *wire.Field) answerKind {
	kind := answerKind{id: packet.Identify(data)}
	kind.isAwaited = !slices.Contains(effects, kind.id)
	if lot := root.Child("lot"); lot != nil && data[0] == byte(replica.Construction) {
		kind.lot, _ = lot.Value.(int64)
	}
	if kind.id == idUpdate {
		kind.isAwaited = false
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

func (a *pendingAnswers) await(answer answerKind) {
	switch {
	case !answer.isAwaited || a.misses[answer.id] >= mostMisses:
	case a.early[answer] == 0 && answer.id == idUpdate:
		a.pending[answer] = 1
	case a.early[answer] == 0:
		a.pending[answer]++
	case answer.id != idUpdate: // a position is repeated any number of times, and once will do
		a.early[answer]--
	}
}

func (a *pendingAnswers) received(answer answerKind) {
	if !answer.isAwaited {
		return
	}
	if a.pending[answer] == 0 || answer.id == idUpdate {
		a.early[answer]++
	}
	a.pending[answer]--
	if a.pending[answer] <= 0 {
		delete(a.pending, answer)
	}
	delete(a.misses, answer.id)
}

func (p *player) expect(i int, record *bundle.Record) {
	root := p.x.Describe(i, record).Root
	for _, c := range p.log.Receivers(i, record) {
		if conn := p.byRecorded[c]; conn != nil {
			p.mapping.Observe(diff.Recorded, conn.scope, record.Data, root)
			conn.await(p.kindOf(record.Data, root))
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

func (p *player) needFirst(conn *connection, id packet.ID) {
	if id == packet.IDPositionUpdate {
		conn.await(conn.awaitsEcho)
		conn.awaitsEcho = answerKind{}
	}
	if needed, has := prerequisites[id]; has && !conn.answered(needed) {
		conn.pending[answerKind{id: needed, isAwaited: true}] = 1
	}
}

// The answers that a client cannot go on without. A transfer may have to start a world first.
var essentials = map[packet.ID]time.Duration{
	packet.IDVersionConfirm: 10 * time.Second, packet.IDLoginResponse: 15 * time.Second, packet.IDCharacterList: 15 * time.Second,
	packet.IDLoadStaticZone: 30 * time.Second, packet.IDCreateCharacter: 30 * time.Second, idDoneLoading: 30 * time.Second,
	packet.IDTransferToWorld: 60 * time.Second, idPlayerReady: 10 * time.Second,
}

// patienceFor allows for the server's timers, which do not run faster with the replay.
func (p *player) patienceFor(conn *connection, id packet.ID) time.Duration {
	if conn.noted[id] && essentials[id] == 0 {
		return p.patient(500 * time.Millisecond)
	}
	if id == idUpdate {
		return p.patient(2 * time.Second)
	}
	longest := 8 * time.Second
	if id == idConstruction {
		longest = 28 * time.Second // things respawn slowly
	}
	return p.patient(max(essentials[id], 2*time.Second+min(conn.gained, longest)))
}

// gain notes how much time the replay has saved since the moment when it was furthest behind. No timer that the
// recording saw run out can have more than that left.
func (a *pendingAnswers) gain(now int64) {
	ahead := time.Duration(now-a.beganAt)*time.Microsecond - time.Since(a.began)
	a.leastAhead = min(a.leastAhead, ahead)
	a.gained = ahead - a.leastAhead
}

func (p *player) patient(wait time.Duration) time.Duration {
	if p.Patience == 0 {
		return wait
	}
	return time.Duration(float64(wait) * p.Patience)
}

// catchUp waits for the pending answers of every connection, and notes and forgets those that do not come.
func (p *player) catchUp() error {
	start := time.Now()
	for _, conn := range p.open {
		conn.gain(p.now)
	}
	for {
		var longest time.Duration
		for _, conn := range p.open {
			for kind := range conn.pending {
				if conn.ended == nil {
					longest = max(longest, p.patienceFor(conn, kind.id))
				}
			}
		}
		arrived, err := p.takeOne(longest - time.Since(start))
		if err != nil {
			return err
		}
		if !arrived || time.Since(start) > longest {
			break
		}
	}
	for _, conn := range p.open {
		missed := map[packet.ID]bool{}
		for kind := range conn.pending {
			missed[kind.id] = true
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
		clear(conn.pending)
	}
	return nil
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
