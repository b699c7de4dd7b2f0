package sessions

import (
	"cmp"
	"fmt"
	"net/netip"
	"slices"
	"strings"

	"brickshark/bundle"
	"brickshark/decode/lego/packet"
	"brickshark/decode/wire"
	"brickshark/viewer/game"
)

// Travel follows clients from server to server. Problems and Events each have one, so they tell the same.
type Travel struct {
	x        game.Capture
	legs     []*leg
	byNumber map[int]*leg
	trips    []*Trip
}

// leg is one of the index's connections.
type leg struct {
	first   int
	auth    bool
	account uint32
	user    string
	ip      netip.Addr
	reached bool // the client has shown more than that it is trying

	loggedIn      bool
	clientVersion uint32 // 0 until it is known
	player        int    // numbered by Finish
}

// Trip is a client being sent to a world.
type Trip struct {
	game.Transfer
	Arrival int    // the first record at that world, or game.None
	Words   string // what became of one that did not arrive, as a clause

	from *leg
	host string
	port uint16
}

// NewTravel has seen no record yet.
func NewTravel(x game.Capture) *Travel { return &Travel{x: x, byNumber: map[int]*leg{}} }

// TravelPackets is the packets that Travel looks at.
var TravelPackets = []packet.ID{
	packet.IDVersionConfirm, packet.IDLoginRequest, packet.IDLoginResponse, packet.IDValidation, packet.IDTransferToWorld,
	idOpenRequest, packet.IDOf(packet.RakNet, 10), packet.IDOf(packet.RakNet, 4),
}

var idOpenRequest = packet.IDOf(packet.RakNet, 9)

// Add takes a packet between a client and a server. It says so if that is a handshake whose version is not the client's.
func (t *Travel) Add(i int, record *bundle.Record, id packet.ID, body wire.Layout) (versions string) {
	if !slices.Contains(TravelPackets, id) {
		return ""
	}
	l := t.legOf(i, record)
	l.account, l.reached = max(l.account, record.Account), l.reached || id != idOpenRequest
	switch body := body.(type) {
	case *packet.ClientHandshake:
		l.clientVersion = body.NetVersion
	case *packet.ServerHandshake:
		return l.compare(body.NetVersion)
	case *packet.LiveServerHandshake:
		return l.compare(body.NetVersion)
	case *packet.LoginRequest:
		l.user = userKey(body.Username.Value)
	case *packet.Validation:
		l.user = userKey(body.Username.Value)
	case *packet.LoginResponse:
		if body.Code == packet.LoginSuccess && l.auth {
			l.loggedIn = true
			t.send(i, l, body.WorldIP.Value, body.WorldPort)
		}
	case *packet.TransferToWorld:
		t.send(i, l, body.IP.Value, body.Port)
	}
	return ""
}

func (t *Travel) legOf(i int, record *bundle.Record) *leg {
	number := t.x.Connection(i)
	if t.byNumber[number] == nil {
		peer, _ := netip.ParseAddrPort(record.Peer.String()) // exports have none
		t.byNumber[number] = &leg{first: i, auth: record.Source == bundle.SourceAuth, ip: peer.Addr()}
		t.legs = append(t.legs, t.byNumber[number])
	}
	return t.byNumber[number]
}

// userKey is "" for a name that an export has masked.
func userKey(name string) string {
	if strings.Trim(name, "x") == "" {
		return ""
	}
	return strings.ToLower(name)
}

func (l *leg) compare(serverVersion uint32) string {
	if l.clientVersion == 0 || l.clientVersion == serverVersion {
		return ""
	}
	return fmt.Sprintf("the client has net version %d and the server %d", l.clientVersion, serverVersion)
}

func (t *Travel) send(i int, from *leg, host string, port uint16) {
	trip := &Trip{Transfer: game.Transfer{Index: i}, Arrival: game.None, from: from, host: host, port: port}
	if host != "" || port != 0 {
		trip.Address = fmt.Sprintf("%s:%d", game.Printable(host), port)
	}
	t.trips = append(t.trips, trip)
}

// Finish says what became of each trip.
func (t *Travel) Finish() []*Trip {
	byPlayer := t.sortByPlayer()
	for _, trip := range t.trips {
		own := byPlayer[trip.from.player]
		next, _ := slices.BinarySearchFunc(own, trip.Index+1, func(l *leg, i int) int { return l.first - i })
		t.settle(trip, own[next:])
	}
	return t.trips
}

