package bundle

// End is the offset in the file at which record i ends. Unlike i, it stays the same as the file grows.
func (t *Timeline) End(i int) int64 {
	e := t.entries.At(i)
	return e.offset + int64(e.size())
}
