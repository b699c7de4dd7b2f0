package pcapimport

import (
	"cmp"
	"slices"

	"brickshark/bundle"
	"brickshark/bundle/lego/stream"
	"brickshark/decode/lego/packet"
)

// account is what lasts from one connection to the next.
type account struct {
	number uint32 // our own, since no packet of a login has the server's
	picked int64
}

type world struct {
	zone, instance uint16
	clone          uint32
}

// hosted is the latest world at a server's address.
type hosted struct {
	world
	changed bool // the port has served another
}

func (k *converter) noteWorld(c *connection) {
	now := world{c.header.Zone, c.header.Instance, c.header.Clone}
	before, known := k.worlds[c.ends[c.server]]
	k.worlds[c.ends[c.server]] = hosted{now, before.changed || known && (before.zone != now.zone || before.instance != now.instance)}
}

// identity is whose connection this is, and where. A client's word counts only once the server has gone along with it.
type identity struct {
	header  bundle.Record
	claimed string
	logins  int // not answered yet
	account *account
	listed  []int64

	holding   bool
	held      []bundle.Record
	heldBytes int
}

func (i *identity) setWorld(w world) {
	i.header.Zone, i.header.Instance, i.header.Clone = w.zone, w.instance, w.clone
}

// follow learns from a record before it is redacted, and reports whether the header is now known.
func (k *converter) follow(c *connection, record *bundle.Record) (settled bool) {
	if c.source != bundle.SourceAuth && c.source != bundle.SourceWorld {
		return true
	}
	id, fromClient := packet.Identify(record.Data), record.FromClient()
	if fromClient && id == packet.IDCharacterListRequest {
		c.header.Character = 0
		return false
	}
	switch body := stream.IdentifyingBody(id, fromClient, record).(type) {
	case *packet.LoginRequest:
		c.account, c.header.Account, c.holding = nil, 0, true
		// With two logins under way, an answer cannot be told to be for either name.
		c.claimed, c.logins = body.Username.Value, c.logins+1
		if c.logins > 1 {
			c.claimed = ""
		}
	case *packet.Validation:
		c.claimed = cmp.Or(c.claimed, body.Username.Value)
	case *packet.LoginResponse:
		k.answerLogin(c, body.Code)
		return true
	case *packet.CharacterList:
		k.believe(c)
		c.header.Character, c.listed = 0, nil
		for _, listed := range body.Characters {
			c.listed = append(c.listed, listed.ID)
		}
		return true
	case *packet.CharacterLogin:
		if slices.Contains(c.listed, body.ID) {
			c.pick(body.ID)
		}
	case *packet.LoadStaticZone:
		return k.enter(c, body.Zone)
	case *packet.CreateCharacter:
		k.spawn(c, body)
		return true
	}
	return false
}

func (k *converter) believe(c *connection) {
	if c.claimed == "" {
		return
	}
	if k.accounts[c.claimed] == nil {
		k.accounts[c.claimed] = &account{number: uint32(len(k.accounts) + 1)}
	}
	c.account = k.accounts[c.claimed]
	c.header.Account = c.account.number
}

func (i *identity) pick(character int64) {
	i.header.Character = character
	if i.account != nil {
		i.account.picked = character
	}
}

// answerLogin labels a refused login with its account's name. A name that the server does not know may be a password
// in the wrong box, and is never kept.
func (k *converter) answerLogin(c *connection, code uint8) {
	c.logins = max(c.logins-1, 0)
	if c.source != bundle.SourceAuth || code == packet.LoginFailed || code == packet.LoginInvalidUser {
		return
	}
	k.believe(c)
	if code != packet.LoginSuccess {
		stream.LabelLogin(c.held, c.claimed)
	}
}

// enter reports whether the clone is known. Stock always says 0, so on a property it takes the character's save to tell.
func (k *converter) enter(c *connection, zone packet.ZoneID) bool {
	k.believe(c)
	if c.account != nil {
		c.header.Character = c.account.picked
	}
	entered := world{zone.Map, zone.Instance, zone.Clone}
	if known := k.worlds[c.ends[c.server]]; entered.clone == 0 && known.zone == zone.Map && known.instance == zone.Instance {
		entered = known.world
	}
	c.setWorld(entered)
	k.noteWorld(c)
	return c.header.Character != 0 && (entered.clone != 0 || !stream.IsProperty(zone.Map))
}

func (k *converter) spawn(c *connection, created *packet.CreateCharacter) {
	id, _ := created.Character()
	c.pick(id)
	if save := created.Data.Entries.Find("xmlData"); c.holding && c.header.Zone != 0 && c.header.Clone == 0 && save != nil {
		c.header.Clone = stream.CloneIn(save.Text.Value, c.header.Zone)
		k.noteWorld(c)
	}
}
