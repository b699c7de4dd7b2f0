// Package pcaptest builds captures of Asheron's Call for tests. It is not public API and may change.
//
//	capture := pcaptest.New()
//	session := capture.Session()
//	session.Login("account", "password")
//	session.FromServer(message, another)
//	capture.Wait(time.Second)
//	session.Disconnect()
//	file := capture.Pcap()
package pcaptest

import (
	"bytes"
	"net/netip"
	"time"

	"github.com/gopacket/gopacket"
	"github.com/gopacket/gopacket/layers"
	"github.com/gopacket/gopacket/pcapgo"

	"brickshark/decode/fixtures"
)

// Datagram is one UDP packet.
type Datagram struct {
	Time     time.Time
	From, To netip.AddrPort
	Payload  []byte
}

// Capture is a file in the making. Tests may drop, repeat, reorder or damage its Datagrams.
type Capture struct {
	Now       time.Time // the time of the next datagram; only the test moves it
	Link      layers.LinkType
	VLAN      bool // tag Ethernet frames
	Datagrams []Datagram

	sessions uint16
}

// New starts an Ethernet capture at noon on 1 January 2017, UTC.
func New() *Capture {
	return &Capture{Now: time.Date(2017, 1, 1, 12, 0, 0, 0, time.UTC), Link: layers.LinkTypeEthernet}
}

// Wait moves the clock on.
func (c *Capture) Wait(d time.Duration) { c.Now = c.Now.Add(d) }

// Add records a datagram.
func (c *Capture) Add(from, to netip.AddrPort, payload []byte) {
	c.Datagrams = append(c.Datagrams, Datagram{c.Now, from, to, payload})
}

// Pcap writes the capture as a pcap file.
func (c *Capture) Pcap() []byte {
	const snapLength = 1 << 18
	var file bytes.Buffer
	writer := pcapgo.NewWriter(&file)
	check(writer.WriteFileHeader(snapLength, c.Link))
	c.write(writer.WritePacket)
	return file.Bytes()
}

// Pcapng writes the capture as a pcapng file.
func (c *Capture) Pcapng() []byte {
	var file bytes.Buffer
	writer := fixtures.Must(pcapgo.NewNgWriterInterface(&file, pcapgo.NgInterface{LinkType: c.Link}, pcapgo.NgWriterOptions{}))
	c.write(writer.WritePacket)
	check(writer.Flush())
	return file.Bytes()
}

func (c *Capture) write(writePacket func(gopacket.CaptureInfo, []byte) error) {
	for _, d := range c.Datagrams {
		frame := c.frame(d)
		check(writePacket(gopacket.CaptureInfo{Timestamp: d.Time, CaptureLength: len(frame), Length: len(frame)}, frame))
	}
}

func check(err error) { fixtures.Must(0, err) }
