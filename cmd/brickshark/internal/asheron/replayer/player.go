package replayer

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"net/netip"
	"slices"
	"sync"
	"time"

	"brickshark/bundle"
	"brickshark/cmd/brickshark/internal/asheron/client"
	"brickshark/cmd/brickshark/internal/asheron/link"
	"brickshark/cmd/brickshark/internal/replay"
	"brickshark/decode/asheron/message"
	"brickshark/viewer/diff"
	"brickshark/viewer/game/asheron/pairing"
)

// DefaultPort is ACE's login port.
const DefaultPort = 9000

// Waits, before Options.Patience scales them.
const (
	answerWait = 2 * time.Second  // for the next of the answers that came before a step
	loginWait  = 20 * time.Second // for a login, the world, or a log-off
	lastWait   = 250 * time.Millisecond
)

// ACE keeps an account for two seconds after its session, and refuses a login meanwhile, which starts that time anew.
const (
	loginTries = 3
	loginPause = 3 * time.Second
)

// Target is the server to play against. No other host is ever dialled.
type Target struct {
	Server   netip.AddrPort
	Accounts []replay.Account // one for each player
}

type player struct {
	script  *Script
	target  Target
	options replay.Options
	seen    *transcript
	outcome replay.Outcome

	sessions map[*recordedSession]*liveSession
	names    map[string]string // the recorded characters', and those that play them
	leftOut  map[string]int
	decoder  message.Decoder

	learned  int // records of the script
	forgiven int // answers that were waited for in vain
	misses   int // waits in a row that were
}

type liveSession struct {
	*client.Client
	player    int
	loggedOff chan error // nil unless it is logging off
}

// Play replays a script, and writes what was sent and received to seen as a bundle without passwords. Whatever stops a
// replay early is in the Outcome; the error is for seen alone.
func Play(ctx context.Context, script *Script, target Target, options replay.Options, seen io.Writer) (replay.Outcome, error) {
	options.Patience = cmp.Or(options.Patience, 1)
	p := &player{
		script: script, target: target, options: options, outcome: replay.Outcome{Connections: script.sessions, Notes: []string{}},
		sessions: map[*recordedSession]*liveSession{}, names: map[string]string{}, leftOut: maps.Clone(script.leftOut),
	}
	var err error
	if p.seen, err = newTranscript(seen); err != nil {
		return p.outcome, err
	}
	if err := p.play(ctx); errors.Is(err, context.Canceled) {
		p.outcome.StoppedAt = "it was interrupted"
	} else if err != nil {
		p.outcome.StoppedAt = err.Error()
	}
	// The recording has no answers to a log-off that it lacks.
	err = p.seen.finish()
	p.leave(context.WithoutCancel(ctx))
	p.outcome.Sent, p.outcome.Received = p.seen.sent, p.seen.received
	for _, why := range slices.Sorted(maps.Keys(p.leftOut)) {
		p.notef("%d message(s) were not sent, as they %s.", p.leftOut[why], why)
	}
	if script.lost > 0 {
		p.notef("%d message(s) of the clients are missing from the recording, and so were not sent.", script.lost)
	}
	return p.outcome, err
}

func (p *player) notef(format string, values ...any) {
	if note := fmt.Sprintf(format, values...); !slices.Contains(p.outcome.Notes, note) {
		p.outcome.Notes = append(p.outcome.Notes, note)
	}
}

func (p *player) patient(wait time.Duration) time.Duration {
	return time.Duration(float64(wait) * p.options.Patience)
}

// play takes one step at a time, so that the players act in the recorded order.
func (p *player) play(ctx context.Context) error {
	x := p.script.x
	latest, due := p.script.steps[0].at, time.Now()
	await := func(at, answers int) error {
		due = due.Add(time.Duration(float64(x.Time(at)-x.Time(latest)) * float64(time.Microsecond) / p.options.Speed))
		latest = at
		if err := cmp.Or(sleep(ctx, time.Until(due)), p.awaitAnswers(ctx, answers)); err != nil {
			return err
		}
		// Hurrying after a wait would make a character move faster than it did.
		if late := time.Since(due); late > lastWait {
			due = due.Add(late)
		}
		return nil
	}
	for n, s := range p.script.steps {
		var err error
		if s.deed != awaitLogOff { // which is the server's to time
			err = await(s.at, s.answers)
		}
		if err == nil {
			err = p.take(ctx, &s)
		}
		if err != nil {
			return fmt.Errorf("at record %d: %w", s.at, err)
		}
		if p.options.Progress != nil {
			p.options.Progress(float64(n+1) / float64(len(p.script.steps)))
		}
	}
	if err := await(x.Len()-1, p.script.total); err != nil {
		return err
	}
	return sleep(ctx, p.patient(lastWait))
}

