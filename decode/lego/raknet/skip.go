package raknet

// These are for an onlooker, who may start late or miss a frame, and cannot ask for it again.

// StartAt says which frame number comes first. Call it before Add.
func (r *Reassembler) StartAt(number uint32) { r.next = number }

// Expected is the index of the ordered message that a channel delivers next.
func (r *Reassembler) Expected(channel uint8) uint32 { return r.ordered[channel] }

// Holds reports whether an ordered message has come whole, and waits for an earlier one.
func (r *Reassembler) Holds(channel uint8, index uint32) bool {
	_, waiting := r.early[place{channel, index}]
	return waiting
}

// SkipTo gives up on a channel's ordered messages before an index, and appends those that waited from there on.
func (r *Reassembler) SkipTo(out []Message, channel uint8, index uint32) []Message {
	for id, split := range r.splits {
		if ahead, _ := lead(split.first.Index, index); ahead < 0 && split.first.Reliability == ReliableOrdered && split.first.Channel == channel {
			r.forget(r.splits, id)
		}
	}
	return r.release(out, place{channel, index - 1})
}
