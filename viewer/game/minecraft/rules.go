package minecraft

import (
	"cmp"
	"fmt"

	"brickshark/bundle"
	"brickshark/decode/minecraft/chat"
	"brickshark/decode/minecraft/packet"
	"brickshark/decode/minecraft/stream"
	"brickshark/decode/wire"
	"brickshark/viewer/game"
)

// The protocol's four states have stages of their names.
const (
	stageUnknown game.Stage = "Unknown" // the capture began later than the connection
	stageClosed  game.Stage = "Closed"
)

var stages = map[packet.State]game.Stage{
	packet.Handshaking: "Handshaking", packet.Status: "Status", packet.Login: "Login", packet.Play: "Play",
}

type rules struct {
	*game.Ledger
	x        game.Capture
	all      []*judged
	byNumber map[int]*judged
	missing  int // the latest record before which some of any connection may be missing
	seq      uint32
	exported bool
	clipped  bool
}

// judged is a connection as the rules follow it.
type judged struct {
	game.Connection
	stage    game.Stage
	inferred bool // the stage was adopted, and the way there was not seen
	doubted  bool // records have gone missing since the stage was last confirmed
	lossy    bool // records have gone missing at some time
	last     int
	heard    bool // the client has spoken; until then the capture may have only one side

	protocol         int32
	reached          packet.State
	asked, answered  bool // for the status, or to log in
	offered, encrypt bool
	joined           bool
	dismissal        string // the server's reason, in quotes
	keepAlives       keepAlives
}

var _ game.Unpacker = Game{}

// Unpack gives a packet's ID and body. A record with only a part of its packet is held to itself.
func (Game) Unpack(data []byte) []byte {
	if _, payload, err := packet.Load(data); err == nil {
		return payload
	}
	return data[1:]
}

// Rules follows each connection through the protocol's four states.
func (*Reading) Rules(x game.Capture, ledger *game.Ledger) game.Rules {
	return &rules{
		Ledger: ledger, x: x, byNumber: map[int]*judged{},
		exported: x.Metadata()["portable"] == true, clipped: x.Metadata()[game.ClipKey] != nil,
	}
}

func (k *rules) Damaged(i int) { k.missing = i }

func (k *rules) Add(i int, record *bundle.Record, read game.Legibility, _ bool) {
	// An export may be an excerpt, and only the jumps in its counter show where it was cut.
	if k.clipped || k.exported && i > 0 && record.Seq != k.seq+1 {
		k.missing = i
	}
	k.seq = record.Seq
	if record.IsGap() && record.Account == 0 {
		k.missing = i
		return
	}
	c := k.connectionOf(i, record)
	if k.missing > c.last || read == game.Broken {
		c.doubted, c.lossy, c.keepAlives = true, true, keepAlives{}
	}
	c.last = i
	kind := packet.Identify(record.Data)
	if record.IsGap() || stages[kind.State] == "" { // a row of a file's own is in no state
		return
	}
	c.heard = c.heard || record.FromClient()
	var body wire.Layout
	if read == game.Whole && (kind.State != packet.Play || judgedInPlay[kind]) {
		body = exactBody(k.x, i, record)
	}
	k.judge(c, i, record, kind.State, body)
	k.expectAnswers(c, record.Time)
}

var judgedInPlay = typesOf(
	&packet.PlayLogin{}, &packet.Respawn{}, &packet.KickDisconnect{}, &packet.KeepAlive{}, &packet.ClientKeepAlive{},
	&packet.Position{}, &packet.NamedEntitySpawn{},
)

func typesOf(bodies ...wire.Layout) map[packet.Type]bool {
	types := map[packet.Type]bool{}
	for _, body := range bodies {
		kind, _ := packet.TypeOf(body)
		types[kind] = true
	}
	return types
}

// exactBody is nil for a record that does not read exactly.
func exactBody(x game.Capture, i int, record *bundle.Record) wire.Layout {
	decoded, status := x.Decode(i, record)
	if p, is := decoded.(*packet.Packet); is && status == wire.Exact {
		return p.Body
	}
	return nil
}

