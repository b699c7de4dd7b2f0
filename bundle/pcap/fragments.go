package pcap

import (
	"bytes"
	"time"

	"github.com/gopacket/gopacket/ip4defrag"
	"github.com/gopacket/gopacket/layers"
)

// fragmentMemory is for how many later fragments one waits for the rest of its datagram.
const fragmentMemory = 1024

// fragments joins IPv4 datagrams that were too large for their link. Its clock counts fragments, since a file's own
// times may stand still.
type fragments struct {
	waiting *ip4defrag.IPv4Defragmenter
	count   int64
}

func isFragment(ip *layers.IPv4) bool {
	return ip.Flags&layers.IPv4MoreFragments != 0 || ip.FragOffset != 0
}

// add gives the whole datagram with its last fragment, and otherwise nil.
func (f *fragments) add(ip *layers.IPv4) *layers.IPv4 {
	const plainHeader = 20
	if int(ip.Length) != plainHeader+len(ip.Payload) { // ip4defrag trusts the length
		return nil
	}
	f.count++
	if f.count%fragmentMemory == 0 {
		f.waiting.DiscardOlderThan(time.Unix(f.count-fragmentMemory, 0))
	}
	kept := *ip
	kept.SrcIP, kept.DstIP, kept.Payload = bytes.Clone(ip.SrcIP), bytes.Clone(ip.DstIP), bytes.Clone(ip.Payload)
	whole, err := f.waiting.DefragIPv4WithTimestamp(&kept, time.Unix(f.count, 0))
	if err != nil || whole == &kept {
		return nil
	}
	return whole
}
