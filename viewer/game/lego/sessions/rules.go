package sessions

import (
	"fmt"
	"time"

	"brickshark/bundle"
	"brickshark/bundle/lego/stream"
	"brickshark/decode/lego/packet"
	"brickshark/decode/lego/replica"
	"brickshark/decode/wire"
	"brickshark/viewer/game"
)

// The limits are ours. Times are measured on the records' clock.
const (
	patience    = 30 * time.Second // for a state that should be brief
	sameAttempt = 5 * time.Second  // within which a handshake is not a new connection's
	maxChat     = 1024             // UTF-16 units
)

type rules struct {
	*game.Ledger
	x                       game.Capture
	exported, inventedTimes bool
	clipped                 bool // records are missing, and nothing shows where
	excerpt                 bool

	hosts    map[server]*host
	all      []*connection
	byNumber map[int]*connection // the index's
	latest   map[endpoint]*connection
	travel   *Travel
	pcap     pcapFacts

	codec    wire.Codec
	start    replica.Packet
	bodiless packet.Packet
}

// New has seen no record yet.
func New(x game.Capture, ledger *game.Ledger) game.Rules {
	return &rules{
		Ledger: ledger, x: x, exported: x.Metadata()["portable"] == true, inventedTimes: x.Metadata()["origin"] == bundle.OriginLive,
		clipped: x.Metadata()[game.ClipKey] != nil, hosts: map[server]*host{}, byNumber: map[int]*connection{}, latest: map[endpoint]*connection{},
		travel: NewTravel(x), pcap: readPcapFacts(x.Metadata()),
	}
}

func (k *rules) Add(i int, record *bundle.Record, read game.Legibility, found bool) {
	k.follow(i, record, k.glance(i, record, read), found)
}

// glance decodes as much of a packet as the rules look at, or is nil. Most of the traffic is replica packets, game
// messages and position updates, whose bodies they do not need.
func (k *rules) glance(i int, record *bundle.Record, read game.Legibility) wire.Layout {
	switch kind := k.x.KindAt(i); {
	case read != game.Broken && replica.Is(record.Data) && k.start.Glance(&k.codec, record.Data):
		return &k.start
	case read != game.Whole:
		return nil
	case kind.IsMessage || kind.Claims:
		return &k.bodiless
	}
	decoded, _ := k.x.Decode(i, record)
	return decoded
}

func (k *rules) Damaged(i int) {
	for _, h := range k.hosts {
		h.missing = i
	}
}

func (k *rules) Finish() {
	k.followTrips()
	for _, c := range k.all {
		if c.attempt != nil {
			k.concludeAttempt(c)
			continue
		}
		if k.excerpt || c.host.missing > c.last {
			c.missed()
		}
		k.closeAsSeen(c)
		k.noteEnd(c)
		c.conclude(k.x)
	}
	k.joinRoutes()
}

// host is what is known of one server.
type host struct {
	seq       uint32
	heard     bool
	missing   int // the latest record before which some may be missing
	broadcast replicas
	players   map[int64]bool
}

func (k *rules) hostOf(i int, record *bundle.Record) *host {
	key := server{record.Source, game.WorldOf(record)}
	h := k.hosts[key]
	if h == nil {
		h = &host{broadcast: replicas{}, players: map[int64]bool{}}
		k.hosts[key] = h
	}
	// An export may be an excerpt, and only the jumps in its servers' counters show where it was cut.
	if record.IsGap() || k.clipped || k.exported && h.heard && record.Seq != h.seq+1 {
		h.missing, k.excerpt = i, k.excerpt || !record.IsGap()
	}
	h.seq, h.heard = record.Seq, true
	return h
}

