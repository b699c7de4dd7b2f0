package pcapimport

import (
	"cmp"
	"fmt"
	"net/netip"
	"slices"
	"strconv"
	"strings"

	"brickshark/bundle"
	"brickshark/bundle/format"
	"brickshark/decode/lego/packet"
	"brickshark/decode/lego/raknet"
)

// The ports of a stock server.
const authPort, firstWorldPort, lastWorldPort = 1001, 3000, 3999

// link is what the survey learns of one connection, if it is one.
type link struct {
	ends   [2]netip.AddrPort
	server int  // which end that is
	placed bool // the traffic has shown that

	isGame      bool
	fromStart   bool // some of its handshake is there
	hasPackets  bool // of the game, that can be read
	unencrypted bool
	cipher      *raknet.Cipher
	sealed      int // datagrams that no key opened
	unsealed    int
	source      bundle.Source
	services    [packet.Master + 1]bool
	arrived     [2]arrivals // by sender
}

// survey is the first pass. It finds the game's connections, their keys, and which messages never come.
type survey struct {
	router  router
	opener  opener
	links   []*link
	keys    []format.Key
	ciphers []*raknet.Cipher
	used    []bool
}

func newSurvey(keys []format.Key) *survey {
	s := &survey{keys: keys, used: make([]bool, len(keys))}
	for _, key := range keys {
		s.ciphers = append(s.ciphers, raknet.NewCipher(key.Bytes))
	}
	return s
}

func (s *survey) add(now int64, d format.Datagram) {
	number, ends, sender, found := s.router.find(now, d)
	if !found {
		return
	}
	if number == len(s.links) {
		s.links = append(s.links, &link{ends: ends})
	}
	l := s.links[number]
	if id, isBare := bareID(d.Payload); isBare {
		if id == raknet.IDOpen || id == raknet.IDOpened && l.sealed+l.unsealed == 0 {
			l.isGame, l.fromStart = true, true
			l.place(sender, id == raknet.IDOpened)
		}
		return
	}
	came := s.opener.open(l, d)
	const mostTries = 8 // more than one, in case the first is damaged
	if came == sealed && l.cipher == nil && l.sealed < mostTries && s.findKey(l, d.Payload) {
		came = s.opener.open(l, d)
	}
	if came == sealed {
		l.sealed++
		return
	}
	l.unsealed++
	if came != malformed {
		for _, f := range s.opener.Frames {
			l.learn(sender, f, came)
		}
	}
}

// findKey marks every key that fits, since a file may have one twice.
func (s *survey) findKey(l *link, payload []byte) bool {
	for i, cipher := range s.ciphers {
		if s.opener.decrypt(cipher, payload) {
			l.cipher, l.isGame, s.used[i] = cipher, true, true
		}
	}
	return l.cipher != nil
}

func (l *link) place(sender int, isServer bool) {
	if !l.placed {
		l.placed, l.server = true, sender
		if !isServer {
			l.server = 1 - sender
		}
	}
}

// serviceOf is the service of a frame that starts a game packet.
func serviceOf(f raknet.Frame) (service packet.Service, isGame bool) {
	id := packet.Identify(f.Data)
	const pastAllNumbers = 1 << 10
	return id.Service(), f.Split.Index == 0 && id.Service() <= packet.Master && id.Number() < pastAllNumbers
}

func (l *link) learn(sender int, f raknet.Frame, came form) {
	id, starts := f.Data[0], f.Split.Index == 0
	service, isGame := serviceOf(f)
	if l.isGame || isGame || f.Number < 1<<24 { // other traffic seldom parses with so low a number
		l.arrived[sender].add(f)
	}
	switch {
	case isGame:
		l.isGame, l.services[service] = true, true
		if service == packet.Auth || service == packet.World || service == packet.Client {
			l.place(sender, service == packet.Client)
		}
		l.noteHandshake(sender, f.Data)
	case starts && f.Number == 0 && id == raknet.IDConnect && string(f.Data[1:]) == "3.25 ND1":
		l.isGame, l.fromStart = true, true
		l.place(sender, false)
	}
	if l.isGame && starts {
		l.hasPackets = l.hasPackets || id >= raknet.IDFirstApplication && f.Split.Count == 0
		l.unencrypted = l.unencrypted || came == plain && l.cipher == nil && (isGame || id == raknet.IDConnected)
	}
}

