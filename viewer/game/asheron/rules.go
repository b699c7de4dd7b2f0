package asheron

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"brickshark/bundle"
	"brickshark/decode/asheron/message"
	"brickshark/decode/asheron/transport"
	"brickshark/decode/wire"
	"brickshark/viewer/game"
	"brickshark/world3d"
)

const unknownClient = "Unknown client"

type rules struct {
	*game.Ledger
	x         game.Capture
	reading   *reading
	referrals referrals
	all       []*connection
	byWorld   map[world3d.WorldID]*connection
	missing   int // the latest record before which some of any connection may be missing
	seq       uint32
	exported  bool
	clipped   bool
}

type connection struct {
	game.Connection
	machine
	last         int
	cookie       uint64   // 0 unless known
	listed       []uint32 // nil unless the latest list is known
	referred     bool     // another server sent the client here, in whatever state it was
	heard        bool     // the client has spoken; until then the capture may have only one side
	played       bool
	entered      bool // the server has taken the character into the world
	unverifiable bool
	trouble      string
}

func (r *reading) Rules(x game.Capture, ledger *game.Ledger) game.Rules {
	return &rules{
		Ledger: ledger, x: x, reading: r, byWorld: map[world3d.WorldID]*connection{},
		exported: x.Metadata()["portable"] == true, clipped: x.Metadata()[game.ClipKey] != nil,
	}
}

func (k *rules) Damaged(i int) { k.missing = i }

func (k *rules) Add(i int, record *bundle.Record, read game.Legibility, found bool) {
	// An export may be an excerpt, and only the jumps in its counter show where it was cut.
	if k.clipped || k.exported && i > 0 && record.Seq != k.seq+1 {
		k.missing = i
	}
	k.seq = record.Seq
	c := k.byWorld[game.WorldOf(record)]
	if c == nil {
		c = &connection{machine: machine{state: unknown}, last: i}
		k.Open(&c.Connection, k.x.Connection(i))
		k.byWorld[game.WorldOf(record)], k.all = c, append(k.all, c)
	}
	if k.missing > c.last || record.IsGap() {
		c.unsure, c.listed = true, nil
	}
	c.last = i
	if record.IsGap() {
		return
	}
	c.heard = c.heard || record.FromClient()
	c.unsure = c.unsure || !c.heard
	k.checksum(i, c, record)
	if read == game.Whole {
		k.referrals.add(k.x, i, record)
	}
	before := k.rung(i, c, record)
	against, remark := k.step(i, c, record, read == game.Whole)
	if against.Rule != "" && (!found || against.Weight == game.Illegal) {
		k.Object(&c.Connection, before, against)
	} else if after := k.rung(i, c, record); after.State != before.State || remark != "" {
		after.Remark = remark
		c.Steps = append(c.Steps, after)
	}
}

func (k *rules) rung(i int, c *connection, record *bundle.Record) game.Step {
	return game.Step{
		Index: i, Seconds: k.x.Seconds(record.Time), FromClient: record.FromClient(), Packet: k.x.KindAt(i).Name,
		State: c.state, Inferred: c.inferred,
	}
}

func (k *rules) checksum(i int, c *connection, record *bundle.Record) {
	switch verdict := transport.Verdict(record.Mask); {
	case verdict == transport.Bad:
		k.Object(&c.Connection, k.rung(i, c, record), objection(game.Illegal, "checksum", "a packet that brought it has a wrong checksum"))
	case verdict == transport.Unverifiable && !c.unverifiable && !k.clipped:
		c.unverifiable = true
		k.Enter(game.Finding{
			Index: i, Severity: game.Note, Rule: "unverifiable", Connection: &c.Number,
			Message: "Encrypted checksums cannot be checked from here on: the capture lacks this connection's handshake, or too many packets since.",
		})
	}
}

// step looks into the few messages whose content counts, and runs the machine.
func (k *rules) step(i int, c *connection, record *bundle.Record, whole bool) (against game.Objection, remark string) {
	id := message.Identify(record.Data)
	kind := classify(id, game.DirectionOf(record))
	var body any
	if whole && kind != play && kind != wrongWay {
		decoded, _ := k.x.Decode(i, record)
		body = decoded.(*message.Message).Body
	}
	against = c.inspect(body, kind)
	if against.Rule == "" {
		against = c.step(kind, record.FromClient())
	}
	if against.Rule != "" {
		return against, ""
	}
	c.learn(id, body)
	c.played = c.played || kind == play
	if c.Who == "" && c.played && k.x.PlayerOf(i) != nil {
		c.Who = k.x.PlayerOf(i).Label()
	}
	remark = refusal(k.x, i, record)
	if remark != "" {
		c.trouble = cmp.Or(c.trouble, remark)
	}
	return against, remark
}

