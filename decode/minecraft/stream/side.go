package stream

import (
	"sort"

	"brickshark/decode/wire"
)

// side is what one end has sent, as far as it is not yet read.
type side struct {
	direction wire.Direction
	framing   framing
	changing  bool // the client goes on in the other framing until it hears of the change

	buffer   []byte
	start    int   // of what is held in buffer
	position int64 // of that in the stream, without lost bytes
	pieces   []piece

	skip     int     // bytes to come that are the rest of a broken frame
	search   *search // nil while it is known where frames start
	inGap    bool    // nothing was read since the last gap
	unproven bool    // the connection was joined, and nothing of this side has been read
	stopped  bool
}

// piece is what one call of Add gave.
type piece struct{ start, end, time int64 }

func (s *side) held() []byte { return s.buffer[s.start:] }

func (s *side) hold(data []byte, time int64) {
	const keptCapacity = 64 << 10
	switch rest := s.held(); {
	case len(rest) == 0 && cap(s.buffer) > keptCapacity:
		s.buffer, s.start = nil, 0
	case s.start >= len(rest):
		s.buffer, s.start = s.buffer[:copy(s.buffer, rest)], 0
	}
	start := s.position + int64(len(s.held()))
	s.buffer = append(s.buffer, data...)
	s.pieces = append(s.pieces, piece{start, start + int64(len(data)), time})
}

func (s *side) drop(bytes int) {
	s.start += bytes
	s.position += int64(bytes)
	for len(s.pieces) > 0 && s.pieces[0].end <= s.position {
		s.pieces = s.pieces[1:]
	}
}

// pieceAt is the piece that has a held byte.
func (s *side) pieceAt(index int) piece {
	position := s.position + int64(index)
	return s.pieces[sort.Search(len(s.pieces), func(i int) bool { return s.pieces[i].end > position })]
}

// timeAt is when that many of the held bytes had come.
func (s *side) timeAt(bytes int) int64 { return s.pieceAt(bytes - 1).time }

func (s *side) startsPiece(index int) bool { return s.pieceAt(index).start == s.position+int64(index) }

// restOfFrame counts the bytes that the held frame lacks, or is 0 if its length is not known.
func (s *side) restOfFrame() int {
	length, prefix, verdict := readLength(s.held())
	if verdict != accepted {
		return 0
	}
	return prefix + length - len(s.held())
}

func (s *side) startSearch() {
	s.search, s.skip = &search{next: s.position, atSegments: s.unproven}, 0
}

func (s *side) stop() { *s = side{direction: s.direction, stopped: true} }