func sleep(ctx context.Context, wait time.Duration) error {
	select {
	case <-ctx.Done():
	case <-time.After(wait):
	}
	return ctx.Err()
}

// awaitAnswers waits until the target has said as much as the recorded server had. A target that keeps saying less is
// given less time.
func (p *player) awaitAnswers(ctx context.Context, answers int) error {
	wait := p.patient(answerWait) >> min(p.misses, 5)
	timeout := time.NewTimer(wait)
	defer timeout.Stop()
	for least, waited := answers+1, false; ; waited = true {
		var lacking int
		p.seen.locked(func() { lacking = answers - p.forgiven - p.seen.awaited })
		if lacking <= 0 {
			if waited {
				p.misses = 0
			}
			return nil
		}
		if lacking < least {
			least = lacking
			timeout.Reset(wait)
		}
		select {
		case <-p.seen.news:
		case <-timeout.C:
			p.forgiven, p.misses = p.forgiven+lacking, p.misses+1
			return nil
		case <-ctx.Done():
			return ctx.Err()
		}
	}
}

func (p *player) take(ctx context.Context, s *step) error {
	if err := p.learnUpTo(s.at); err != nil {
		return err
	}
	live := p.sessions[s.session]
	switch {
	case s.deed == logIn:
		return p.logIn(ctx, s.session)
	case live == nil: // it has disconnected
	case s.deed == enter:
		return p.enter(ctx, live, s)
	case s.deed == send:
		return p.send(ctx, live, s.record)
	case s.deed == askToLogOff:
		live.askToLogOff(ctx)
	case s.deed == awaitLogOff:
		return live.logOff(ctx)
	case s.deed == disconnect:
		delete(p.sessions, s.session)
		live.Close()
	}
	return nil
}

// learnUpTo keeps the recording's objects in step, so that none is paired before its time.
func (p *player) learnUpTo(record int) error {
	from := p.learned
	p.learned = max(from, record)
	return p.script.x.Each(from, p.learned, func(_ int, record *bundle.Record) error {
		if pairing.IsAnswer(record) {
			p.seen.locked(func() { p.seen.learn(diff.Recorded, record.Data) })
		}
		return nil
	})
}

func (p *player) logIn(ctx context.Context, session *recordedSession) error {
	for earlier, live := range p.sessions {
		if live.player == session.player { // it had fallen silent
			delete(p.sessions, earlier)
			live.Close()
		}
	}
	options := client.Options{Patience: p.patient(loginWait)}
	account := p.target.Accounts[session.player]
	options.Link.Account, options.Link.Password, options.Link.Timing.Login = account.Name, account.Password, options.Patience
	for try := 1; ; try++ {
		records := &attempt{transcript: p.seen}
		options.Record = records.add
		dialled, err := client.Dial(ctx, p.target.Server, options)
		if err == nil {
			records.keep()
			p.sessions[session] = &liveSession{Client: dialled, player: session.player}
			p.outcome.LoggedIn = true
			p.outcome.Reached++
			return nil
		}
		var refusal *link.Refusal
		if !errors.As(err, &refusal) || refusal.Reason != link.ReasonAccountInUse || try == loginTries {
			return fmt.Errorf("logging in as %q: %w", account.Name, err)
		}
		if err := sleep(ctx, loginPause); err != nil {
			return err
		}
	}
}

// enter takes the character of the recorded name, or else the one in the recorded place of the list, or else the first.
func (p *player) enter(ctx context.Context, live *liveSession, s *step) error {
	name := p.script.x.CharacterName(int64(s.character))
	character, err := live.Pick(name)
	if err != nil || name == "" {
		if character, err = live.Pick(""); err != nil {
			return err
		}
		if all := live.Characters(); s.slot >= 0 && s.slot < len(all) {
			character = all[s.slot]
		}
		p.notef("The account has no character named %q, so %q played its part.", name, character.Name)
		p.names[plainName(name)] = character.Name
	}
	p.seen.locked(func() { p.seen.objects.Pair(s.character, character.ID) })
	return live.Enter(ctx, character)
}

// askToLogOff does not wait, since the other players go on meanwhile.
func (s *liveSession) askToLogOff(ctx context.Context) {
	if s.loggedOff == nil {
		done := make(chan error, 1)
		s.loggedOff = done
		go func() { done <- s.LogOff(context.WithoutCancel(ctx)) }()
	}
}

func (s *liveSession) logOff(ctx context.Context) error {
	s.askToLogOff(ctx)
	err := <-s.loggedOff
	s.loggedOff = nil
	return err
}

// leave logs off whoever is still in the world.
func (p *player) leave(ctx context.Context) {
	var leaving sync.WaitGroup
	for _, live := range p.sessions {
		leaving.Go(func() {
			_ = live.logOff(ctx) // the server logs off a client that has gone
			live.Close()
		})
	}
	leaving.Wait()
}