// connectionOf follows the index, which starts a new connection at every handshake and at every change of zone.
func (k *rules) connectionOf(i int, record *bundle.Record, in *message, h *host) *connection {
	number, at := k.x.Connection(i), endpointOf(record)
	c := k.byNumber[number]
	// In imported captures the header's zone changes in mid-connection, when the server names it.
	if in.class == loadZone && record.Peer == 0 {
		if before := k.latest[endpoint{server: server{source: record.Source}, account: at.account}]; before != nil && before.state == Validating {
			c, before.trusted = before, max(before.trusted, h.missing)
			k.byNumber[number] = c
		}
	}
	if c != nil {
		return c
	}
	c = k.latest[at]
	if c == nil || in.class != clientHello || !k.isSameAttempt(c, record, h) {
		c = &connection{
			machine: newMachine(record.Source == bundle.SourceAuth), world: at.server.world, first: i, trusted: i,
			replicas: replicas{},
		}
		k.Open(&c.Connection, number)
		k.introduce(c, record)
		k.all = append(k.all, c)
	} else if c.inferred {
		// So the connection was not under way when the capture began: its client spoke first.
		c.machine, c.Steps = newMachine(c.auth), c.Steps[:0]
		c.state, c.played = Connected, false
		k.object(c.first, c, &message{fromClient: true}, objection(game.Illegal, "before-handshake", "the handshake is not complete"))
	}
	k.byNumber[number], k.latest[at] = c, c
	return c
}

// isSameAttempt reports whether a handshake belongs to a connection that has only just begun.
func (k *rules) isSameAttempt(c *connection, record *bundle.Record, h *host) bool {
	if h.missing > c.first || record.Time-k.x.Time(c.first) > sameAttempt.Microseconds() || c.isOver() {
		return false
	}
	if c.state == Connected {
		return true
	}
	greeting := c.state == Greeted || c.state == Ready && c.trouble == ""
	return record.Peer != 0 && (c.inferred && !c.serverSpoke || !c.inferred && greeting)
}

// follow gives a record to its connection's machine. decoded is nil if it did not read. If it has a finding already
// it gets no second one but an error.
func (k *rules) follow(i int, record *bundle.Record, decoded wire.Layout, found bool) {
	h := k.hostOf(i, record)
	object, _ := decoded.(*replica.Packet)
	if object != nil && object.Op == replica.Construction && object.Header.LOT == replica.PlayerLOT {
		h.players[object.Header.ID] = true
	}
	if !stream.IsClients(record) {
		if object != nil && record.Flags&bundle.Broadcast != 0 && object.Op != replica.Update {
			h.broadcast[object.NetworkID] = holder{object.Header.ID, object.Op == replica.Construction, i}
		}
		return
	}
	in, body := summarise(record, decoded)
	c := k.connectionOf(i, record, &in, h)
	if h.missing > c.trusted {
		c.trusted = h.missing
		c.missed()
	}
	c.host, c.last, c.serverSpoke, c.account = h, i, c.serverSpoke || !in.fromClient, max(c.account, record.Account)
	if decoded == nil && in.class != wrongWay {
		if replica.Is(record.Data) {
			c.trusted = i
		} else if in.class != harmless && in.class != action && in.class != scene && in.class != shout {
			c.missed()
		}
		return
	}
	in.versions = k.travel.Add(i, record, in.id, body)
	if c.leg == nil {
		c.leg = k.travel.byNumber[k.x.Connection(i)]
	}
	if in.versions != "" {
		k.noteOn(c, i, "versions-differ", in.versions)
	}
	if c.attempt != nil {
		k.followAttempt(i, c, &in, record)
		return
	}
	against := k.step(i, c, &in, body)
	if object != nil && against.Weight != game.Illegal && !c.isOver() {
		if about := c.replicas.apply(i, object, h.broadcast, c.first, c.trusted); against.Rule == "" || about.Weight == game.Illegal {
			against = about
		}
	}
	if against.Rule == "" && in.fromClient {
		against = c.inspect(&in, record, body, h)
	}
	if against.Rule != "" && (!found || against.Weight == game.Illegal) {
		k.object(i, c, &in, against)
	}
}

