package pairing

import (
	"hash/maphash"

	"brickshark/bundle"
	"brickshark/decode/lego/replica"
	"brickshark/decode/wire"
	"brickshark/viewer/diff"
)

// survey is what a first look at an answer's values shows.
type survey struct {
	mayTeach bool // it may have an ID of something other than a constructed object, which pairs by its construction
	isPlain  bool // it has nothing that could need translating
	hadModel bool // it had a brick model, which the look took out
}

type surveyor struct {
	survey
	mapping    *Mapping
	side       diff.Side
	connection int
	editor     wire.Editor
	rewriter   wire.Rewriter
}

func newSurveyor(mapping *Mapping) *surveyor {
	s := &surveyor{mapping: mapping}
	s.editor = wire.Editor{
		Integer: func(kind wire.Kind, value *uint64) {
			if kind.IsID() {
				s.noteID(int64(*value))
			}
		},
		Text:  func(kind wire.Kind, text *wire.Text) { s.noteRun(mayHoldIDs(kind), len(text.Value)) },
		Bytes: s.noteBytes,
	}
	return s
}

func (s *surveyor) noteID(id int64) {
	if id > 0 {
		s.isPlain, s.mayTeach = false, s.mayTeach || !s.mapping.isConstructed(s.side, s.connection, id)
	}
}

func (s *surveyor) noteBytes(kind wire.Kind, data *[]byte) {
	s.noteRun(kind.IsID(), len(*data))
	if kind == wire.Document {
		*data, s.hadModel = nil, true
	}
}

func (s *surveyor) noteRun(mayTeach bool, length int) {
	s.isPlain, s.mayTeach = s.isPlain && length == 0, s.mayTeach || mayTeach
}

func (s *surveyor) of(side diff.Side, connection int, layout wire.Layout) survey {
	s.survey, s.side, s.connection = survey{isPlain: true}, side, connection
	s.rewriter.Edit(layout, &s.editor)
	return s.survey
}

func mayHoldIDs(kind wire.Kind) bool { return kind.IsID() || kind == wire.Document }

// glance surveys an answer that reads exactly, and takes its brick models out of the layout: they are slow to describe
// and have no IDs. A plain update or destruction gets its fingerprint now, so that it need not be decoded again.
func (c *comparison) glance(side diff.Side, connection, i int, record *bundle.Record, layout wire.Layout) survey {
	r := &c.runs[side]
	found := c.surveyor.of(side, connection, layout)
	object, hasObject := r.objectOf(i, record)
	if p, isReplica := layout.(*replica.Packet); isReplica && hasObject && found.isPlain {
		const afterNetworkID = 3
		r.plain[i] = fingerprintWith(r.fingerprintOfObject(i, p), maphash.Bytes(seed, record.Data[afterNetworkID:]))
	}
	found.mayTeach = found.mayTeach || object > 0 && !c.mapping.isConstructed(side, connection, object)
	return found
}
