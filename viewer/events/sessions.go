package events

import (
	"cmp"

	"brickshark/decode/packet"
	"brickshark/viewer/index"
	"brickshark/viewer/rules"
)

var sessionPackets = []packet.ID{
	packet.IDLoginRequest, packet.IDLoginResponse, packet.IDValidation, packet.IDCreateCharacter, packet.IDDisconnectNotify,
	packet.IDConnectionLost, packet.IDOf(packet.RakNet, 18), packet.IDOf(packet.RakNet, 22), packet.IDOf(packet.RakNet, 23),
}

func (m moment) account() string {
	return cmp.Or(rules.AccountName(m.client.user, m.record.Account), "Someone")
}

func (m moment) session(p *packet.Packet) {
	switch body := p.Body.(type) {
	case *packet.LoginRequest:
		m.client.user = body.Username.Value
	case *packet.Validation:
		m.client.user = body.Username.Value
	case *packet.LoginResponse:
		if body.Code == packet.LoginSuccess {
			m.tell(m.i, Login, m.account()+" logged in")
		} else {
			m.fail(Login, m.account()+" failed to log in: "+rules.LoginRefusal(body))
		}
	case *packet.CreateCharacter:
		_, name := body.Character()
		m.tell(m.i, World, cmp.Or(name, m.player())+" entered "+rules.WorldName(m.x, index.WorldOf(m.record)))
	case *packet.DisconnectNotify:
		m.fail(Login, m.player()+" was disconnected: "+rules.DisconnectReason(body.Reason))
	default:
		if p.ID == packet.IDConnectionLost {
			m.fail(Login, m.player()+" lost the connection")
		} else if why := rules.Refusals[p.ID.Number()]; why != "" && p.ID.Service() == packet.RakNet {
			m.fail(Login, m.account()+" failed to connect: "+why)
		}
	}
}
