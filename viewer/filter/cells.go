package filter

import "brickshark/viewer/index"

// cell is the number that the index has stored for a record.
type cell struct {
	stored int64
	has    bool
}

// Each of these fills in the cells of a run of records. A call for each record would cost more than the reading.

func placesOf(_ *index.Index, from int, into []cell) {
	for i := range into {
		into[i] = cell{int64(from + i), true}
	}
}

func timesOf(x *index.Index, from int, into []cell) {
	for i := range into {
		into[i] = cell{x.Time(from + i), true}
	}
}

func seqsOf(x *index.Index, from int, into []cell) {
	for i := range into {
		seq, _ := x.Stored(from + i)
		into[i] = cell{int64(seq), true}
	}
}

func bytesOf(x *index.Index, from int, into []cell) {
	for i := range into {
		_, bytes := x.Stored(from + i)
		into[i] = cell{int64(bytes), true}
	}
}

func bitsOf(x *index.Index, from int, into []cell) {
	for i := range into {
		bits, known := x.Bits(from + i)
		into[i] = cell{int64(bits), known}
	}
}

func objectsOf(x *index.Index, from int, into []cell) {
	for i := range into {
		into[i].stored, into[i].has = x.About(from + i)
	}
}
