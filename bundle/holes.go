package bundle

import "fmt"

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
	source, flags, length := Source(header[13]), Flags(header[15]), storedLength(header)
	return source >= SourceAuth && source <= SourceMaster && header[14] <= byte(Sent) && flags < 2*Gap &&
		header[22]|header[23] == 0 && length <= MaxPacketSize && (length == 0) == (flags&Gap != 0)
}

func isBlank(header []byte) bool { return *(*[headerSize]byte)(header) == [headerSize]byte{} }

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
	const nearInTime = 366 * 24 * 3600e6
	start := r.offset + 1
	if r.last.offset != 0 {
		start = r.last.offset + headerSize
	}
	for at := start; at+headerSize <= r.cache.size; at++ {
		header, err := r.cache.view(at, headerSize)
		if err != nil {
			return false, err
		}
		time := int64(le.Uint64(header))
		if at == r.offset || !isUsual(header) || at+headerSize+int64(storedLength(header)) > r.cache.size ||
			r.last.offset != 0 && (time < r.last.time-nearInTime || time > r.last.time+nearInTime) {
			continue
		}
		if found, err = r.leadsOn(at, 2, true); err != nil {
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