// sortByPlayer goes by the account, then by its name. A leg with neither, such as one that ended in the handshake,
// belongs to the latest player at its address.
func (t *Travel) sortByPlayer() (byPlayer [][]*leg) {
	accountOf := map[string]uint32{}
	for _, l := range t.legs {
		if l.user != "" && l.account != 0 {
			accountOf[l.user] = l.account
		}
	}
	players, latestAt := map[any]int{}, map[netip.Addr]int{}
	for _, l := range t.legs {
		var key any = l.user
		if account := cmp.Or(l.account, accountOf[l.user]); account != 0 {
			key = account
		}
		player, known := players[key]
		if key == "" {
			player, known = latestAt[l.ip]
		}
		if !known {
			player, byPlayer = len(byPlayer), append(byPlayer, nil)
		}
		l.player, players[key], latestAt[l.ip] = player, player, player
		byPlayer[player] = append(byPlayer[player], l)
	}
	return byPlayer
}

// settle takes the player's legs that began after the trip.
func (t *Travel) settle(trip *Trip, later []*leg) {
	since := func(time int64) float64 { return t.x.Seconds(time) - t.x.Seconds(t.x.Time(trip.Index)) }
	metadata := t.x.Metadata()
	realTimes := metadata["origin"] != bundle.OriginLive
	// A trip ends at a world, or with a new login that succeeds. One that fails may be someone else's.
	if end := slices.IndexFunc(later, func(l *leg) bool { return l.loggedIn || !l.auth && l.reached }); end >= 0 {
		later = later[:end+1]
	}
	if n := len(later) - 1; n >= 0 && !later[n].auth && later[n].reached {
		trip.Arrived, trip.Arrival = game.Arrived, later[n].first
		if realTimes {
			trip.Seconds = since(t.x.Time(trip.Arrival))
		}
		return
	}
	tried := slices.ContainsFunc(later, func(l *leg) bool { return !l.auth })
	sent, why := trip.describe(metadata["recorder"] != nil)
	partial := !realTimes || metadata["portable"] == true || metadata[game.ClipKey] != nil || metadata["target"] == "character"
	trip.Arrived = game.NeverArrived
	switch waited := since(t.x.End()); {
	case partial || t.x.LastLoss() > trip.Index:
		trip.Arrived, trip.Words = game.NotRecorded, sent+". Records may be missing, so whether it arrived is not known"
	case tried:
		trip.Words = sent + ", and never arrived: it tried, and nothing answered"
	case why != "":
		trip.Words = sent + ", and never arrived: " + why
	case len(later) > 0:
		trip.Words = fmt.Sprintf("%s, and never arrived: %.0f s later it was back at the auth server", sent, since(t.x.Time(later[0].first)))
	case waited > patience.Seconds():
		trip.Words = fmt.Sprintf("%s, and never arrived in the %.0f s that the capture goes on", sent, waited)
	default:
		trip.Arrived, trip.Words = game.NotRecorded, fmt.Sprintf("%s, and had not arrived when the capture ended %.1f s later", sent, waited)
	}
}

// describe says where the client was sent, and why it cannot get there if the address shows that.
// Brickshark's proxy records the server's address, and gives the client its own.
func (trip *Trip) describe(proxied bool) (sent, why string) {
	switch {
	case trip.Address == "":
		return "the client was sent on", ""
	case trip.port == 0:
		return "the client was sent to " + trip.Address, "no server has port 0"
	case proxied:
		return "the client was sent to the proxy's port for " + trip.Address, ""
	}
	client := trip.from.ip
	host, _ := netip.ParseAddr(trip.host)
	local := trip.host == "" || strings.EqualFold(trip.host, "localhost") || host.IsLoopback() || host.IsUnspecified()
	public := client.IsGlobalUnicast() && !client.IsPrivate()
	switch {
	case local && public:
		return "a remote client was sent to " + trip.Address, "to the client, that address is its own machine"
	case local && client.IsPrivate(): // it may be a container's host, so this alone proves nothing
		return fmt.Sprintf("a client at %s was sent to %s, which is its own machine", client, trip.Address), ""
	case host.IsPrivate() && public:
		return "a remote client was sent to " + trip.Address, "that address is private to the server's network"
	}
	return "the client was sent to " + trip.Address, ""
}
