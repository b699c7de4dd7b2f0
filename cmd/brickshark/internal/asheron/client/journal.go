package client

import (
	"net/netip"
	"slices"
	"sync"
	"time"

	"brickshark/bundle"
	"brickshark/bundle/asheron/pcapimport"
	"brickshark/cmd/brickshark/internal/asheron/link"
	"brickshark/decode/asheron/message"
	"brickshark/decode/asheron/transport"
)

// journal makes a session's records. Messages come in the order in which the client handles them, which after a loss is
// not that of their datagrams. So the datagrams only give the handshake and the goodbye.
type journal struct {
	server netip.AddrPort
	write  func(bundle.Record)
	start  time.Time

	mutex     sync.Mutex
	datagrams pcapimport.Live
	latest    bundle.Record
	count     uint32
}

func newJournal(server netip.AddrPort, write func(bundle.Record)) *journal {
	j := &journal{server: server, write: write, start: time.Now()}
	j.datagrams = pcapimport.NewLive(func(record bundle.Record) {
		if !record.IsGap() && message.Identify(record.Data).Family() == message.Control {
			j.add(record)
		}
	})
	return j
}

func (j *journal) addDatagram(d link.Datagram) {
	j.mutex.Lock()
	defer j.mutex.Unlock()
	client := netip.AddrPortFrom(netip.IPv4Unspecified(), 0)
	j.datagrams.Add(time.Now(), client, netip.AddrPortFrom(j.server.Addr(), d.ServerPort), d.From, d.Data)
}

// addMessage takes the direction as the server sees it.
func (j *journal) addMessage(direction bundle.Direction, data []byte) {
	j.mutex.Lock()
	defer j.mutex.Unlock()
	record := j.latest
	record.Direction, record.Mask, record.Data = direction, uint8(transport.Valid), message.WithoutPassword(data)
	j.add(record)
}

func (j *journal) add(record bundle.Record) {
	// The monotonic clock keeps the records in order when the computer's is set.
	record.Time, record.Seq = j.start.UnixMicro()+time.Since(j.start).Microseconds(), j.count
	record.Data = slices.Clone(record.Data)
	j.latest = record
	j.count++
	if j.write != nil {
		j.write(record)
	}
}