func (k *rules) connectionOf(i int, record *bundle.Record) *judged {
	number := k.x.Connection(i)
	c := k.byNumber[number]
	if c == nil {
		c = &judged{stage: stageUnknown, last: i, protocol: packet.Protocol}
		k.Open(&c.Connection, number)
		c.Server = fmt.Sprint("server ", record.Instance)
		k.byNumber[number], k.all = c, append(k.all, c)
	}
	if c.Who == "" && k.x.PlayerOf(i) != nil {
		c.Who = k.x.PlayerOf(i).Name
	}
	return c
}

// judge adds a rung for a packet that changes the stage or means something for the login.
func (k *rules) judge(c *judged, i int, record *bundle.Record, state packet.State, body wire.Layout) {
	rung := func() game.Step {
		return game.Step{
			Index: i, Seconds: k.x.Seconds(record.Time), FromClient: record.FromClient(), Packet: k.x.KindAt(i).Name,
			State: c.stage, Inferred: c.inferred,
		}
	}
	before := c.stage
	against := c.admit(state)
	if against.Rule == "" {
		against = c.inspect(body)
	}
	if against.Rule != "" {
		k.Object(&c.Connection, rung(), against)
		return
	}
	if alive, is := body.(*packet.KeepAlive); is {
		c.keepAlives.send(alive.KeepAliveID, record.Time, rung())
	}
	if alive, is := body.(*packet.ClientKeepAlive); is {
		k.takeAnswer(c, alive.KeepAliveID, rung())
	}
	meaning := c.learn(body)
	if meaning == "" && c.stage == before {
		return
	}
	step := rung()
	step.Meaning = meaning
	if c.stage == stageClosed {
		step.Remark = "the server's reason is " + c.dismissal
		k.Enter(game.Finding{
			Index: i, Severity: game.Note, Rule: "disconnected", Connection: &c.Number, State: before, Packet: step.Packet,
			Message: fmt.Sprintf("%s in state %s: the server disconnected the client with %s.", step.Packet, before, c.dismissal),
		})
	}
	c.Steps = append(c.Steps, step)
}

// admit holds a packet's state against the connection's. Where records are missing, the packet is believed.
func (c *judged) admit(state packet.State) game.Objection {
	switch stage := stages[state]; {
	case c.stage == stageClosed:
		return game.Objection{Weight: game.Routine, Rule: "crossed", Why: "it was on its way when the server disconnected the client"}
	case c.stage == stage:
	case c.stage == stageUnknown && state == packet.Handshaking:
		c.enter(state)
	case c.stage == stageUnknown || c.doubted || !c.heard:
		c.enter(state)
		c.inferred, c.lossy = true, true
	default:
		return game.Objection{Weight: game.Illegal, Rule: "wrong-state", Why: "it belongs to the state " + string(stage)}
	}
	c.doubted = c.doubted && state != packet.Play
	return game.Objection{}
}

func (c *judged) enter(state packet.State) {
	c.stage, c.reached, c.inferred = stages[state], state, false
}

// inspect knows the order within a state. What a loss could explain is not held against a packet.
func (c *judged) inspect(body wire.Layout) (against game.Objection) {
	illegal := func(broken bool, rule, why string) {
		if broken {
			against = game.Objection{Weight: game.Illegal, Rule: rule, Why: why}
		}
	}
	switch body := body.(type) {
	case *packet.SetProtocol:
		illegal(body.NextState != int32(packet.Status) && body.NextState != int32(packet.Login), "no-such-state", "it asks neither for the status nor to log in")
	case *packet.LoginStart, *packet.StatusPingStart:
		illegal(c.asked, "asked-twice", "the client has asked already")
	case *packet.LoginSuccess, *packet.LoginEncryptionBegin, *packet.StatusServerInfo:
		illegal(!c.asked && !c.lossy, "unasked", "the client has not asked for it")
	case *packet.LoginClientEncryptionBegin:
		illegal(!c.offered && !c.lossy, "unasked", "the server has not asked for it")
	case *packet.Position, *packet.Respawn, *packet.NamedEntitySpawn:
		if !c.joined && !c.lossy {
			against = game.Objection{Weight: game.Odd, Rule: "no-world", Why: "the client has no world before the server's login packet"}
		}
	}
	return against
}

