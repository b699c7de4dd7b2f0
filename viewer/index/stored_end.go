package index

// StoredEnd is the offset in the file at which record i ends.
func (x *Index) StoredEnd(i int) int64 { return x.timeline.End(i) }
