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
	"brickshark/viewer/game/lego/pairing"
)

// transcript decodes what the target says, and writes both directions down.
type transcript struct {
	writer   *bundle.Writer
	redactor scrub.Redactor
	stream   *stream.Stream
	start    time.Time
	seq      uint32
	err      error
}

// header is what a connection's records share. Those of a zone wait until the server has said which it is.
type header struct {
	bundle.Record
	unsettled bool
	waiting   []bundle.Record
}

func newTranscript(out io.Writer, registry replica.Registry) (*transcript, error) {
	t := &transcript{start: time.Now(), stream: stream.NewStream(registry, replica.Dialect{Stock: true, ExactBits: true})}
	var err error
	t.writer, err = bundle.NewWriter(out, bundle.Metadata{
		"format": 1, "origin": pairing.OriginReplay, "portable": false, "target": "everything", "startedAt": t.start.Unix(),
	})
	return t, err
}

// read hands a packet's body to follow if it reads, and returns its fields.
func (t *transcript) read(conn *connection, message transport.Message, follow func(*connection, wire.Layout)) *wire.Field {
	record := bundle.Record{Source: conn.header.Source, Direction: bundle.Sent, Peer: conn.header.Peer, Data: message.Data, Bits: uint32(message.Bits)}
	decoded := t.stream.Read(&record)
	if decoded.Packet != nil && !decoded.Stopped {
		follow(conn, decoded.Packet.Body)
	}
	return t.stream.Describe(&decoded, &record).Root
}

func (t *transcript) add(conn *connection, direction bundle.Direction, message transport.Message, at time.Time) {
	t.seq++
	record := bundle.Record{
		Time: t.start.UnixMicro() + at.Sub(t.start).Microseconds(), Seq: t.seq, Source: conn.header.Source, Direction: direction,
		Data: message.Data, Bits: uint32(message.Bits),
	}
	if !conn.madeUp {
		record.Mask = 1
	}
	if t.redactor.Redact(&record) {
		conn.header.waiting = append(conn.header.waiting, record)
	}
	if !conn.header.unsettled {
		t.settle(conn)
	}
}

func (t *transcript) settle(conn *connection) {
	h := &conn.header
	for _, r := range h.waiting {
		r.Peer, r.Account, r.Character, r.Zone, r.Instance, r.Clone = h.Peer, h.Account, h.Character, h.Zone, h.Instance, h.Clone
		t.err = cmp.Or(t.err, t.writer.Write(r))
	}
	h.unsettled, h.waiting = false, h.waiting[:0]
}

func (t *transcript) finish() error { return cmp.Or(t.err, t.writer.Flush()) }
