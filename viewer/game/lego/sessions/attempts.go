package sessions

import (
	"cmp"
	"fmt"

	"brickshark/bundle"
	"brickshark/bundle/lego/pcapimport"
	"brickshark/decode/lego/packet"
	"brickshark/decode/lego/raknet"
	"brickshark/viewer/game"
)

// The states of RakNet's handshake, which only a pcap shows.
const (
	Calling   State = "Calling"
	Answered  State = "Answered"
	Asking    State = "Asking"
	Offered   State = "Offered"
	Keyed     State = "Keyed"
	Admitted  State = "Admitted"
	Encrypted State = "Encrypted"
)

// handshakeStep is a message of the handshake, and what it means if nothing follows.
type handshakeStep struct {
	id             uint32
	state          State
	meaning, stuck string
}

var handshake = []handshakeStep{
	{raknet.IDOpen, Calling, "the client asks to open a connection", "Nothing answered"},
	{raknet.IDOpened, Answered, "the server answers", "The server answered, but the client did not go on"},
	{raknet.IDConnect, Asking, "the client asks to be let in", "The server answered at first, but not the request to be let in"},
	{raknet.IDKeyOffer, Offered, "the server starts the key exchange", "The client did not answer the key exchange"},
	{raknet.IDKeyAnswer, Keyed, "the client answers the key exchange", "The server did not finish the key exchange"},
	{raknet.IDAccepted, Admitted, "the server lets the client in", "The server let the client in, but the client did not confirm it"},
	{raknet.IDConnected, Connected, "the client confirms", "It connected, but no game packet followed"},
	{packet.IDEncrypted.Number(), Encrypted, "the rest needs this connection's key", ""},
}

var otherRefusals = map[uint32]string{
	raknet.IDAttemptFailed: "the server gave up", raknet.IDAlreadyConnected: "the server has this address and port as connected already",
}

// attempt is a connection of which a pcap gave no game packet.
type attempt struct {
	reached   int // steps of the handshake
	at        int // the record that got that far
	calls     int
	datagrams [2]int // encrypted ones, by bundle.Direction
}

// pcapFacts is what a pcap's metadata says of its connections.
type pcapFacts map[pcapKey]pcapimport.Connection

// pcapKey has the attempt, or else the other two.
type pcapKey struct {
	attempt uint32
	start   int64
	port    uint16
}

func readPcapFacts(metadata bundle.Metadata) pcapFacts {
	facts := pcapFacts{}
	for _, c := range pcapimport.SummaryOf(metadata).Connections {
		key := pcapKey{attempt: c.Attempt}
		if c.Attempt == 0 {
			key = pcapKey{start: c.Start, port: c.ClientPort}
		}
		facts[key] = c
	}
	return facts
}

// introduce takes a new connection's first record.
func (k *rules) introduce(c *connection, record *bundle.Record) {
	key := pcapKey{start: record.Time, port: uint16(record.Peer)}
	if pcapimport.IsAttempt(k.x.Metadata(), record) {
		key, c.attempt = pcapKey{attempt: record.Clone}, &attempt{}
	}
	c.seen = k.pcap[key]
	if c.attempt != nil || c.seen.Server != "" {
		c.ClientAddress, c.ServerAddress = record.Peer.String(), c.seen.Server
	}
}

// followAttempt stands in for the machine.
func (k *rules) followAttempt(i int, c *connection, in *message, record *bundle.Record) {
	a, id := c.attempt, in.id.Number()
	remark := cmp.Or(Refusals[id], otherRefusals[id])
	switch {
	case remark != "" && c.trouble == "":
		c.state, c.trouble, a.at = Closed, "The connection was refused: "+remark, i
	case id == raknet.IDGoodbye && c.state != Closed:
		c.state = Closed
	case id == raknet.IDOpen:
		a.calls++
	case in.id == packet.IDEncrypted:
		a.datagrams[record.Direction&1]++
	}
	meaning := ""
	for n, step := range handshake {
		if step.id == id && n >= a.reached && c.state != Closed {
			a.reached, a.at, c.state, meaning = n+1, i, step.state, step.meaning
		}
	}
	if len(c.Steps) == 0 || c.Steps[len(c.Steps)-1].State != c.state {
		rung := k.rung(i, c, in, remark)
		rung.Meaning = meaning
		c.Steps = append(c.Steps, rung)
	}
}

// concludeAttempt stands in for noteEnd and conclude.
func (k *rules) concludeAttempt(c *connection) {
	c.Who, c.Server = cmp.Or(c.ClientAddress, "Unknown client"), cmp.Or(c.ServerAddress, "unknown server")
	rule, outcome, failed := k.attemptOutcome(c)
	c.Outcome, c.Failed, c.OnlyTried = outcome, failed, true
	at := max(c.attempt.at, c.first)
	k.Enter(game.Finding{
		Index: at, Severity: game.Note, Rule: rule, Connection: &c.Number, State: c.state, Packet: k.x.KindAt(at).Name,
		Message: fmt.Sprintf("%s to %s. %s", c.Who, c.Server, outcome),
	})
}

func (k *rules) attemptOutcome(c *connection) (rule, text string, failed bool) {
	a := c.attempt
	since := func(from int, to int64) float64 { return k.x.Seconds(to) - k.x.Seconds(k.x.Time(from)) }
	fromClient, fromServer := a.datagrams[bundle.Received], a.datagrams[bundle.Sent]
	switch {
	case c.trouble != "":
		return "refused", c.trouble + ".", true
	case fromClient+fromServer > 0:
		start := "It connected"
		failed = fromServer == 0 && since(a.at, k.x.End()) > sameAttempt.Seconds() && !k.excerpt
		if a.at == c.first {
			start, failed = "Its handshake is not in the capture", false
		} else if fromServer == 0 {
			start = "The handshake ended, but the server sent nothing more"
		}
		return "encrypted", fmt.Sprintf("%s. Encrypted datagrams in %.1f s: %d from the client, %d from the server. Its key would show what they say.",
			start, since(a.at, k.x.Time(c.last)), fromClient, fromServer), failed
	case a.reached == 0 || k.excerpt:
		return "handshake-stopped", "Too little was recorded to tell how far it came.", false
	}
	step, waited := handshake[a.reached-1], since(a.at, k.x.End())
	rule, text = "handshake-stopped", step.stuck
	if step.state == Calling {
		rule = "no-answer"
	}
	if a.calls > 1 && a.reached <= 2 {
		text += fmt.Sprintf("; the client asked %d times", a.calls)
	}
	// A client asks again only after it has waited in vain.
	failed = c.state == Closed || waited > sameAttempt.Seconds() || a.calls > 2 && a.reached <= 2
	if !failed {
		text += fmt.Sprintf(", in the %.1f s before the capture ended", waited)
	}
	return rule, text + ".", failed
}

// closeAsSeen adds the goodbye that a pcap had, and its bundle has no record of.
func (k *rules) closeAsSeen(c *connection) {
	if c.seen.ClosedBy == "" || c.state == Closed || k.excerpt {
		return
	}
	c.incomplete = c.incomplete || c.doubt != sure && awaited[c.state] != ""
	c.state = Closed
	c.Steps = append(c.Steps, game.Step{
		Index: c.last, Seconds: k.x.Seconds(c.seen.ClosedAt), FromClient: c.seen.ClosedBy == "client", Packet: packet.IDDisconnection.Name(), State: Closed,
	})
}
