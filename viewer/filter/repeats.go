package filter

import "brickshark/bundle"

// repeats has what the field terms said of the last packet. A server sends the same one to each player in turn.
type repeats struct {
	record   int
	indexed  int // what is known of objects changes as more is indexed
	edition  any
	packet   bundle.Record // with a copy of the data
	verdicts []verdict     // by term; open until it is asked
}

// verdictsFor gives those of record i, which the matcher has read.
func (r *repeats) verdictsFor(m *Matcher, i int) []verdict {
	if r.edition == m.edition && r.indexed == m.x.Len() && (r.record == i || m.x.Repeats(i, m.record, r.record, &r.packet)) {
		return r.verdicts
	}
	r.record, r.indexed, r.edition = i, m.x.Len(), m.edition
	data := append(r.packet.Data[:0], m.record.Data...)
	r.packet = *m.record
	r.packet.Data = data
	r.verdicts = resized(r.verdicts, len(m.filter.terms))
	fill(r.verdicts, open)
	return r.verdicts
}
