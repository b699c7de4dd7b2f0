package story

import (
	"cmp"

	"brickshark/bundle/lego/stream"
	"brickshark/decode/lego/packet"
	"brickshark/viewer/game"
	"brickshark/viewer/game/lego/sessions"
	"brickshark/world3d"
)

var sessionPackets = append([]packet.ID{
	packet.IDCreateCharacter, packet.IDDisconnectNotify,
	packet.IDCharacterList, packet.IDConnectionLost, packet.IDOf(packet.RakNet, 18), packet.IDOf(packet.RakNet, 22), packet.IDOf(packet.RakNet, 23),
}, sessions.TravelPackets...)

// journeys is who was sent where.
type journeys struct {
	travel     *sessions.Travel
	travellers map[int]string // by the record that sent them
}

func newJourneys(x game.Capture) journeys { return journeys{sessions.NewTravel(x), map[int]string{}} }

func (t *teller) addLostTravellers() {
	for _, trip := range t.travel.Finish() {
		if trip.Arrived == game.NeverArrived {
			t.Fail(trip.Index, game.Login, t.travellers[trip.Index]+" did not reach the world: "+trip.Words)
		}
	}
}

func (m moment) account() string {
	return cmp.Or(sessions.AccountName(m.client.user, m.record.Account), "Someone")
}

func (m moment) session(p *packet.Packet) {
	if stream.IsClients(m.record) {
		if versions := m.travel.Add(m.i, m.record, p.ID, p.Body); versions != "" {
			m.Fail(m.i, game.Login, m.account()+" shook hands, but "+versions)
		}
	}
	switch body := p.Body.(type) {
	case *packet.TransferToWorld:
		m.travellers[m.i] = m.player()
	case *packet.LoginRequest:
		m.client.user = body.Username.Value
	case *packet.Validation:
		m.client.user = body.Username.Value
	case *packet.LoginResponse:
		if body.Code == packet.LoginSuccess {
			m.Tell(m.i, game.Login, m.account()+" logged in")
			m.travellers[m.i] = m.account()
		} else {
			m.Fail(m.i, game.Login, m.account()+" failed to log in: "+sessions.LoginRefusal(body))
		}
	case *packet.CharacterList:
		// The list is sent again after each change to it.
		if player := m.x.PlayerOf(m.i); player != nil && m.record.Zone != 0 && !m.client.selecting &&
			player.AbsenceAt(m.record.Time) == world3d.Selecting {
			m.Tell(m.i, game.World, m.player()+" left for character selection")
			m.client.selecting = true
		}
	case *packet.CreateCharacter:
		m.client.selecting = false
		_, name := body.Character()
		m.Tell(m.i, game.World, cmp.Or(name, m.player())+" entered "+sessions.WorldName(m.x, game.WorldOf(m.record)))
	case *packet.DisconnectNotify:
		m.Fail(m.i, game.Login, m.player()+" was disconnected: "+sessions.DisconnectCause(body))
	default:
		if p.ID == packet.IDConnectionLost {
			m.Fail(m.i, game.Login, m.player()+" lost the connection")
		} else if why := sessions.Refusals[p.ID.Number()]; why != "" && p.ID.Service() == packet.RakNet {
			m.Fail(m.i, game.Login, m.account()+" failed to connect: "+why)
		}
	}
}
