package index

// Holder lets the command line reach a viewer.Capture's index without that being public API.
type Holder struct{ index *Index }

// Hold wraps an index.
func Hold(x *Index) Holder { return Holder{x} }

func (h Holder) held() *Index { return h.index }

// Of is the index of whatever embeds a Holder.
func Of(holder interface{ held() *Index }) *Index { return holder.held() }