// noteHandshake takes a server's word for what it is.
func (l *link) noteHandshake(sender int, data []byte) {
	const serviceAt = 16
	if l.placed && sender == l.server && packet.Identify(data) == packet.IDVersionConfirm && len(data) > serviceAt {
		l.source = map[packet.Service]bundle.Source{packet.Auth: bundle.SourceAuth, packet.World: bundle.SourceWorld}[packet.Service(data[serviceAt])]
	}
}

// shownSource is 0 if no packet shows the kind of server.
func (l *link) shownSource() bundle.Source {
	switch {
	case l.source != 0:
		return l.source
	case l.services[packet.Master]:
		return bundle.SourceMaster
	case l.services[packet.Auth]:
		return bundle.SourceAuth
	case l.services[packet.World]:
		return bundle.SourceWorld
	case l.services[packet.Chat] && !l.services[packet.Client] && !l.services[packet.Common]:
		return bundle.SourceChat
	}
	return 0
}

func isStockPort(end netip.AddrPort) bool {
	return end.Port() == authPort || end.Port() >= firstWorldPort && end.Port() <= lastWorldPort
}

// conclude settles what only the whole pcap shows, and reports whether any of it is the game's.
func (s *survey) conclude() (found bool) {
	servers := map[netip.AddrPort]bundle.Source{}
	for _, l := range s.links {
		if l.isGame && l.placed {
			servers[l.ends[l.server]] = cmp.Or(servers[l.ends[l.server]], l.shownSource())
		}
	}
	isServer := func(end netip.AddrPort) bool {
		_, known := servers[end]
		return known
	}
	for _, l := range s.links {
		// Encrypted traffic that began earlier shows only its sizes and its port.
		const enough = 16
		if l.sealed > 0 && l.unsealed == 0 {
			l.isGame = l.isGame || slices.ContainsFunc(l.ends[:], isServer) || l.sealed >= enough && slices.ContainsFunc(l.ends[:], isStockPort)
		}
		if !l.isGame {
			continue
		}
		found = true
		for _, test := range []func(netip.AddrPort) bool{isServer, isStockPort} {
			if at := slices.IndexFunc(l.ends[:], test); at >= 0 {
				l.place(at, true)
			}
		}
		l.place(0, l.ends[0].Port() < l.ends[1].Port())
		byPort := bundle.SourceWorld
		if l.ends[l.server].Port() == authPort {
			byPort = bundle.SourceAuth
		}
		l.source = cmp.Or(l.shownSource(), servers[l.ends[l.server]], byPort)
	}
	return found
}

func (s *survey) keyNotices() []string {
	var lines []string
	for i, key := range s.keys {
		if !s.used[i] {
			lines = append(lines, strconv.Itoa(key.Line))
		}
	}
	const mostListed = 8
	isEncrypted := slices.ContainsFunc(s.links, func(l *link) bool { return l.isGame && (l.cipher != nil || l.sealed > 0 && !l.hasPackets) })
	switch {
	case len(lines) == 0 || !isEncrypted:
		return nil
	case len(lines) == len(s.keys):
		return []string{"No key in the file fits a connection of this pcap. Each connection has its own AES key, which is not the login's session key."}
	case len(lines) == 1:
		return []string{fmt.Sprintf("The key on line %s fits no connection of this pcap.", lines[0])}
	case len(lines) > mostListed:
		lines = append(lines[:mostListed], fmt.Sprintf("and %d more", len(lines)-mostListed))
	}
	return []string{fmt.Sprintf("The keys on lines %s fit no connection of this pcap.", strings.Join(lines, ", "))}
}
