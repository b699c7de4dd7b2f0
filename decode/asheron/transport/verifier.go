package transport

// KeystreamReach is how many words before and after the expected one are tried, for packets that are lost, late or
// sent again. A packet whose sequence is further off is unverifiable.
const KeystreamReach = 1024

// verifier judges the encrypted checksums of one direction.
type verifier struct {
	keystream  *Keystream
	words      [2 * KeystreamReach]uint32 // a ring
	next, made uint64                     // places in the keystream
	sequence   uint32                     // of the packet that used the word before next
}

func newVerifier(start uint32) *verifier {
	const firstSequence = 2
	return &verifier{keystream: NewKeystream(start), sequence: firstSequence - 1}
}

func (v *verifier) judge(p *Packet) Verdict {
	word := p.Word()
	for at := v.next; at < v.next+KeystreamReach; at++ {
		if v.word(at) == word {
			v.next, v.sequence = at+1, p.Sequence
			return Valid
		}
	}
	for at := v.next - min(v.next, KeystreamReach); at < v.next; at++ {
		if v.word(at) == word {
			return Valid
		}
	}
	if lead := int32(p.Sequence - v.sequence); lead > KeystreamReach || lead <= -KeystreamReach {
		return Unverifiable
	}
	return Bad
}

func (v *verifier) word(at uint64) uint32 {
	slot := &v.words[at%uint64(len(v.words))]
	if at == v.made {
		*slot = v.keystream.Next()
		v.made++
	}
	return *slot
}
