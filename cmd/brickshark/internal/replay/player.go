package replay

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net/netip"
	"slices"
	"time"

	"brickshark/bundle"
	"brickshark/cmd/brickshark/internal/transport"
	"brickshark/decode/lego/packet"
	"brickshark/viewer/game/lego/conversation"
	"brickshark/viewer/game/lego/pairing"
	"brickshark/viewer/game/lego/reading"
)

// Target is the server to play against. No other host than Auth's is ever dialled.
type Target struct {
	Auth       netip.AddrPort
	Transport  transport.Config
	Accounts   []Account       // one for each client
	Characters map[int64]int64 // recorded IDs to those that were set up
}

// Account is a login of the target.
type Account struct{ Name, Password string }

// Options say how to play.
type Options struct {
	Speed    float64            // of the recorded pace
	Patience float64            // scales every wait for an answer; 0 means 1
	Progress func(done float64) // may be nil
}

// Outcome is how far a replay got. Its JSON is that of DarkflameServer's capture tool.
type Outcome struct {
	LoggedIn    bool     `json:"loggedIn"`
	Connections int      `json:"connections"`
	Reached     int      `json:"connectionsReached"`
	Sent        int      `json:"sent"`
	Received    int      `json:"received"`
	StoppedAt   string   `json:"stoppedAt"`
	Notes       []string `json:"notes"`
}

// linger is how long a connection stays open after its last recorded answer, for answers that it did not have.
const linger = 300 * time.Millisecond

// player walks the timeline once, with all clients in step, so that what one does to another happens in order.
// Only its own goroutine touches it; each connection has another that hands in what arrives.
type player struct {
	*Script
	Options
	ctx        context.Context
	target     Target
	outcome    Outcome
	transcript *transcript
	mapping    pairing.Mapping

	clients    []*client
	byRecorded map[*conversation.Connection]*connection
	open       []*connection
	dialled    int // connections so far
	arrivals   chan arrival

	timed      timedStretches
	now        int64 // on the recording's clock
	lastSend   time.Time
	lastTime   int64         // the recorded time of that
	lastAction time.Time     // when a packet was last sent that is no position
	lag        time.Duration // how late the target has lately been with its answers
}

// Play replays a script, and writes what was sent and received to seen as a bundle without secrets. Whatever stops a
// replay early is in the Outcome; the error is for seen alone.
func Play(ctx context.Context, script *Script, target Target, options Options, seen io.Writer) (Outcome, error) {
	p, err := newPlayer(ctx, script, target, options, seen)
	if err != nil {
		return Outcome{}, err
	}
	// Not with the script: a sandbox supplies the game's database only after that was read.
	if p.timed, err = findTimedStretches(script.x); err == nil {
		err = script.x.Scan(nil, p.step)
	}
	if err == nil {
		err = p.pause(max(time.Until(p.due()), p.patient(linger)))
	}
	if err != nil {
		p.outcome.StoppedAt = err.Error()
	}
	for _, conn := range slices.Clone(p.open) {
		p.hangUp(conn)
	}
	return p.outcome, p.transcript.finish()
}

// TryLogin logs in once. A server that has only just started answers before it can take logins.
func TryLogin(ctx context.Context, script *Script, target Target) error {
	p, err := newPlayer(ctx, script, target, Options{Patience: 0.2}, io.Discard)
	if err != nil {
		return err
	}
	return p.logIn(p.clients[0])
}

func newPlayer(ctx context.Context, script *Script, target Target, options Options, seen io.Writer) (*player, error) {
	t, err := newTranscript(seen, reading.Of(script.x).Tables().Components)
	p := &player{
		Script: script, Options: options, ctx: ctx, target: target, transcript: t, byRecorded: map[*conversation.Connection]*connection{},
		outcome: Outcome{Connections: script.Connections(), Notes: []string{}}, arrivals: make(chan arrival, 256),
	}
	for number, account := range target.Accounts {
		p.clients = append(p.clients, &client{Account: account, number: number})
	}
	for recorded, made := range target.Characters {
		p.mapping.Fix(recorded, made)
	}
	return p, err
}

func (p *player) note(format string, values ...any) {
	const mostNotes = 200
	if note := fmt.Sprintf(format, values...); len(p.outcome.Notes) < mostNotes && !slices.Contains(p.outcome.Notes, note) {
		p.outcome.Notes = append(p.outcome.Notes, note)
	}
}

func (p *player) step(i int, record *bundle.Record) error {
	p.now = record.Time
	if p.Progress != nil {
		p.Progress(float64(i) / float64(p.x.Len()))
	}
	c := p.log.Of(i)
	if c != nil && !c.Speaks {
		return nil
	}
	if c != nil && p.byRecorded[c] == nil {
		if err := p.begin(c); err != nil {
			return fmt.Errorf("%s, record %d: %w", describe(c), i, err)
		}
	}
	var err error
	switch {
	case conversation.IsAnswer(record):
		p.expect(i, record)
	case c != nil && conversation.IsRequest(record):
		err = p.request(p.byRecorded[c], i, record)
	}
	if err == nil && c != nil && i == c.Last {
		err = p.end(p.byRecorded[c], record)
	}
	if err != nil {
		return fmt.Errorf("%s, record %d: %w", describe(c), i, err)
	}
	return nil
}

func describe(c *conversation.Connection) string {
	place := fmt.Sprint("zone ", c.World.Zone)
	if c.Auth {
		place = "auth"
	} else if c.World.Zone == 0 && c.Selection {
		place = "character selection"
	}
	return fmt.Sprintf("connection %d (%s)", c.Number+1, place)
}

func (p *player) request(conn *connection, i int, record *bundle.Record) error {
	id := packet.Identify(record.Data)
	if record.Flags&bundle.Cut != 0 {
		p.note("%s is cut in the recording, and was not sent.", id.Name())
		return nil
	}
	if err := cmp.Or(p.keepPace(), p.waitBefore(conn, id)); err != nil {
		return err
	}
	if conn.ended != nil {
		if p.contents[conn.recorded.Number].has[packet.IDDisconnectNotify] {
			return nil // the recorded server hung up too, and this packet crossed that
		}
		return conn.ended
	}
	message, err := p.rewrite(conn, i, record)
	if err != nil || message.Data == nil {
		return err
	}
	p.markSend()
	if id != packet.IDPositionUpdate {
		p.lastAction = p.lastSend
	}
	return p.send(conn, message)
}

func (p *player) end(conn *connection, last *bundle.Record) error {
	if err := p.catchUp(everyAnswer); err != nil {
		return err
	}
	c, contents := conn.recorded, &p.contents[conn.recorded.Number]
	// Unless something shows that the client left, the capture ended first.
	if c.Last > p.lastDestruction && conversation.IsGames(last.Data) && !c.Auth && !contents.has[packet.IDTransferToWorld] &&
		!slices.ContainsFunc(p.log.Connections[c.Number+1:], func(later *conversation.Connection) bool { return later.Client == c.Client }) {
		return nil
	}
	var err error
	if !c.Auth && !conn.answered(packet.IDTransferToWorld) {
		err = p.pause(max(time.Until(p.due()), p.patient(linger)))
	}
	p.hangUp(conn)
	return err
}

var errHungUp = errors.New("the server closed the connection")
