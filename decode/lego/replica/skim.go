package replica

import "brickshark/decode/wire"

// Skim makes Describe prune its trees, until it is called with nil.
func (t *Tracker) Skim(s *wire.Skim) { t.codec.Skim(s) }

// unwantedBlanks is the slots in which zeros have read to nothing that a Skim wants. Most updates end in such slots.
type unwantedBlanks struct {
	skim   *wire.Skim
	quirks Layout
	slots  Layout
	bits   [slotCount]int // how many zeros each takes
}

// skimComponents is wireComponents for an update that is being skimmed.
func (f *fitter) skimComponents(skim *wire.Skim, data []byte) (stop int) {
	c, p, known := &f.codec, &f.packet, &f.unwanted
	if quirks := p.Layout & stockQuirks; known.skim != skim || known.quirks != quirks {
		*known = unwantedBlanks{skim: skim, quirks: quirks}
	}
	zerosFrom := lastZeros(data)
	return p.wireEach(c, func(slot Slot) {
		start, found := c.Pos(), skim.Found()
		isBlank := start >= zerosFrom && c.Searching() != nil
		if isBlank && known.slots.Has(slot) && known.bits[slot] <= c.Left() {
			c.SkipTo(start + known.bits[slot])
			return
		}
		p.wireTagged(c, slot)
		if isBlank && skim.Found() == found && !skim.Unsure {
			known.slots, known.bits[slot] = known.slots|1<<slot, c.Pos()-start
		}
	})
}
