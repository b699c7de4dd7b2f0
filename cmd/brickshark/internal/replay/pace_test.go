package replay

import (
	"slices"
	"testing"
	"time"

	"brickshark/bundle"
	"brickshark/bundle/bundletest"
	"brickshark/cmd/brickshark/internal/fakeserver"
	"brickshark/decode/fixtures"
	"brickshark/decode/lego/packet"
	"brickshark/decode/lego/replica"
	"brickshark/viewer/index/indextest"
)

func TestOnlyWhereTheServersClockMattersIsThePaceKept(t *testing.T) {
	for _, c := range []struct {
		what, run string
		from, to  int // records
		speed     float64
		want      float64 // times the recorded pace
	}{
		{"a model's lift", "property", 204, 237, DefaultSpeed, 1},
		{"a model's lift, in a hurry", "property", 204, 237, 10 * DefaultSpeed, 10},
		{"a model's lift, slowly", "property", 204, 237, 0.5, 0.5},
		{"placing models", "property", 116, 161, DefaultSpeed, DefaultSpeed},
		{"a fight", "two-players", 3730, 4023, DefaultSpeed, 1},
		{"from a crate's smashing to its return", "two-players", 3130, 4003, DefaultSpeed, 1},
		{"a walk past a wandering enemy", "two-players", 2451, 2700, DefaultSpeed, DefaultSpeed},
	} {
		x := indextest.Run(c.run)
		span := stretch{x.Time(c.from), x.Time(c.to)}
		got := fixtures.Must(findTimedStretches(x)).duration(span, c.speed)
		if want := time.Duration(float64(span.to-span.from) * 1000 / c.want); (got - want).Abs() > time.Millisecond {
			t.Errorf("%s takes %v, not %v", c.what, got, want)
		}
	}
}

func TestOnlyAPauseWithoutTimersIsCutShort(t *testing.T) {
	const minute = 60e6
	if got := (timedStretches{{minute, 2 * minute}}).duration(stretch{0, 10 * minute}, DefaultSpeed); got != time.Minute+longestPause {
		t.Error(got)
	}
}

func TestAnAnswerThatWasSentTwiceIsAwaitedOnce(t *testing.T) {
	t.Parallel()
	once := bundletest.Run("first-login")
	at := slices.IndexFunc(once, func(r bundle.Record) bool { return packet.Identify(r.Data) == idDoneLoading })
	twice := indextest.Open(bundletest.File(nil, slices.Insert(slices.Clone(once), at, once[at])))
	r := play(twice, indextest.Run("first-login"), fakeserver.Options{}, nil)
	if len(r.Notes) != 0 || r.StoppedAt != "" || r.report.Missing != 1 {
		t.Errorf("%+v, %d missing", r.Outcome, r.report.Missing)
	}
}

func TestHowLongAnAnswerIsAwaited(t *testing.T) {
	sent := time.Now()
	soon := sent.Add(100 * time.Millisecond)
	for _, c := range []struct {
		what    string
		id      packet.ID
		arrived []packet.ID
		lag     time.Duration
		want    time.Duration
	}{
		{"a server that is silent", idDestruction, nil, 0, silentGrace},
		{"a view that has not been updated yet", idConstruction, []packet.ID{packet.IDCreateCharacter}, 0, grace},
		{"the same on a busy machine", idConstruction, []packet.ID{packet.IDCreateCharacter}, time.Second, grace + time.Second},
		{"an object that was not among those that came", idConstruction, []packet.ID{idDestruction}, 0, soon.Sub(sent) + briefGrace},
		{"the end of loading", idDoneLoading, []packet.ID{packet.IDCreateCharacter}, 0, essentials[idDoneLoading]},
		{"the end of loading, again", idDoneLoading, []packet.ID{idDoneLoading}, 0, soon.Sub(sent) + briefGrace},
	} {
		p, conn := &player{lastSend: sent, lastAction: sent, lag: c.lag}, &connection{counts: map[packet.ID]int{}, pendingAnswers: newPendingAnswers()}
		for _, id := range c.arrived {
			conn.counts[id]++
			p.received(conn, answerKind{id: id, isAwaited: true}, soon)
		}
		if got := p.deadline(conn, c.id, sent).Sub(sent); got != c.want {
			t.Errorf("%s: %v, not %v", c.what, got, c.want)
		}
	}
}

func TestABurstCountsAlthoughThePlayerHasWalkedOnSince(t *testing.T) {
	teleport := time.Now()
	p, conn := &player{lastAction: teleport, lastSend: teleport.Add(600 * time.Millisecond)}, &connection{pendingAnswers: newPendingAnswers()}
	p.received(conn, answerKind{id: idDestruction, isAwaited: true}, teleport.Add(200*time.Millisecond))
	due := teleport.Add(500 * time.Millisecond)
	if got := p.deadline(conn, idConstruction, due).Sub(due); got != briefGrace {
		t.Error(got)
	}
}

func TestOnlyAPlayersUpdateIsAnEcho(t *testing.T) {
	x := indextest.Run("two-players")
	for i, want := range map[int]bool{345: true, 3121: false} { // a player's, and an enemy's
		record := fixtures.Must(x.At(i))
		layout, _ := x.Decode(i, &record)
		frame := layout.(*replica.Packet).Controllable.Frame
		p := &player{Script: &Script{claims: map[motion]int{{frame.Position, frame.Velocity.Value}: 0}}}
		if got := p.kindOf(record.Data, x.Describe(i, &record).Root); got.isAwaited != want {
			t.Errorf("record %d: %+v", i, got)
		}
	}
}
