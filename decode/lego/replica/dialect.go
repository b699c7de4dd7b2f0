package replica

// Dialect is how a capture's server writes replica packets. An empty component is a few zero bits, so without
// knowing this most constructions would fit several lists.
type Dialect struct {
	// Stock is DarkflameServer's main branch, which ends every packet with a 0 bit and has a few quirks.
	Stock bool
	// ExactBits says that records give their packets' true length in bits, and do not round it up to bytes.
	ExactBits bool
}

// evidence is what the packets so far say about the capture's dialect.
type evidence struct {
	packets, constructions int
	oddLength              bool
	stockLead              int // constructions that fit only with the closing bit, less those that fit only without
}

// The dialect is decided on this many constructions, or on those among this many packets.
const (
	decidingConstructions = 256
	decidingPackets       = 20_000
)

func (e *evidence) count(length int) {
	e.packets++
	e.oddLength = e.oddLength || length%8 != 0
}

func (e *evidence) enough() bool {
	return e.constructions >= decidingConstructions || e.constructions > 0 && e.packets >= decidingPackets
}

// weighDialects tries the construction being read with each dialect's usual list. It assumes nothing of the
// tracker's own dialect, so the verdict is the same whichever that is.
func (t *Tracker) weighDialects() {
	if t.evidence.enough() {
		return
	}
	t.evidence.constructions++
	header, end := &t.packet.Header, t.end
	if t.end%8 == 0 {
		t.end = 0
	}
	if stock := t.registry.UsualLayout(header, Dialect{Stock: true}); stock.Has(closingBit) {
		switch with, without := t.read(stock), t.read(t.registry.UsualLayout(header, Dialect{})); {
		case with && !without:
			t.evidence.stockLead++
		case without && !with:
			t.evidence.stockLead--
		}
	}
	t.end = end
}

// Verdict is the dialect that the packets so far point to, and whether more packets would not be weighed. If it is
// not the tracker's own, start again with it.
func (t *Tracker) Verdict() (dialect Dialect, final bool) {
	e := &t.evidence
	if e.constructions == 0 {
		return t.dialect, false
	}
	return Dialect{Stock: e.stockLead > 0 || e.stockLead == 0 && e.oddLength, ExactBits: e.oddLength}, e.enough()
}
