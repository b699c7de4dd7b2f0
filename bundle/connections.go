package bundle

// Connections tells a bundle's connections apart. Give it the records in timeline order. The zero value is ready.
//
// A connection is one peer of one server. Portable bundles have no peers, and there the account stands in. A
// client keeps its port from world to world, so its greeting on a connection already in use starts a new one.
type Connections struct {
	current map[endpoint]*connectionState
	recent  *[1 << recentBits]*connectionState // spares nearly all hashing
	count   int
}

// endpoint has no padding, which makes it a cheap map key.
type endpoint struct {
	server uint64 // zone, instance and clone
	other  uint64 // peer or account, with the source and flags above them
}

type connectionState struct {
	endpoint
	number int
	inUse  bool // the client has sent a game packet
}

const (
	newIncomingConnection = 17
	recentBits            = 10
)

const gamePacket = 0x53

func isHandshake(data []byte) bool {
	return len(data) >= 7 && le.Uint32(data) == gamePacket && le.Uint32(data[3:]) == 0
}

// Of numbers a record's connection, from 0 in order of appearance. A server's broadcasts, its gaps and its link
// to master each count as a connection of their own.
func (c *Connections) Of(r *Record) int {
	state := c.at(r)
	speaks := r.FromClient() && len(r.Data) > 0
	if speaks && state.inUse && (r.Data[0] == newIncomingConnection || isHandshake(r.Data)) {
		state.number, state.inUse = c.count, false
		c.count++
	}
	state.inUse = state.inUse || speaks && r.Data[0] == gamePacket
	return state.number
}

// OfPeer is Of for captures of other games than LEGO Universe. It goes by the header alone, and knows no greeting.
func (c *Connections) OfPeer(r *Record) int { return c.at(r).number }

// at finds the state of a record's endpoint, and numbers one that is new.
func (c *Connections) at(r *Record) *connectionState {
	key := endpoint{
		server: uint64(r.Zone)<<48 | uint64(r.Instance)<<32 | uint64(r.Clone),
		other:  uint64(r.Source) << 56,
	}
	switch shared := r.Flags & (Broadcast | MasterLink | Gap); {
	case shared != 0:
		key.other |= uint64(shared) << 48
	case r.Peer != 0:
		key.other |= uint64(r.Peer) & (1<<48 - 1)
	default:
		key.other |= 1<<55 | uint64(r.Account)
	}
	if c.current == nil {
		c.current, c.recent = map[endpoint]*connectionState{}, new([1 << recentBits]*connectionState)
	}
	const spread = 0x9E3779B97F4A7C15
	slot := &c.recent[(key.server>>29^key.server^key.other*spread)*spread>>(64-recentBits)]
	if *slot == nil || (*slot).endpoint != key {
		*slot = c.current[key]
	}
	if *slot == nil {
		*slot = &connectionState{endpoint: key, number: c.count}
		c.current[key] = *slot
		c.count++
	}
	return *slot
}
