package replay

import (
	"slices"
	"sort"
	"time"

	"brickshark/bundle"
	"brickshark/decode/lego/packet"
	"brickshark/decode/lego/replica"
	"brickshark/decode/wire"
	"brickshark/viewer/game/lego/conversation"
	"brickshark/viewer/index"
)

// The server's clock does not run faster with the replay. So wherever the recording shows that clock at work, in a
// fight or while a timer runs, the replay keeps the recorded pace.

const (
	// DefaultSpeed is the highest speed that keeps the recorded pace in timed stretches. A higher one hurries them too.
	DefaultSpeed = 4

	longestPause = 3 * time.Second        // outside timed stretches
	prompt       = 300 * time.Millisecond // what follows a request this soon is its answer, and no timer's
	leadIn       = 3 * time.Second        // for an enemy to notice a player, and come
	longestTimer = time.Minute
)

// stretch is a span of the recording's clock.
type stretch struct{ from, to int64 }

// timedStretches are in order, and do not overlap.
type timedStretches []stretch

// add takes a stretch that ends no earlier than the others.
func (all *timedStretches) add(s stretch) {
	for len(*all) > 0 && (*all)[len(*all)-1].to >= s.from {
		s.from = min(s.from, (*all)[len(*all)-1].from)
		*all = (*all)[:len(*all)-1]
	}
	*all = append(*all, s)
}

func (all timedStretches) holds(time int64) bool {
	n := sort.Search(len(all), func(n int) bool { return all[n].to >= time })
	return n < len(all) && all[n].from <= time
}

// duration is how long a span of the recording takes at a speed.
func (all timedStretches) duration(span stretch, speed float64) time.Duration {
	var timed int64
	first := sort.Search(len(all), func(n int) bool { return all[n].to > span.from })
	for _, s := range all[first:] {
		if s.from >= span.to {
			break
		}
		timed += min(s.to, span.to) - max(s.from, span.from)
	}
	const microsecond = float64(time.Microsecond)
	timedSpeed := min(speed, max(1, speed/DefaultSpeed))
	rest := min(float64(span.to-span.from-timed)*microsecond/speed, float64(longestPause))
	return time.Duration(min(float64(timed)*microsecond/timedSpeed, float64(24*time.Hour)) + rest)
}

// skillMessages are a client's casts and the server's echoes of anyone's.
var skillMessages = []packet.ID{
	packet.MessageID(wire.ToServer, 119), packet.MessageID(wire.ToServer, 1145),
	packet.MessageID(wire.ToClient, 118), packet.MessageID(wire.ToClient, 1144),
}

// findTimedStretches finds each answer that no request prompted, and goes back to what may have started its timer: the
// latest packet about the same object or, for what may be a respawn, the latest destruction of its LOT.
func findTimedStretches(x *index.Index) (all timedStretches, err error) {
	if x.HasInventedTimes() {
		return nil, nil
	}
	var lastRequest int64
	lastAbout, lots, lastDestroyed := map[int64]int64{}, map[int64]int32{}, map[int32]int64{}
	err = x.Scan(nil, func(i int, record *bundle.Record) error {
		id, now := packet.Identify(record.Data), record.Time
		if conversation.IsRequest(record) && id != packet.IDPositionUpdate {
			lastRequest = now
		} else if !conversation.IsAnswer(record) {
			return nil
		}
		object, isAboutOne := x.About(i)
		if !isAboutOne {
			return nil
		}
		cause, hasCause := lastAbout[object]
		layout, _ := x.Decode(i, record)
		switch p, _ := layout.(*replica.Packet); {
		case p == nil:
		case p.Op == replica.Update && (p.Opaque || p.Layout.Has(replica.ControllablePhysics)):
			return nil // a player's echo, or a walk that is random at any pace
		case p.Op == replica.Construction:
			lots[object] = p.Header.LOT
			cause, hasCause = lastDestroyed[p.Header.LOT]
		case p.Op == replica.Destruction && lots[object] == replica.PlayerLOT:
			return nil
		case p.Op == replica.Destruction:
			lastDestroyed[lots[object]] = now
		}
		lastAbout[object] = now
		if now-lastRequest <= prompt.Microseconds() && !slices.Contains(skillMessages, id) {
			return nil
		}
		s := stretch{now - leadIn.Microseconds(), now + prompt.Microseconds()}
		if hasCause && now-cause <= longestTimer.Microseconds() {
			s.from = min(s.from, cause)
		}
		all.add(s)
		return nil
	})
	return all, err
}

// due is when the replay reaches the current record.
func (p *player) due() time.Time {
	return p.lastSend.Add(p.timed.duration(stretch{p.lastTime, p.now}, p.Speed))
}

// keepPace waits out what is left of the recorded time since the last packet sent.
func (p *player) keepPace() error { return p.pause(time.Until(p.due())) }

// markSend ties the recording's clock to ours. Small delays are made up for, or a busy machine would stretch every walk.
func (p *player) markSend() {
	const smallDelay = 100 * time.Millisecond
	p.lastSend = p.due()
	if time.Since(p.lastSend) > smallDelay {
		p.lastSend = time.Now()
	}
	p.lastTime = p.now
}
