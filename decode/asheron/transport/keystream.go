package transport

// Keystream is Bob Jenkins's ISAAC with an all-zero key. The start value goes into its three accumulators instead.
type Keystream struct {
	state, results [256]uint32
	a, b, c        uint32
	left           int
}

// NewKeystream starts the words of one direction.
func NewKeystream(start uint32) *Keystream {
	return &Keystream{state: zeroKeyState(), a: start, b: start, c: start}
}

// Next returns the next word.
func (k *Keystream) Next() uint32 {
	if k.left == 0 {
		k.generate()
		k.left = len(k.results)
	}
	k.left--
	return k.results[k.left]
}

func (k *Keystream) generate() {
	k.c++
	k.b += k.c
	for i := range k.state {
		k.a ^= [...]uint32{k.a << 13, k.a >> 6, k.a << 2, k.a >> 16}[i%4]
		k.a += k.state[uint8(i+128)]
		old := k.state[i]
		k.state[i] = k.state[uint8(old>>2)] + k.a + k.b
		k.b = k.state[uint8(k.state[i]>>10)] + old
		k.results[i] = k.b
	}
}

func zeroKeyState() (state [256]uint32) {
	const goldenRatio = 0x9E3779B9
	var lanes [8]uint32
	for i := range lanes {
		lanes[i] = goldenRatio
	}
	for range 4 {
		mix(&lanes)
	}
	// The first pass adds the key, which is as zero as the state is then.
	for range 2 {
		for at := 0; at < len(state); at += len(lanes) {
			for i := range lanes {
				lanes[i] += state[at+i]
			}
			mix(&lanes)
			copy(state[at:], lanes[:])
		}
	}
	return state
}

func mix(lanes *[8]uint32) {
	for i, shift := range [...]uint{11, 2, 8, 16, 10, 4, 8, 9} {
		next := lanes[(i+1)%8]
		if i%2 == 0 {
			lanes[i] ^= next << shift
		} else {
			lanes[i] ^= next >> shift
		}
		lanes[(i+3)%8] += lanes[i]
		lanes[(i+1)%8] += lanes[(i+2)%8]
	}
}
