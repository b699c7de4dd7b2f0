package stream

import "encoding/binary"

// After a loss nothing marks where a frame starts. A place counts only if chainLength frames in a row read exactly as
// packets of play from there.
const (
	chainLength   = 4
	maxCandidates = 1024

	// Bytes that are made to look like frames everywhere must not take quadratic time.
	firstCredit   = 16 << 20
	creditPerByte = 256
	costOfTrying  = 256
)

// search looks for the next frame.
type search struct {
	next       int64 // the first position that has not been tried
	candidates []candidate
	// atSegments has only the starts of segments tried. That passes quickly over connections that are not the game's.
	atSegments bool
}

// candidate is a place that needs more bytes.
type candidate struct {
	position int64
	framing  framing
	needs    int64 // the position up to which it needs bytes
}

// resume ends a side's search if it can. atEnd says that no bytes will follow on from those held.
func (c *Connection) resume(s *side, atEnd bool) (found bool) {
	framings := []framing{s.framing}
	if s.framing == unknownFraming || s.changing {
		framings = []framing{compressed, plain}
	}
	end := s.position + int64(len(s.held()))
	earlier := s.search.candidates
	open := earlier[:0]
	try := func(place candidate) bool {
		verdict := undecided
		if place.needs <= end || atEnd {
			verdict = c.judge(s, &place, atEnd)
		}
		if verdict == undecided {
			open = append(open, place)
		}
		return verdict == accepted
	}
	for _, place := range earlier {
		if try(place) {
			c.resumeAt(s, place)
			return true
		}
	}
	for s.search.next < end {
		for _, framing := range framings {
			if place := (candidate{position: s.search.next, framing: framing}); try(place) {
				c.resumeAt(s, place)
				return true
			}
		}
		if s.search.atSegments {
			s.search.next = s.pieceAt(int(s.search.next - s.position)).end
		} else {
			s.search.next++
		}
	}
	s.search.candidates = open[max(0, len(open)-maxCandidates):]
	if len(open) > 0 {
		end = s.search.candidates[0].position
	}
	c.passOver(s, int(end-s.position))
	return false
}

func (c *Connection) finishSearch(s *side) {
	if s.search != nil && !c.waits(s) && c.resume(s, true) {
		c.advance()
	}
}

func (c *Connection) passOver(s *side, bytes int) {
	if bytes > 0 {
		c.gap(s, s.timeAt(1))
		c.discard(s, bytes)
	}
}

// resumeAt drops the chain's first frame, unless it starts a segment or has zlib's checksum: the end of a real packet can
// look like a short one.
func (c *Connection) resumeAt(s *side, place candidate) {
	index := int(place.position - s.position)
	frame, size, _ := cutFrame(s.held()[index:])
	if isDeflated := place.framing == compressed && frame[0] != 0; !isDeflated && !s.startsPiece(index) {
		index += size
	}
	c.passOver(s, index)
	s.search, s.framing, s.changing = nil, place.framing, false
}

// judge takes a shorter chain only at the end, and if it spans whole segments.
func (c *Connection) judge(s *side, place *candidate, atEnd bool) verdict {
	index := int(place.position - s.position)
	rest := s.held()[index:]
	var room [chainLength][]byte
	chain := room[:0]
	for len(chain) < chainLength {
		if atEnd && len(rest) == 0 && s.startsPiece(index) {
			break
		}
		if !mayStartFrame(rest, place.framing) {
			return refused
		}
		frame, size, verdict := cutFrame(rest)
		if verdict != accepted {
			// The frame's first bytes may yet refuse it. After those, only its last can tell more.
			const telling = 8
			if length, prefix, _ := readLength(rest); len(rest) >= telling {
				place.needs = s.position + int64(len(s.held())-len(rest)+prefix+length)
			}
			return verdict
		}
		chain, rest = append(chain, frame), rest[size:]
	}
	for _, frame := range chain {
		if c.credit < 0 {
			return refused
		}
		data, ok := c.scratch.open(frame, place.framing)
		c.credit -= costOfTrying + len(frame) + len(data)
		if !ok || !c.scratch.readsExactly(s.direction, data) {
			return refused
		}
	}
	return accepted
}

// mayStartFrame looks at the first few bytes, as far as they are there, and refuses nearly all false places.
func mayStartFrame(data []byte, framing framing) bool {
	const (
		lastID, mapChunk, mapChunkBulk = 0x49, 0x21, 0x26
		usualSize                      = 33 << 10
		zlibMethod                     = 8
	)
	length, prefix, verdict := readLength(data)
	if verdict != accepted {
		return verdict == undecided
	}
	if length == 0 {
		return false
	}
	body, isWhole := data[prefix:min(len(data), prefix+length)], len(data) >= prefix+length
	if framing == compressed {
		inflated, used := binary.Uvarint(body)
		if used < 0 || inflated > maxInflated {
			return false
		}
		body = body[used:]
		if used == 0 || inflated > 0 && len(body) < 2 {
			return !isWhole
		}
		if inflated > 0 {
			return body[0]&0x0F == zlibMethod && binary.BigEndian.Uint16(body)%31 == 0
		}
	}
	if len(body) == 0 {
		return !isWhole
	}
	return body[0] <= lastID && (length <= usualSize || body[0] == mapChunk || body[0] == mapChunkBulk)
}
