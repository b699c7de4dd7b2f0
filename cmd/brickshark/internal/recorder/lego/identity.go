package lego

import (
	"cmp"
	"slices"

	"brickshark/bundle"
	"brickshark/bundle/lego/stream"
	"brickshark/cmd/brickshark/internal/recorder"
	"brickshark/decode/lego/packet"
)

// account is what the proxy remembers from one connection to the next.
type account struct {
	name   string
	number uint32    // the proxy's own, since no packet of a login has the server's
	picked character // guarded by the proxy's mutex
}

type character struct {
	id            int64
	name, pending string
}

// identity is whose connection this is. A client's word counts only once the server has gone along with it.
type identity struct {
	claimed   string
	logins    int // not answered yet
	account   *account
	character character
	listed    []character
}

func (who *identity) owner() recorder.Owner {
	owner := recorder.Owner{Character: who.character.name, Pending: who.character.pending}
	if who.account != nil {
		owner.Account = who.account.name
	}
	return owner
}

func (p *Proxy) account(name string) *account {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	if p.accounts[name] == nil {
		p.accounts[name] = &account{name: name, number: uint32(len(p.accounts) + 1)}
	}
	return p.accounts[name]
}

// follow learns from a record before it is redacted, and reports whether the header is now known.
func (s *session) follow(id packet.ID, record *bundle.Record) (settled bool) {
	fromClient := record.Direction == bundle.Received
	if fromClient && id == packet.IDCharacterListRequest {
		s.play(character{})
		s.entry.clear()
		return false
	}
	switch body := stream.IdentifyingBody(id, fromClient, record).(type) {
	case *packet.LoginRequest:
		if s.header.Source == bundle.SourceAuth {
			s.account, s.header.Account = nil, 0 // an earlier login's
			// With two logins under way, an answer cannot be told to be for either name.
			s.claimed, s.holding, s.logins = body.Username.Value, true, s.logins+1
			if s.logins > 1 {
				s.claimed = ""
			}
		}
	case *packet.Validation:
		s.claimed = cmp.Or(s.claimed, body.Username.Value)
	case *packet.LoginResponse:
		s.answerLogin(body.Code)
		return true
	case *packet.CharacterList:
		s.believe()
		s.play(character{})
		s.listed = nil
		for _, c := range body.Characters {
			s.listed = append(s.listed, character{c.ID, c.Name.Value, c.UnapprovedName.Value})
		}
		return true
	case *packet.CharacterLogin:
		if at := slices.IndexFunc(s.listed, func(c character) bool { return c.id == body.ID }); at >= 0 {
			s.pick(s.listed[at])
		}
	case *packet.LoadStaticZone:
		return s.enter(body.Zone)
	case *packet.CreateCharacter:
		s.spawn(body)
		return true
	}
	return false
}

func (s *session) believe() {
	if s.claimed != "" {
		s.account = s.proxy.account(s.claimed)
		s.header.Account = s.account.number
		s.proxy.NoteNearMiss(s.owner())
	}
}

func (s *session) play(c character) { s.character, s.header.Character = c, c.id }

func (s *session) pick(c character) {
	s.play(c)
	s.proxy.NoteNearMiss(s.owner())
	if s.account != nil {
		s.proxy.mutex.Lock()
		s.account.picked = c
		s.proxy.mutex.Unlock()
	}
}

// answerLogin labels a refused login with its account's name. A name that the server does not know may be a password
// in the wrong box, and is never kept.
func (s *session) answerLogin(code uint8) {
	if s.header.Source != bundle.SourceAuth {
		return
	}
	s.logins = max(s.logins-1, 0)
	if code == packet.LoginFailed || code == packet.LoginInvalidUser {
		s.proxy.Warn("a login was refused", "client", s.header.Peer, "reason", packet.LoginCodeName(code))
		return
	}
	s.believe()
	if code == packet.LoginSuccess {
		s.proxy.Log.Info("a login was accepted", "client", s.header.Peer, "account", s.claimed)
		return
	}
	s.proxy.Warn("a login was refused", "client", s.header.Peer, "reason", packet.LoginCodeName(code), "account", s.claimed)
	stream.LabelLogin(s.held, s.claimed)
}

// enter reports whether the clone is known. Stock always says 0, so on a property it takes the character's save to tell.
func (s *session) enter(zone packet.ZoneID) bool {
	s.believe()
	s.proxy.mutex.Lock()
	defer s.proxy.mutex.Unlock()
	if s.account != nil {
		s.play(s.account.picked)
	}
	if !s.holding { // a second zone on one connection
		s.entry.clear()
	}
	s.header.Zone, s.header.Instance = zone.Map, zone.Instance
	s.header.Clone = cmp.Or(zone.Clone, s.endpoint.clones[[2]uint16{zone.Map, zone.Instance}])
	return s.character.id != 0 && (s.header.Clone != 0 || !stream.IsProperty(zone.Map))
}

func (s *session) spawn(created *packet.CreateCharacter) {
	if id, name := created.Character(); id != s.character.id {
		s.pick(character{id: id, name: name})
	}
	save := created.Data.Entries.Find("xmlData")
	if !s.holding || s.header.Clone != 0 || save == nil {
		return
	}
	s.header.Clone = stream.CloneIn(save.Text.Value, s.header.Zone)
	s.proxy.mutex.Lock()
	defer s.proxy.mutex.Unlock()
	s.endpoint.clones = map[[2]uint16]uint32{{s.header.Zone, s.header.Instance}: s.header.Clone}
}
