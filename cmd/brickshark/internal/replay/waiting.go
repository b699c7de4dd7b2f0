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

// debt is a kind of answer to wait for. The zero value is none.
type debt struct {
	id        packet.ID
	lot       int64  // of a construction
	motion    motion // of a player's update
	isAwaited bool
}

// debts is a line's recorded answers less those that came.
type debts struct {
	owed               map[debt]int // above 0
	early              map[debt]int
	misses             map[packet.ID]int // waits in vain, in a row
	noted              map[packet.ID]bool
	awaitsEcho         debt // the last position sent, which the next one waits for
	began              time.Time
	leastAhead, gained time.Duration
	beganAt            int64 // on the recording's clock
}

func newDebts(now int64) debts {
	return debts{owed: map[debt]int{}, early: map[debt]int{}, misses: map[packet.ID]int{}, noted: map[packet.ID]bool{}, began: time.Now(), beganAt: now}
}

var (
	idUpdate       = packet.IDOf(packet.RakNet, uint32(replica.Update))
	idConstruction = packet.IDOf(packet.RakNet, uint32(replica.Construction))
	idDoneLoading  = packet.MessageID(wire.ToClient, gamemsg.IDServerDoneLoadingAllObjects)
	idPlayerReady  = packet.MessageID(wire.ToClient, gamemsg.IDPlayerReady)
)

// Effects and the echoes of skills. Enemies cause most, at random, and would go on hitting a player who waited for them.
var spectacles = []packet.ID{packet.MessageID(wire.ToClient, 118), packet.MessageID(wire.ToClient, 154), packet.MessageID(wire.ToClient, 1144)}

// debtOf passes over the updates that frames and not clients cause. Those that repeat a client's position are awaited,
// or the server would merge two positions into one.
func (p *player) debtOf(data []byte, root *wire.Field) debt {
	d := debt{id: packet.Identify(data)}
	d.isAwaited = !slices.Contains(spectacles, d.id)
	if lot := root.Child("lot"); lot != nil && data[0] == byte(replica.Construction) {
		d.lot, _ = lot.Value.(int64)
	}
	if d.id == idUpdate {
		d.isAwaited = false
		root.Walk(func(f *wire.Field) {
			if position := f.Child("position"); f.Name == replica.ControllablePhysics.String() && position != nil {
				d.motion.position, _ = position.Value.(wire.Vec3)
				if velocity := f.Child("velocity"); velocity != nil {
					d.motion.velocity, _ = velocity.Value.(wire.Vec3)
				}
				_, d.isAwaited = p.claims[d.motion]
			}
		})
	}
	return d
}

const mostMisses = 3

func (d *debts) owe(answer debt) {
	switch {
	case !answer.isAwaited || d.misses[answer.id] >= mostMisses:
	case d.early[answer] == 0 && answer.id == idUpdate:
		d.owed[answer] = 1
	case d.early[answer] == 0:
		d.owed[answer]++
	case answer.id != idUpdate: // a position is repeated any number of times, and once will do
		d.early[answer]--
	}
}

func (d *debts) pay(answer debt) {
	if !answer.isAwaited {
		return
	}
	if d.owed[answer] == 0 || answer.id == idUpdate {
		d.early[answer]++
	}
	d.owed[answer]--
	if d.owed[answer] <= 0 {
		delete(d.owed, answer)
	}
	delete(d.misses, answer.id)
}

func (p *player) expect(i int, record *bundle.Record) {
	root := p.x.Describe(i, record).Root
	for _, c := range p.log.Receivers(i, record) {
		if l := p.lines[c]; l != nil {
			p.mapping.Observe(diff.Recorded, l.scope, record.Data, root)
			l.owe(p.debtOf(record.Data, root))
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

func (p *player) needFirst(l *line, id packet.ID) {
	if id == packet.IDPositionUpdate {
		l.owe(l.awaitsEcho)
		l.awaitsEcho = debt{}
	}
	if needed, has := prerequisites[id]; has && !l.answered(needed) {
		l.owed[debt{id: needed, isAwaited: true}] = 1
	}
}

// The answers that a client cannot go on without. A transfer may have to start a world first.
var essentials = map[packet.ID]time.Duration{
	packet.IDVersionConfirm: 10 * time.Second, packet.IDLoginResponse: 15 * time.Second, packet.IDCharacterList: 15 * time.Second,
	packet.IDLoadStaticZone: 30 * time.Second, packet.IDCreateCharacter: 30 * time.Second, idDoneLoading: 30 * time.Second,
	packet.IDTransferToWorld: 60 * time.Second, idPlayerReady: 10 * time.Second,
}

// patienceFor allows for the server's timers, which do not run faster with the replay.
func (p *player) patienceFor(l *line, id packet.ID) time.Duration {
	if l.noted[id] && essentials[id] == 0 {
		return p.patient(500 * time.Millisecond)
	}
	if id == idUpdate {
		return p.patient(2 * time.Second)
	}
	longest := 8 * time.Second
	if id == idConstruction {
		longest = 28 * time.Second // things respawn slowly
	}
	return p.patient(max(essentials[id], 2*time.Second+min(l.gained, longest)))
}

// gain notes how much time the replay has saved since the moment when it was furthest behind. No timer that the
// recording saw run out can have more than that left.
func (d *debts) gain(now int64) {
	ahead := time.Duration(now-d.beganAt)*time.Microsecond - time.Since(d.began)
	d.leastAhead = min(d.leastAhead, ahead)
	d.gained = ahead - d.leastAhead
}

func (p *player) patient(wait time.Duration) time.Duration {
	if p.Patience == 0 {
		return wait
	}
	return time.Duration(float64(wait) * p.Patience)
}

// catchUp waits for what is owed on every line, and writes off what does not come.
func (p *player) catchUp() error {
	start := time.Now()
	for _, l := range p.open {
		l.gain(p.now)
	}
	for {
		var longest time.Duration
		for _, l := range p.open {
			for d := range l.owed {
				if l.ended == nil {
					longest = max(longest, p.patienceFor(l, d.id))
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
	for _, l := range p.open {
		missed := map[packet.ID]bool{}
		for d := range l.owed {
			missed[d.id] = true
		}
		var names []string
		for _, id := range slices.Sorted(maps.Keys(missed)) {
			l.misses[id]++
			if !l.noted[id] {
				l.noted[id], names = true, append(names, id.Name())
			}
		}
		if names != nil {
			p.note("In %s, the replay waited in vain for %s.", describe(l.recorded), strings.Join(names, ", "))
		}
		clear(l.owed)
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
