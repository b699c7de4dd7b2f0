package erpl

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io"

	"brickshark/bundle"
	"brickshark/decode/minecraft/packet"
	"brickshark/decode/wire"
)

// maxFrames is a day's ticks. Each takes a frame, with packets or without.
const maxFrames = 24 * 60 * 60 * 1000 / tick

// Export writes a bundle whose records are in order of time. The notes say what the file could not hold.
func Export(out io.Writer, file *io.SectionReader) (notes []string, err error) {
	e := &export{roster: roster{byAccount: map[uint32]*member{}, listed: map[packet.UUID]packet.PlayerInfoEntry{}}}
	if err := e.eachPacket(file, e.survey); err != nil {
		return nil, err
	}
	players, madeUp := e.players()
	switch {
	case len(players) == 0:
		return nil, errors.New("an .erpl file holds only play, and the capture has none")
	case len(players) > MaxPlayers:
		return nil, fmt.Errorf("the capture has more than %d players, the limit for an .erpl file", MaxPlayers)
	}
	notes = e.notes(madeUp)
	w := &writer{out: bufio.NewWriter(out)}
	w.write(&header{start: e.start, players: int32(len(players))})
	for _, player := range players {
		w.write(player)
	}
	w.write(new(frameCount(len(e.counts))))
	written, left := int64(0), int32(0) // frames, and packets of the last
	err = e.eachPacket(file, func(record *bundle.Record, data []byte) error {
		next, _ := e.entryOf(record, data)
		if next == nil {
			return nil
		}
		for ; left == 0; written++ {
			left = e.counts[written]
			w.write(&frame{tick: written, time: e.start + written*tick, packets: left})
		}
		left--
		w.write(next)
		return w.err
	})
	return notes, cmp.Or(err, w.err, w.out.Flush())
}

type export struct {
	roster
	decoder packet.Decoder
	started bool
	start   int64
	counts  []int32 // of packets, by tick

	gaps, notPlay, unwritable int
	instances                 [2]uint16 // the least and the greatest
}

// eachPacket joins the packets that are spread over several records. A gap has no data.
func (*export) eachPacket(file *io.SectionReader, visit func(record *bundle.Record, data []byte) error) error {
	reader, err := bundle.NewReader(file, file.Size())
	var joiner packet.Joiner
	for err == nil {
		var record bundle.Record
		if record, err = reader.Next(); err != nil {
			break
		}
		if data := joiner.Add(record.Data); data != nil || record.IsGap() {
			err = visit(&record, data)
		}
	}
	if errors.Is(err, io.EOF) {
		return nil
	}
	return err
}

func (e *export) survey(record *bundle.Record, data []byte) error {
	at := record.Time / 1000
	if !e.started {
		e.start, e.started, e.instances = max(at, 0), true, [2]uint16{record.Instance, record.Instance}
	}
	if record.IsGap() {
		e.gaps++
		return nil
	}
	p, status := e.decoder.Decode(data)
	e.add(record, p, status == wire.Exact)
	next, leftOut := e.entryOf(record, data)
	if next == nil {
		if leftOut != nil {
			*leftOut++
		}
		return nil
	}
	e.instances = [2]uint16{min(e.instances[0], record.Instance), max(e.instances[1], record.Instance)}
	number := max((at-e.start)/tick, int64(len(e.counts))-1, 0)
	if number >= maxFrames {
		return errors.New("an .erpl file has a frame for every tick, and more than a day of them is refused; choose a part with --from and --to")
	}
	e.counts = append(e.counts, make([]int32, int(number)+1-len(e.counts))...)
	e.counts[number]++
	return nil
}

// entryOf is nil for a record that is no packet of the file, and then gives the count that it adds to, if any.
func (e *export) entryOf(record *bundle.Record, data []byte) (_ *entry, leftOut *int) {
	if record.IsGap() {
		return nil, nil
	}
	kind, payload, err := packet.Load(data)
	next := &entry{direction: wire.NewText(toClient), player: e.byAccount[record.Account].UUID}
	if kind.Direction == wire.ToServer {
		next.direction = wire.NewText(toServer)
	}
	switch names := classes[kind.Direction]; {
	case kind.State == packet.File:
		decoded, _ := e.decoder.Decode(data)
		switch p := decoded.Body.(type) {
		case *packet.ErplUnknown:
			next.class, next.body = p.Class, p.Data
		case *packet.ClientErplUnknown:
			next.class, next.body = p.Class, p.Data
		default:
			return nil, nil
		}
	case kind.State != packet.Play:
		return nil, &e.notPlay
	case err != nil || kind.ID < 0 || int(kind.ID) >= len(names) || payload[0] != byte(kind.ID):
		return nil, &e.unwritable
	default:
		next.class, next.body = wire.NewText(names[kind.ID]), payload[1:]
	}
	return next, nil
}

func (e *export) notes(madeUp int) []string {
	notes := []string{
		"The .erpl layout is built from EchoReplay's description only, so EchoReplay itself may not read this file.",
		"The format cannot hold times finer than a tick of 50 ms, or the capture's notices. The header's inventories are empty unless they came from an .erpl file.",
	}
	add := func(count int, format string) {
		if count > 0 {
			notes = append(notes, fmt.Sprintf(format, count))
		}
	}
	add(e.notPlay, "It holds only play: %d packet(s) of handshakes, pings and logins are left out.")
	add(e.unwritable, "%d packet(s) have no class in the format, and are left out.")
	add(e.gaps, "It cannot mark a loss: %d gap(s) no longer show.")
	add(madeUp, "The capture lacks the UUID, name, first place or health of %d player(s), so the header has made-up values there.")
	if e.instances[0] != e.instances[1] {
		notes = append(notes, "It cannot tell servers apart, so the players of several now share one.")
	}
	return notes
}

// writer keeps its first failure.
type writer struct {
	out *bufio.Writer
	err error
}

func (w *writer) write(layout wire.Layout) {
	if w.err != nil {
		return
	}
	var data []byte
	if data, _, w.err = wire.Encode(layout); w.err == nil {
		_, w.err = w.out.Write(data)
	}
}
