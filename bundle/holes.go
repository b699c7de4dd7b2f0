package bundle

import (
	"bytes"
	"fmt"
)

// Hole is a damaged stretch in mid-file, which reading has passed over.
type Hole struct {
	Offset, Size int64 // in bytes
	Time         int64 // of the first record after it
}

func (h Hole) String() string {
	return fmt.Sprintf("%d damaged bytes from byte %d were passed over", h.Size, h.Offset)
}

// Holes lists the damaged stretches that reading has reached.
func (r *Reader) Holes() []Hole { return r.holes }

// The format has no checksum, and demands nothing of a header but its length. Damage is told from an odd record by
// whether the lengths lead on to headers as servers write them.

func isUsual(header []byte) bool {
	length := storedLength(header)
	return hasUsualValues(header) && length <= MaxPacketSize && (length == 0) == claimsGap(header)
}

func hasUsualValues(header []byte) bool {
	source, direction, flags := Source(header[13]), Direction(header[14]), Flags(header[15])
	return source >= SourceAuth && source <= SourceMaster && direction <= Sent && flags < 2*Gap && header[22]|header[23] == 0
}

func claimsGap(header []byte) bool { return Flags(header[15])&Gap != 0 }

// isFalseGap reports whether a header has the gap flag, but is not what a server writes when it has lost packets.
func isFalseGap(header []byte) bool {
	return claimsGap(header) && (storedLength(header) != 0 || Flags(header[15]) >= 2*Gap)
}

func isBlank(header []byte) bool { return *(*[headerSize]byte)(header) == [headerSize]byte{} }

// isRound reports whether a header's time has zeros for its three low bytes, which count up to 17 seconds.
func isRound(header []byte) bool { return le.Uint32(header)<<8 == 0 }

// isWiped reports whether a sector of zeros runs into the time of the header at an offset.
func (r *Reader) isWiped(offset int64) (bool, error) {
	const sector = 512
	const before = sector - headerSize // it may end anywhere in the header
	if offset < before {
		return false, nil
	}
	stretch, err := r.cache.view(offset-before, before+3)
	return err == nil && len(bytes.TrimLeft(stretch, "\x00")) == 0, err
}

// strays reports whether the time of the record from offset to end is more than slack before both of its neighbours',
// or after both. The last record has only one neighbour, and may follow any pause.
func (r *Reader) strays(offset, end, slack int64) (early, late bool, err error) {
	header, err := r.cache.view(offset, headerSize)
	if err != nil || r.last.offset == 0 {
		return false, false, err
	}
	time := int64(le.Uint64(header))
	if end+headerSize > r.cache.size {
		return time < r.last.time-slack, false, nil
	}
	if header, err = r.cache.view(end, headerSize); err != nil {
		return false, false, err
	}
	next := int64(le.Uint64(header))
	return time < min(r.last.time, next)-slack, time > max(r.last.time, next)+slack, nil
}

// keepsTime is false for the next record if zeros that began in the packet before it have turned its time back. No
// length is wrong then, so nothing else shows the damage.
func (r *Reader) keepsTime(size int64) (bool, error) {
	early, _, err := r.strays(r.offset, r.offset+size, 0)
	if err != nil || !early {
		return true, err
	}
	wiped, err := r.isWiped(r.offset)
	return !wiped, err
}

// isOverlong reports whether a header's length is at least a record more than its bit count says.
func isOverlong(header []byte) bool {
	return int64(storedLength(header)) >= countedLength(header)+headerSize
}

func countedLength(header []byte) int64 { return (int64(le.Uint32(header[44:])) + 7) / 8 }

// keepsLength is false for the next record if its length swallows other records, which start where its bit count
// ends. An export can also leave the two at odds, but then no headers stand there.
func (r *Reader) keepsLength(counted int64) (bool, error) {
	inside := r.offset + headerSize + counted
	if inside+headerSize > r.cache.size {
		return true, nil
	}
	swallows, err := r.leadsOn(inside, 2, true)
	return err == nil && !swallows, err
}

// resumes reports whether reading can go on with the record from offset to end. Damage may have ended within its time.
func (r *Reader) resumes(offset, end int64) (bool, error) {
	if holds, err := r.leadsOn(offset, 2, true); err != nil || !holds {
		return false, err
	}
	if early, late, err := r.strays(offset, end, batchDisorder); err != nil || early || late {
		return false, err
	}
	wiped, err := r.isWiped(offset)
	return !wiped, err
}

// leadsOn reports whether the records from an offset on hold together until that many usual headers have followed, or
// the file ends. With strict, all of them must be usual.
func (r *Reader) leadsOn(offset int64, usual int, strict bool) (bool, error) {
	const mostOdd = 64
	for odd := 0; usual > 0 && odd < mostOdd && offset+headerSize <= r.cache.size; {
		header, err := r.cache.view(offset, headerSize)
		switch {
		case err != nil:
			return false, err
		case isUsual(header):
			usual--
		case strict || isBlank(header) || storedLength(header) > MaxPacketSize:
			return false, nil
		default:
			odd++
		}
		offset += headerSize + int64(storedLength(header))
	}
	return usual == 0 || offset <= r.cache.size, nil
}

// skipDamage moves on to the next good header, and reports whether there is one. It looks inside the last record too,
// whose length may be what was wrong.
func (r *Reader) skipDamage() (found bool, err error) {
	start := r.offset + 1
	if r.last.offset != 0 {
		start = r.last.offset + headerSize
	}
	for at := start; at+headerSize <= r.cache.size; at++ {
		header, err := r.cache.view(at, headerSize)
		if err != nil {
			return false, err
		}
		time, end := int64(le.Uint64(header)), at+headerSize+int64(storedLength(header))
		if at == r.offset || !isUsual(header) || end > r.cache.size ||
			r.last.offset != 0 && (time < r.last.time-longestPause || time > r.last.time+longestPause) {
			continue
		}
		if found, err = r.resumes(at, end); err != nil {
			return false, err
		}
		if found {
			from := r.offset
			if at < from {
				from = r.last.offset
			}
			r.holes, r.offset = append(r.holes, Hole{Offset: from, Size: at - from, Time: time}), at
			return true, nil
		}
	}
	return false, nil
}
