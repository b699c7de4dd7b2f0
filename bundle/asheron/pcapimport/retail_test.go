package pcapimport

import (
	"net/netip"
	"os"
	"slices"
	"testing"

	"brickshark/bundle/asheron/pcapimport/pcaptest"
	"brickshark/decode/asheron/transport"
	"brickshark/decode/fixtures"
)

func TestRetailNumberingLosesNothing(t *testing.T) {
	for _, name := range []string{"same-sequence-newer-stamp", "one-counter-two-servers"} {
		summary, records := imported(fixtures.Must(os.ReadFile("testdata/" + name + ".pcap")))
		if summary.Messages != 10 || summary.LostMessages != 0 || len(records) != 10 {
			t.Errorf("%s: %d records; %+v", name, len(records), summary)
		}
	}
}

// retailFlow is one direction of a connection, with one fragment to a packet.
type retailFlow struct {
	capture  *pcaptest.Capture
	from, to netip.AddrPort
	packets  uint32
}

var (
	retailClient = netip.MustParseAddrPort("198.51.100.7:50000")
	loginServer  = netip.MustParseAddrPort("192.0.2.1:9000")
	worldServer  = netip.MustParseAddrPort("192.0.2.2:9008")
)

func (r *retailFlow) send(f transport.Fragment) {
	r.packets++
	p := transport.Packet{Sequence: 1 + r.packets, Flags: transport.EncryptedChecksum | transport.BlobFragments, Fragments: []transport.Fragment{f}}
	r.capture.Add(r.from, r.to, p.Append(nil))
}

func TestOneCounterForTwoServers(t *testing.T) {
	const servers = "WLWWLWWLWWLW" // to which each message goes; its opcode is its number
	for name, test := range map[string]struct {
		missed []int // by the capture
		gaps   []string
	}{
		"nothing is missed":          {nil, nil},
		"one to the world":           {[]int{6}, []string{"1 C gap of 1"}},
		"one to the login server":    {[]int{5}, []string{"2 C gap of 1"}},
		"one before the other's":     {[]int{7}, []string{"1 C gap of 1"}},
		"all to the login server":    {[]int{2, 5, 8, 11}, nil},
		"two, far from one another":  {[]int{3, 8}, []string{"1 C gap of 1", "2 C gap of 1"}},
		"two to the world, in a row": {[]int{9, 10}, []string{"1 C gap of 2"}},
	} {
		t.Run(name, func(t *testing.T) {
			capture := pcaptest.New()
			flows := map[rune]*retailFlow{'L': {capture, retailClient, loginServer, 0}, 'W': {capture, retailClient, worldServer, 0}}
			for i, server := range servers {
				number := uint32(i + 1)
				if slices.Contains(test.missed, i+1) {
					flows[server].packets++
				} else {
					flows[server].send(transport.Fragment{Sequence: number, ID: 0x03000000 + number, Count: 1, Data: words(number)})
				}
			}
			lines := described(capture)
			same(t, append([]string(nil), slices.Sorted(slices.Values(lines[len(servers)-len(test.missed):]))...), test.gaps)
		})
	}
}

func TestStampedMessagesStayApartAndOpenNoHole(t *testing.T) {
	capture := pcaptest.New()
	flow := retailFlow{capture, worldServer, retailClient, 0}
	const player, otherPlayer = 0x50000001, 0x50000040
	for _, f := range []transport.Fragment{
		{Sequence: 7, ID: 0x03000007, Count: 1, Data: words(1)},
		{Sequence: player, ID: 0x80000001, Count: 2, Data: words(2)},
		{Sequence: player, ID: 0x80000002, Count: 2, Data: words(3)},
		{Sequence: player, ID: 0x80000002, Count: 2, Index: 1, Data: words(30)},
		{Sequence: player, ID: 0x80000001, Count: 2, Index: 1, Data: words(20)},
		{Sequence: otherPlayer, ID: 0x80000000, Count: 1, Data: words(4)},
		{Sequence: otherPlayer, ID: 0x80000000, Count: 1, Data: words(4)},
		{Sequence: 8, ID: 0x03000008, Count: 1, Data: words(5)},
	} {
		flow.send(f)
	}
	_, records := imported(capture.Pcap())
	var got [][]byte
	for _, record := range records {
		got = append(got, record.Data)
	}
	same(t, got, [][]byte{words(1), words(3, 30), words(2, 20), words(4), words(5)})
}

func TestANewLoginHidesNoLossOfTheRunBefore(t *testing.T) {
	capture := pcaptest.New()
	first, second := capture.Session(), capture.Session()
	second.Client, second.Server = first.Client, worldServer
	for _, session := range []*pcaptest.Session{first, second} {
		session.Login("account", "password")
		for opcode := range uint32(3) {
			session.FromClient(words(1 + opcode))
		}
	}
	capture.Datagrams = slices.Delete(capture.Datagrams, 4, 5)
	if summary, _ := imported(capture.Pcap()); summary.LostMessages != 1 {
		t.Errorf("%+v", summary)
	}
}
