package erpl

import (
	"errors"
	"fmt"
	"io"
	"net/netip"

	"brickshark/bundle"
	"brickshark/bundle/minecraft/session"
	"brickshark/decode/minecraft/packet"
	"brickshark/decode/minecraft/stream"
	"brickshark/decode/wire"
)

// MaxPlayers bounds the players of a file.
const MaxPlayers = 10_000

// Import writes a file as a bundle, with a connection for each player. If the file stops making sense after its first
// packet, the rest is left out and the metadata says where. Before that, the error is a *Failure and nothing is written.
func Import(out io.Writer, file *io.SectionReader) error {
	// The metadata comes first in the bundle, so one pass only counts.
	counted := newReading(file, session.NewLabeller(func(bundle.Record) {}), func() error { return nil })
	summary := session.Summary{From: session.FromErpl}
	err := counted.readFile()
	if failure, is := errors.AsType[*Failure](err); is && counted.packets > 0 {
		summary.Stopped = failure.where()
	} else if err != nil {
		return err
	}
	summary.UnknownClasses = counted.unknown
	output, err := session.NewOutput(out, summary)
	if err != nil {
		return err
	}
	err = newReading(file, output.Labeller, output.Err).readFile()
	if _, isKnown := errors.AsType[*Failure](err); err != nil && !isKnown {
		return err
	}
	return output.Flush()
}

// reading is one pass over a file.
type reading struct {
	source
	labeller  *session.Labeller
	outputErr func() error
	players   map[packet.UUID]*session.Connection

	start            int64
	latest           frame // that with the highest tick so far
	payload          []byte
	packets, unknown int
}

func newReading(file *io.SectionReader, labeller *session.Labeller, outputErr func() error) *reading {
	return &reading{source: source{file: file}, labeller: labeller, outputErr: outputErr, players: map[packet.UUID]*session.Connection{}}
}

func named(format string, numbers ...int32) func() string {
	return func() string {
		values := make([]any, len(numbers))
		for i, number := range numbers {
			values[i] = number + 1
		}
		return fmt.Sprintf(format, values...)
	}
}

func (r *reading) readFile() error {
	var h header
	if err := r.read(&h, named("the header")); err != nil {
		return err
	}
	r.start, r.latest.time = h.start, h.start
	for i := range h.players {
		var player packet.ErplPlayer
		within := named("player %d", i)
		if err := r.read(&player, within); err != nil {
			return err
		}
		connection, err := r.open(player.UUID, within)
		if err != nil {
			return err
		}
		connection.Enter(player.EntityID, session.ZoneOf(int(player.Dimension())))
		if err := connection.Layout(&player, 1000*h.start); err != nil {
			return err
		}
	}
	var frames frameCount
	if err := r.read(&frames, named("the header")); err != nil {
		return err
	}
	for i := range int32(frames) {
		if err := r.readFrame(i); err != nil {
			return err
		}
	}
	if left := r.file.Size() - r.offset; left > 0 {
		return &Failure{r.offset, "the header", "frameCount", fmt.Sprintf("%d bytes follow the last frame that it counts", left)}
	}
	return nil
}

func (r *reading) open(player packet.UUID, within func() string) (*session.Connection, error) {
	if len(r.players) == MaxPlayers {
		return nil, &Failure{r.offset, within(), "uuid", fmt.Sprintf("there are more than %d players", MaxPlayers)}
	}
	if r.players[player] == nil {
		r.players[player] = r.labeller.Open(netip.AddrPort{}, netip.AddrPort{})
	}
	return r.players[player], nil
}

func (r *reading) readFrame(number int32) error {
	var f frame
	if err := r.read(&f, named("frame %d", number)); err != nil {
		return err
	}
	if f.time < r.start {
		f.time = min(r.start+f.tick*tick, lastTime)
	}
	if f.tick >= r.latest.tick { // the server's clock may have been set back
		f.time = max(f.time, r.latest.time)
		r.latest = f
	}
	for i := range f.packets {
		var e entry
		within := named("packet %d of frame %d", i, number)
		if err := r.read(&e, within); err != nil {
			return err
		}
		if err := r.add(&e, 1000*f.time, within); err != nil {
			return err
		}
	}
	return r.outputErr()
}

func (r *reading) add(e *entry, time int64, within func() string) (err error) {
	connection := r.players[e.player]
	if connection == nil {
		if connection, err = r.open(e.player, within); err != nil {
			return err
		}
		connection.Enter(0, session.Overworld)
		if err := connection.Layout(&packet.ErplUnlisted{UUID: e.player}, time); err != nil {
			return err
		}
	}
	r.packets++
	direction := wire.ToClient
	if e.direction.Value == toServer {
		direction = wire.ToServer
	}
	if id := idOf(direction, e.class.Value); id >= 0 {
		r.payload = append(append(r.payload[:0], byte(id)), e.body...)
		connection.Packet(stream.Packet{State: packet.Play, Direction: direction, Time: time, Data: r.payload})
		return nil
	}
	r.unknown++
	unknown := packet.ErplUnknown{Class: e.class, Data: e.body}
	if direction == wire.ToServer {
		return connection.Layout(&packet.ClientErplUnknown{ErplUnknown: unknown}, time)
	}
	return connection.Layout(&unknown, time)
}