// learn takes a legal packet, and says what it means if it is a rung.
func (c *judged) learn(body wire.Layout) (meaning string) {
	switch body := body.(type) {
	case *packet.SetProtocol:
		c.protocol = body.ProtocolVersion
		c.enter(packet.State(body.NextState))
		return "the client speaks " + stream.VersionName(c.protocol)
	case *packet.StatusPingStart:
		c.asked = true
		return "the client asks for the server list's entry"
	case *packet.StatusServerInfo:
		c.answered = true
		return "the server answers"
	case *packet.LoginStart:
		c.asked, c.Who = true, body.Username.Value
		return "the client gives its name"
	case *packet.LoginEncryptionBegin:
		c.offered = true
		return "the server is in online mode"
	case *packet.LoginClientEncryptionBegin:
		c.encrypt = true
		return "all that follows is encrypted"
	case *packet.LoginCompress:
		if body.Threshold >= 0 {
			return fmt.Sprintf("packets from %d bytes up are compressed", body.Threshold)
		}
	case *packet.LoginSuccess:
		c.Who = body.Username.Value
		c.enter(packet.Play)
		return "the server accepts the player"
	case *packet.PlayLogin:
		c.joined = true
		return "the player enters " + dimensionName(int32(body.Dimension))
	case *packet.Respawn:
		return "the player respawns in " + dimensionName(body.Dimension)
	case *packet.LoginDisconnect:
		c.stage, c.inferred, c.dismissal = stageClosed, false, quoteReason(body.Reason)
	case *packet.KickDisconnect:
		c.stage, c.inferred, c.dismissal = stageClosed, false, quoteReason(body.Reason)
	}
	return ""
}

func quoteReason(reason wire.Text) string { return game.Quote(chat.Plain(reason.Value)) }

func dimensionName(dimension int32) string {
	names := map[int32]string{-1: "the Nether", 0: "the Overworld", 1: "the End"}
	return cmp.Or(names[dimension], fmt.Sprint("dimension ", dimension))
}

func (k *rules) Finish() {
	for _, c := range k.all {
		c.Who = cmp.Or(c.Who, "Unknown client")
		c.Outcome, c.Failed = c.outcome()
		awaited := c.awaited()
		if awaited == "" {
			continue
		}
		c.Outcome, c.Failed = "It ended while waiting for "+awaited+".", !c.lossy && k.missing <= c.last
		if name := k.x.KindAt(c.last).Name; c.Failed {
			k.Enter(game.Finding{
				Index: c.last, Severity: game.Note, Rule: "unanswered", Connection: &c.Number, State: c.stage, Packet: name,
				Message: fmt.Sprintf("After %s, in state %s: nothing more came while waiting for %s.", name, c.stage, awaited),
			})
		}
	}
}

// awaited is what the connection needed next when its records end, or "".
func (c *judged) awaited() string {
	switch {
	case c.stage == stages[packet.Status] && c.asked && !c.answered:
		return "the server's status"
	case c.stage != stages[packet.Login] || c.encrypt || c.protocol != packet.Protocol:
		return ""
	case c.offered:
		return "the client to start encrypting"
	case c.asked:
		return "the server to answer the login"
	}
	return "the client to give its name"
}

func (c *judged) outcome() (sentence string, failed bool) {
	switch {
	case c.stage == stageClosed && c.reached == packet.Play:
		return "Played, until the server disconnected it with " + c.dismissal + ".", true
	case c.stage == stageClosed:
		return "The login was refused with " + c.dismissal + ".", true
	case c.reached == packet.Play && c.keepAlives.overdue:
		return "Played, until it stopped answering the server's keep-alives.", true
	case c.reached == packet.Play:
		return "Played.", false
	case c.reached == packet.Status:
		return "Asked for the server list's entry.", false
	case c.protocol != packet.Protocol:
		return "It speaks " + stream.VersionName(c.protocol) + ", so how far it came cannot be read.", false
	case c.encrypt:
		return "It is encrypted, so how far it came cannot be read.", false
	}
	return "Too little was recorded to tell how far it came.", false
}
