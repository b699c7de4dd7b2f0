package transport

// Verdict is what a checksum proves. The values are stored in files, and a greater one is worse.
type Verdict uint8

// The verdicts.
const (
	Valid        Verdict = 0
	Unverifiable Verdict = 1 // it needs a keystream word that the capture does not give
	Bad          Verdict = 2
)

const checksumPlaceholder = 0xBADD70DD

// Hash is the sum from which checksums are made.
func Hash(data []byte) uint32 {
	sum := uint32(len(data)) << 16
	for ; len(data) >= 4; data = data[4:] {
		sum += le.Uint32(data)
	}
	for i, b := range data {
		sum += uint32(b) << (24 - 8*i)
	}
	return sum
}

// Sums returns the hashes of the header and of everything after it.
func (p *Packet) Sums() (head, body uint32) {
	var scratch [headerSize]byte
	body = Hash(p.Optional)
	for _, f := range p.Fragments {
		body += Hash(f.appendHeader(scratch[:0])) + Hash(f.Data)
	}
	return Hash(p.appendHeader(scratch[:0], checksumPlaceholder)), body
}

// Word is the keystream word that would make the checksum right. A valid plain checksum gives 0.
func (p *Packet) Word() uint32 {
	head, body := p.Sums()
	return (p.Checksum - head) ^ body
}

// Seal sets the checksum, with the sender's next keystream word or, for a plain checksum, 0.
func (p *Packet) Seal(word uint32) {
	head, body := p.Sums()
	p.Checksum = head + (body ^ word)
}

// PlainVerdict judges the checksum without a keystream.
func (p *Packet) PlainVerdict() Verdict {
	switch {
	case p.Flags.Has(EncryptedChecksum):
		return Unverifiable
	case p.Word() != 0:
		return Bad
	}
	return Valid
}
