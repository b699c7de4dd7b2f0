package sessions

import (
	"cmp"
	"fmt"

	"brickshark/bundle"
	"brickshark/bundle/lego/pcapimport"
	"brickshark/decode/lego/packet"
	"brickshark/decode/wire"
	"brickshark/viewer/game"
	"brickshark/world3d"
)

type connection struct {
	game.Connection
	machine
	host            *host
	world           world3d.WorldID
	first, last     int
	lastTime        int64
	serverSpoke     bool
	incomplete      bool // records may be missing between its last state and its close
	replicas        replicas
	trusted         int // records before this one may have been undone by missing ones
	user, name      string
	account         uint32
	own             int64 // its character
	trouble         string
	played, selects bool
	versions        string // how the two sides' differ
	leg             *leg
	trip            *Trip
	seen            pcapimport.Connection // zero unless the capture is a pcap
	attempt         *attempt
}

// entered is the step that began the present state, or nil.
func (c *connection) entered() (step *game.Step) {
	for i := len(c.Steps) - 1; i >= 0 && c.Steps[i].State == c.state; i-- {
		step = &c.Steps[i]
	}
	return step
}

// learn notes what a legal packet says of the connection, and returns what is worth a remark.
func (c *connection) learn(in *message, body wire.Layout) (remark string) {
	switch body := body.(type) {
	case *packet.LoginRequest:
		c.user, c.trouble = body.Username.Value, ""
	case *packet.Validation:
		c.user = body.Username.Value
	case *packet.CreateCharacter:
		c.own, c.name = body.Character()
	case *packet.LoadStaticZone:
		c.world.Zone, c.selects = body.Zone.Map, false
	case *packet.LoginResponse:
		if in.class == rejected || !c.auth {
			remark = LoginRefusal(body)
			c.trouble = "The login was refused: " + remark
		}
	case *packet.DisconnectNotify:
		remark = DisconnectCause(body)
		c.trouble = cmp.Or(c.trouble, "The server dropped the client: "+remark)
	}
	if in.versions != "" {
		remark, c.versions = in.versions, in.versions
	}
	if in.class == refusal {
		remark = Refusals[in.id.Number()]
		c.trouble = "The connection was refused: " + remark
	}
	c.played, c.selects = c.played || c.state == Playing, c.selects || c.state == Select && !c.played
	return remark
}

// conclude fills in the words, once the capture has been read.
func (c *connection) conclude(x game.Capture) {
	c.Who = cmp.Or(c.name, AccountName(c.user, c.account), "Unknown client")
	switch {
	case c.auth:
		c.Server = "auth"
	case c.world.Zone == 0 && c.seen.Late && !c.selects:
		c.Server = c.seen.Server
	case c.world.Zone == 0:
		c.Server = "character selection"
	default:
		c.Server = WorldName(x, c.world)
	}
	last := game.Step{State: Unknown}
	for _, step := range c.Steps {
		if step.State != Closing && step.State != Closed && step.State != last.State {
			last = step
		}
	}
	c.Outcome, c.Failed = c.outcome(last, x.Seconds(x.End()))
	if c.trip != nil && c.trip.Words != "" {
		c.Outcome, c.Failed = c.Outcome+" "+sentence(c.trip.Words)+".", c.Failed || c.trip.Arrived == game.NeverArrived
	}
	if c.versions != "" && (c.Failed || last.State == Ready) {
		c.Outcome = sentence(c.versions) + ". " + c.Outcome
	}
}

// outcome takes the step into the last state before any close.
func (c *connection) outcome(last game.Step, end float64) (text string, failed bool) {
	waitedFor, gaveUp := awaited[last.State], c.isOver() || end-last.Seconds > sameAttempt.Seconds()
	switch {
	case c.trouble != "":
		return c.trouble + ".", true
	case waitedFor != "" && c.isOver() && !c.incomplete:
		waited := c.Steps[len(c.Steps)-1].Seconds - last.Seconds
		return fmt.Sprintf("It closed after waiting %.1f s for %s.", waited, waitedFor), true
	case waitedFor != "" && (c.doubt == trustBoth || c.incomplete):
		return "Records may be missing, so how far it came is not known.", false
	case waitedFor != "":
		return fmt.Sprintf("When the capture ended it had waited %.1f s for %s.", end-last.Seconds, waitedFor), gaveUp
	case last.State == Ready && c.doubt != trustBoth:
		return "The client shook hands, but did not try to log in.", gaveUp
	case last.State == Done:
		return "Logged in.", false
	case last.State == Select:
		return "Reached the list of characters.", false
	case last.State == Leaving && c.selects:
		return "Chose a character, and was sent to its world.", false
	case last.State == Leaving:
		return "Was sent on to another world.", false
	case last.State == Playing:
		return "Played.", false
	}
	return "Too little was recorded to tell how far it came.", false
}

// endpoint is a client as one server sees it. Exports have no peers, and there the account stands in.
type endpoint struct {
	server  server
	peer    bundle.Peer
	account uint32
}

type server struct {
	source bundle.Source
	world  world3d.WorldID
}

func endpointOf(record *bundle.Record) endpoint {
	e := endpoint{server: server{record.Source, game.WorldOf(record)}, peer: record.Peer}
	if e.peer == 0 {
		e.account = record.Account
	}
	return e
}