func summarise(record *bundle.Record, decoded wire.Layout) (in message, body wire.Layout) {
	in = message{id: packet.Identify(record.Data), fromClient: record.FromClient()}
	in.class = classify(in.id, in.fromClient)
	if p, isPacket := decoded.(*packet.Packet); isPacket && in.class != wrongWay {
		body = p.Body
	}
	switch body := body.(type) {
	case *packet.LoginResponse:
		if body.Code == packet.LoginSuccess {
			in.class = accepted
		}
	case *packet.CharacterLogin:
		in.character = body.ID
	case *packet.CharacterList:
		for _, listed := range body.Characters {
			in.listed = append(in.listed, listed.ID)
		}
	}
	return in, body
}

// step runs the machine, and keeps the ladder and the time.
func (k *rules) step(i int, c *connection, in *message, body wire.Layout) game.Objection {
	before, wasSure := c.state, c.doubt == sure
	against := c.step(in)
	if against.Rule != "" {
		return against
	}
	remark := c.learn(in, body)
	if c.state == before && remark == "" {
		return against
	}
	if waited := time.Duration(k.x.Time(i)-c.lastTime) * time.Microsecond; wasSure && awaited[before] != "" && waited > patience && !k.inventedTimes {
		k.Enter(game.Finding{
			Index: i, Severity: game.Note, Rule: "slow", Connection: &c.Number, State: before, Packet: in.id.Name(),
			Message: fmt.Sprintf("%s in state %s: the connection had waited %.0f s for %s.", in.id.Name(), before, waited.Seconds(), awaited[before]),
		})
	}
	c.incomplete = c.incomplete || c.isOver() && !wasSure && awaited[before] != ""
	c.lastTime = k.x.Time(i)
	if c.state == Closed {
		clear(c.replicas)
	}
	c.Steps = append(c.Steps, k.rung(i, c, in, remark))
	return against
}

func (k *rules) rung(i int, c *connection, in *message, remark string) game.Step {
	return game.Step{
		Index: i, Seconds: k.x.Seconds(k.x.Time(i)), FromClient: in.fromClient, Packet: k.x.KindAt(i).Name, State: c.state,
		Inferred: c.inferred, Remark: remark,
	}
}

// inspect looks into a client's packet that came at a legal moment.
func (c *connection) inspect(in *message, record *bundle.Record, body wire.Layout, h *host) game.Objection {
	if _, isMessage := in.id.Message(); isMessage {
		if to := packet.Addressee(record.Data); c.own != 0 && to != c.own && h.players[to] {
			return objection(game.Odd, "other-player", "it is addressed to another player, and DarkflameServer drops it")
		}
	}
	if chat, isChat := body.(*packet.ChatRequest); isChat && chat.Length > maxChat+1 {
		return objection(game.Odd, "long-text", fmt.Sprintf("its text has %d characters, and more than %d are not expected", chat.Length-1, maxChat))
	}
	return game.Objection{}
}

func (k *rules) object(i int, c *connection, in *message, against game.Objection) {
	k.Object(&c.Connection, k.rung(i, c, in, ""), against)
}

// noteEnd says what a connection was left without.
func (k *rules) noteEnd(c *connection) {
	f := game.Finding{Index: c.last, Severity: game.Note, Connection: &c.Number, State: c.state, Inferred: c.inferred}
	why := "the connection's close was not recorded"
	switch step := c.entered(); {
	case c.state == Closed:
		return
	case awaited[c.state] != "" && c.doubt == sure && step != nil:
		f.Index, f.Rule, why = step.Index, "unanswered", "the capture ends while waiting for "+awaited[c.state]
	default:
		f.Rule, f.Routine = "no-close", true
	}
	f.Packet = k.x.KindAt(f.Index).Name
	last := game.Step{State: c.state, Inferred: c.inferred}
	f.Message = fmt.Sprintf("After %s, in state %s: %s.", f.Packet, last.StateName(), why)
	k.Enter(f)
}
