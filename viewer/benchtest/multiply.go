package benchtest

import (
	"cmp"
	"io"
	"slices"

	"brickshark/bundle"
	"brickshark/decode/fixtures"
	"brickshark/decode/wire"
)

const (
	startTime       = 1_800_000_000_000_000 // in Unix microseconds
	betweenSessions = 1_500_000
	betweenLaps     = 100_000
	// A recording has fewer accounts, and fewer connections, than this.
	perSession = 8
)

// play is the recordings of one game, and what multiplying must know of that game.
type play struct {
	metadata   bundle.Metadata
	recordings [][]bundle.Record

	// newRecoder is for one session's records, in order.
	newRecoder func() recoder
	// lap gives the bounds of what a long session repeats: from where all have arrived to before anyone leaves.
	lap func(records []bundle.Record) (from, to int)
	// undo gives the records that put the world back as it was before a lap. It may be nil.
	undo func(before, lap []bundle.Record) []bundle.Record
}

// A recoder decodes a record, shows it to the editor, and gives it new Data. One that is not exact stays as it is.
type recoder func(record *bundle.Record, editor *wire.Editor)

// writeSessions starts a copy of one recording after another, so that many are under way at once.
func (p play) writeSessions(out io.Writer, count int) {
	var casts []*cast
	for _, recording := range p.recordings {
		casts = append(casts, p.castOf(recording, len(recording)))
	}
	all := make([]bundle.Record, 0, count)
	for n := 0; len(all) < count; n++ {
		which := n % len(casts)
		all = p.newSession(n, casts[which], p.recordings[which]).add(all, p.recordings[which])
	}
	p.write(out, all, count)
}

// writeLong gives each recording an equal share of the records, which it fills with laps.
func (p play) writeLong(out io.Writer, count int) {
	all := make([]bundle.Record, 0, count)
	for n, recording := range p.recordings {
		from, to := p.lap(recording)
		lap := slices.Clone(recording[from:to])
		if p.undo != nil {
			lap = append(lap, p.undo(recording[:from], lap)...)
		}
		s := p.newSession(n, p.castOf(recording, from), recording)
		all = s.add(all, recording[:from])
		for len(all) < count*(n+1)/len(p.recordings) {
			all = s.add(all, lap)
			s.lap++
			s.delay += lap[len(lap)-1].Time - lap[0].Time + betweenLaps
		}
	}
	p.write(out, all, count)
}

// write puts the records in time order, and ends the capture after count of them.
func (p play) write(out io.Writer, records []bundle.Record, count int) {
	for i := range records {
		records[i].Seq = uint32(i)
	}
	slices.SortFunc(records, func(a, b bundle.Record) int {
		return cmp.Or(cmp.Compare(a.Time, b.Time), cmp.Compare(a.Source, b.Source), cmp.Compare(a.Seq, b.Seq))
	})
	writer := fixtures.Must(bundle.NewWriter(out, p.metadata))
	for i, record := range records[:count] {
		record.Seq = uint32(i + 1)
		fixtures.Must(0, writer.Write(record))
	}
	fixtures.Must(0, writer.Flush())
}

// session is one copy of a recording.
type session struct {
	standIns
	delay  int64
	recode recoder
	peers  []bundle.Peer // the recording's
}

func (p play) newSession(n int, cast *cast, recording []bundle.Record) *session {
	return &session{
		standIns: standIns{cast: cast, session: n},
		delay:    startTime + int64(n)*betweenSessions - recording[0].Time,
		recode:   p.newRecoder(),
	}
}

func (s *session) add(all, records []bundle.Record) []bundle.Record {
	editor := s.editor()
	for _, record := range records {
		s.recode(&record, editor)
		record.Time += s.delay
		record.Peer = s.peer(record.Peer)
		record.Character = int64(s.id(uint64(record.Character)))
		if record.Account != 0 {
			record.Account += uint32(s.session * perSession)
		}
		if record.Instance != 0 {
			record.Instance = uint16(s.session + 1)
		}
		all = append(all, record)
	}
	return all
}

func (s *session) peer(original bundle.Peer) bundle.Peer {
	if !slices.Contains(s.peers, original) {
		s.peers = append(s.peers, original)
	}
	address := [4]byte{10, byte(s.session >> 16), byte(s.session >> 8), byte(s.session)}
	return bundle.NewPeer(address, uint16(50000+slices.Index(s.peers, original)))
}
