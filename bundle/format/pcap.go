package format

import (
	"errors"
	"io"
	"net/netip"
	"time"
)

// PcapImporter is a game whose traffic can be read from a pcap.
type PcapImporter interface {
	Title() string
	// ImportPcap writes a bundle. With ErrNoTraffic it has written nothing, and the next game is asked.
	ImportPcap(out io.Writer, frames Frames) error
}

// KeyedPcapImporter is a PcapImporter for a game that encrypts.
type KeyedPcapImporter interface {
	Title() string
	// ImportKeyedPcap keeps no trace of the keys. Its notices say which of them fit nothing.
	ImportKeyedPcap(out io.Writer, frames Frames, keys []Key) (notices []string, err error)
}

var (
	// ErrNotPcap says that the file lacks a whole pcap or pcapng header, or packets that could be read.
	ErrNotPcap = errors.New("the file is not a readable pcap or pcapng capture")
	// ErrNoTraffic says that the pcap reads, but is of something else.
	ErrNoTraffic = errors.New("the pcap has no game's traffic")
)

// Frames visits a pcap's frames, as far as they can be read, anew at each call. progress is told how much of the file
// has been read, from 0 to 1. An error of either function ends the walk.
type Frames func(progress func(read float64) error, visit func(*Frame) error) (cutShort bool, err error)

// Frame is one captured packet. It is valid until the next.
type Frame struct {
	Time       time.Time // zero in pcapng's simple blocks
	Obstacle   error     // an ErrNotPcap: why this frame or an earlier one could not have been read, whatever it held
	IsUDP      bool
	IsTCP      bool
	SnapLength int // to which the capture cut the frame, or 0 if it is whole
	Datagram   Datagram
	TCP        TCPHeader
}

// TCPHeader is what a TCP frame has beside its Datagram.
type TCPHeader struct {
	Seq, Ack           uint32
	SYN, ACK, FIN, RST bool
}

// Datagram is what a UDP or TCP frame carries.
type Datagram struct {
	From, To netip.AddrPort
	Payload  []byte
	Size     int // of the payload as it was sent, which is more if the capture cut it
}
