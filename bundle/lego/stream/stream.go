package stream

import (
	"errors"

	"brickshark/bundle"
	"brickshark/decode/lego/packet"
	"brickshark/decode/lego/replica"
	"brickshark/decode/wire"
)

// Stream decodes a capture's records one after another, without an index. Give it them in timeline order.
type Stream struct {
	// Hindsight is a Stream that has read the same records to their end, or nil. It knows more of each object's
	// components than its construction alone shows.
	Hindsight *Stream

	connections bundle.Connections
	decoder     packet.Decoder
	tracker     *replica.Tracker
}

// NewStream starts with no connections and no objects. registry may be nil.
func NewStream(registry replica.Registry, dialect replica.Dialect) *Stream {
	return &Stream{tracker: replica.NewTracker(registry, dialect)}
}

// Decoded is one record's packet. It is valid until the next is read. For a gap, and for a replica packet whose
// header does not read, both Packet and Replica are nil.
type Decoded struct {
	Connection int
	Packet     *packet.Packet
	Replica    *replica.Packet
	Object     int32 // the tracker's number, for a replica packet
	Status     wire.Status
	Stopped    bool // Packet's body did not read to its last field
}

// Layout is the packet to edit or encode, or nil if its fields cannot be trusted.
func (d *Decoded) Layout() wire.Layout {
	switch {
	case d.Replica != nil:
		return d.Replica
	case d.Packet != nil && !d.Stopped:
		return d.Packet
	}
	return nil
}

// Rest is the bits after the last field. It needs a Layout.
func (d *Decoded) Rest() *wire.Rest {
	if d.Replica != nil {
		return &d.Replica.Rest
	}
	return &d.Packet.Rest
}

// Read decodes the next record.
func (s *Stream) Read(record *bundle.Record) Decoded {
	d := Decoded{Connection: s.connections.Of(record), Object: replica.NoObject}
	switch {
	case record.IsGap():
	case Tracked(record):
		d.Object = s.tracker.Read(Of(record, d.Connection), record.Data, record.DataBits()).Object
		d.Replica, d.Status = s.Tracker().Decode(d.Object, record.Data, record.DataBits())
	default:
		d.Packet, d.Status = s.decoder.Decode(record.Data, Direction(record))
		d.Stopped = s.decoder.Failure() != nil
	}
	return d
}

// Describe builds the field tree of the record just read, which must not be a gap. It ends the Decoded's life.
func (s *Stream) Describe(d *Decoded, record *bundle.Record) wire.Description {
	if Tracked(record) {
		return s.Tracker().Describe(d.Object, record.Data, record.DataBits())
	}
	return s.decoder.Describe(record.Data, Direction(record))
}

// Tracker is the best-informed table of objects.
func (s *Stream) Tracker() *replica.Tracker {
	if s.Hindsight != nil {
		return s.Hindsight.tracker
	}
	return s.tracker
}

var errDecided = errors.New("the dialect is decided")

// FindDialect reads as many records as it takes to tell how their server writes replica packets.
func FindDialect(records func(visit func(*bundle.Record) error) error, registry replica.Registry) (replica.Dialect, error) {
	s := NewStream(registry, replica.Dialect{})
	err := records(func(record *bundle.Record) error {
		if connection := s.connections.Of(record); Tracked(record) {
			s.tracker.Read(Of(record, connection), record.Data, record.DataBits())
		}
		if _, final := s.tracker.Verdict(); final {
			return errDecided
		}
		return nil
	})
	if errors.Is(err, errDecided) {
		err = nil
	}
	dialect, _ := s.tracker.Verdict()
	return dialect, err
}
