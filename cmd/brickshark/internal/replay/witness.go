package replay

import (
	"cmp"
	"io"
	"time"

	"brickshark/bundle"
	"brickshark/bundle/lego/scrub"
	"brickshark/bundle/lego/stream"
	"brickshark/cmd/brickshark/internal/transport"
	"brickshark/decode/lego/replica"
	"brickshark/decode/wire"
	"brickshark/viewer/diff"
)

// witness decodes what the target says, and writes both directions down.
type witness struct {
	writer   *bundle.Writer
	redactor scrub.Redactor
	stream   *stream.Stream
	start    time.Time
	seq      uint32
	err      error
}

// header is a line's records' own. Those of a zone wait until the server has said which it is.
type header struct {
	bundle.Record
	unsettled bool
	waiting   []bundle.Record
}

func newWitness(out io.Writer, registry replica.Registry) (*witness, error) {
	w := &witness{start: time.Now(), stream: stream.NewStream(registry, replica.Dialect{Stock: true, ExactBits: true})}
	var err error
	w.writer, err = bundle.NewWriter(out, bundle.Metadata{
		"format": 1, "origin": diff.OriginReplay, "portable": false, "target": "everything", "startedAt": w.start.Unix(),
	})
	return w, err
}

// read hands a packet's body to follow if it reads, and returns its fields.
func (w *witness) read(l *line, message transport.Message, follow func(*line, wire.Layout)) *wire.Field {
	record := bundle.Record{Source: l.header.Source, Direction: bundle.Sent, Peer: l.header.Peer, Data: message.Data, Bits: uint32(message.Bits)}
	decoded := w.stream.Read(&record)
	if decoded.Packet != nil && !decoded.Stopped {
		follow(l, decoded.Packet.Body)
	}
	return w.stream.Describe(&decoded, &record).Root
}

func (w *witness) add(l *line, direction bundle.Direction, message transport.Message, at time.Time) {
	w.seq++
	record := bundle.Record{
		Time: w.start.UnixMicro() + at.Sub(w.start).Microseconds(), Seq: w.seq, Source: l.header.Source, Direction: direction,
		Data: message.Data, Bits: uint32(message.Bits),
	}
	if !l.madeUp {
		record.Mask = 1
	}
	if w.redactor.Redact(&record) {
		l.header.waiting = append(l.header.waiting, record)
	}
	if !l.header.unsettled {
		w.settle(l)
	}
}

func (w *witness) settle(l *line) {
	h := &l.header
	for _, r := range h.waiting {
		r.Peer, r.Account, r.Character, r.Zone, r.Instance, r.Clone = h.Peer, h.Account, h.Character, h.Zone, h.Instance, h.Clone
		w.err = cmp.Or(w.err, w.writer.Write(r))
	}
	h.unsettled, h.waiting = false, h.waiting[:0]
}

func (w *witness) finish() error { return cmp.Or(w.err, w.writer.Flush()) }
