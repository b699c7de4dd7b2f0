package transport

import "iter"

// Flags say what a packet holds.
type Flags uint32

// The first three flags describe the packet. Each of the others announces an optional section.
const (
	Retransmission     Flags = 0x1
	EncryptedChecksum  Flags = 0x2
	BlobFragments      Flags = 0x4
	ServerSwitch       Flags = 0x100
	LogonServerAddr    Flags = 0x200
	EmptySection       Flags = 0x400
	Referral           Flags = 0x800
	RequestRetransmit  Flags = 0x1000
	RejectRetransmit   Flags = 0x2000
	AckSequence        Flags = 0x4000
	Disconnect         Flags = 0x8000
	LoginRequest       Flags = 0x10000
	WorldLoginRequest  Flags = 0x20000
	ConnectRequest     Flags = 0x40000
	ConnectResponse    Flags = 0x80000
	NetError           Flags = 0x100000
	NetErrorDisconnect Flags = 0x200000
	CICMDCommand       Flags = 0x400000
	TimeSync           Flags = 0x1000000
	EchoRequest        Flags = 0x2000000
	EchoResponse       Flags = 0x4000000
	Flow               Flags = 0x8000000

	// Controls are the sections that change a connection's life.
	Controls = ServerSwitch | LogonServerAddr | Referral | Disconnect | LoginRequest | WorldLoginRequest |
		ConnectRequest | ConnectResponse | NetError | NetErrorDisconnect

	sectionFlags = Controls | EmptySection | RequestRetransmit | RejectRetransmit | AckSequence | CICMDCommand |
		TimeSync | EchoRequest | EchoResponse | Flow
	knownFlags = Retransmission | EncryptedChecksum | BlobFragments | sectionFlags
)

// Has reports whether any of the given flags is set.
func (f Flags) Has(flags Flags) bool { return f&flags != 0 }

// Sections yields each optional section's flag and bytes, in the packet's order.
func (p *Packet) Sections() iter.Seq2[Flags, []byte] {
	return func(yield func(Flags, []byte) bool) { walkSections(p.Flags, p.Optional, yield) }
}

// walkSections visits the sections at the start of body, lowest flag first, and returns what follows them.
func walkSections(flags Flags, body []byte, visit func(Flags, []byte) bool) (rest []byte, whole bool) {
	for left := flags & sectionFlags; left != 0; left &= left - 1 {
		flag := left & -left
		size := sectionSize(flag, body)
		if size > int64(len(body)) || !visit(flag, body[:size:size]) {
			return nil, false
		}
		body = body[size:]
	}
	return body, true
}

func sectionSize(flag Flags, rest []byte) int64 {
	switch flag {
	case AckSequence, EchoRequest:
		return 4
	case Flow:
		return 6
	case ServerSwitch, WorldLoginRequest, ConnectResponse, NetError, NetErrorDisconnect, CICMDCommand, TimeSync, EchoResponse:
		return 8
	case LogonServerAddr:
		return 16
	case Referral, ConnectRequest:
		return 32
	case RequestRetransmit, RejectRetransmit:
		if len(rest) < 4 {
			return 4
		}
		return 4 + 4*int64(le.Uint32(rest))
	case LoginRequest:
		return int64(len(rest))
	}
	return 0
}
