package bundle

// Stored gives record i's sequence number and the length of its Data, without reading the file.
func (t *Timeline) Stored(i int) (seq uint32, bytes int) {
	e := t.entries.At(i)
	return e.seq, e.size() - headerSize
}