func (c *connection) inspect(body any, kind class) game.Objection {
	switch body := body.(type) {
	case *message.Cookie:
		if kind == answer && c.state == connecting && c.cookie != 0 && body.Cookie != c.cookie {
			return objection(game.Illegal, "wrong-cookie", "the cookie is not the one that the server gave")
		}
	case *message.EnterWorld:
		if c.state == selecting && c.listed != nil && !slices.Contains(c.listed, body.CharacterID) {
			return objection(game.Illegal, "unlisted-character", "the character is not in the server's last list")
		}
	}
	return game.Objection{}
}

// learn notes what a legal message says of the connection.
func (c *connection) learn(id message.ID, body any) {
	switch body := body.(type) {
	case *message.ConnectRequest:
		c.cookie = body.Cookie
	case *message.CharacterList:
		c.listed = []uint32{}
		for _, character := range body.Characters {
			c.listed = append(c.listed, character.CharacterID)
		}
	}
	switch {
	case id == message.IDWorldLoginRequest:
		c.referred = true
	case id == message.IDConnectResponse && c.referred:
		c.unsure = true
	case id == message.IDCharacterCreateResponse: // a new or restored character is played without a new list
		c.listed = nil
	case id == message.IDCharacterError && c.state == inTheWorld && !c.entered:
		c.state = selecting
	case id == message.IDPlayerDescription || id == message.IDPlayerCreate:
		c.trouble = ""
	}
	c.entered = c.state == inTheWorld && (c.entered || id.Family() == message.Event || id == message.IDPlayerCreate)
}

var refusals = map[message.ID]string{
	message.IDCharacterError: "the server refused", message.IDAccountBoot: "the server dropped the client",
	message.IDAccountBanned: "the account is banned", message.IDNetError: "a network error", message.IDNetErrorDisconnect: "a network error",
}

// refusal says why a message turns a client away, or is "" for any other.
func refusal(x game.Capture, i int, record *bundle.Record) string {
	why := refusals[message.Identify(record.Data)]
	if why == "" {
		return ""
	}
	for _, f := range x.Describe(i, record).Root.Children {
		if text, _ := f.Value.(string); text != "" && f.Kind == wire.Typed {
			why += ", " + game.Quote(text)
		} else if f.Name == "reason" {
			why += ": " + cmp.Or(strings.ToLower(strings.ReplaceAll(f.Label, "_", " ")), fmt.Sprint("error ", f.Value))
		}
	}
	return why
}

func (k *rules) Finish() {
	for n, c := range k.all {
		c.Who, c.Server = cmp.Or(c.Who, unknownClient), fmt.Sprint("session ", n+1)
		reached := unknown
		for _, step := range c.Steps {
			if step.State != closed {
				reached = step.State
			}
		}
		switch waitedFor := awaited[reached]; {
		case c.trouble != "" && !c.played:
			c.Outcome, c.Failed = "The login failed: "+c.trouble+".", true
		case c.trouble != "":
			c.Outcome, c.Failed = "Played, until "+c.trouble+".", true
		case waitedFor != "":
			c.Outcome, c.Failed = "It ended while waiting for "+waitedFor+".", !c.unsure && k.missing <= c.last
		case c.played:
			c.Outcome = "Played."
		case reached == unknown:
			c.Outcome = "Too little was recorded to tell how far it came."
		default:
			c.Outcome = "Reached the list of characters."
		}
		if awaited[c.state] != "" && c.Failed {
			k.Enter(game.Finding{
				Index: c.last, Severity: game.Note, Rule: "unanswered", Connection: &c.Number, State: c.state, Packet: k.x.KindAt(c.last).Name,
				Message: fmt.Sprintf("After %s, in state %s: the capture ends while waiting for %s.", k.x.KindAt(c.last).Name, c.state, awaited[c.state]),
			})
		}
	}
	k.noteTroubles()
	k.joinRoutes()
}
