package mcpr

import (
	"bytes"
	"net/netip"

	"brickshark/bundle/minecraft/session"
	"brickshark/decode/minecraft/packet"
	"brickshark/decode/minecraft/stream"
	"brickshark/decode/wire"
)

const (
	loginSuccess = 0x02
	playLogin    = 0x01

	// placeholderUUID is in the login success that ReplayMod's editor makes up for a recording that has none.
	placeholderUUID = "d41d8cd9-8f00-3204-a980-0998ecf8427e"
)

// player is the recording's one connection.
type player struct {
	connection *session.Connection
	about      facts
	state      packet.State
	latest     int32 // milliseconds; the order of the file wins over a clock that was set back
}

func newPlayer(labeller *session.Labeller, about facts) *player {
	p := &player{connection: labeller.Open(netip.AddrPort{}, netip.AddrPort{}), about: about, state: packet.Play}
	if about.FileFormatVersion >= firstWithLogin {
		p.state = packet.Login
	}
	return p
}

// isEditedLogin knows a login packet that has been through ReplayMod's editor, which inverts the entity ID's bits.
func isEditedLogin(payload []byte) bool {
	return len(payload) > 5 && payload[0] == playLogin && payload[1] >= 0x80
}

func (p *player) add(milliseconds int32, payload []byte) {
	if len(payload) == 0 {
		return
	}
	p.latest = max(p.latest, milliseconds)
	state := p.state
	switch {
	case state == packet.Login && payload[0] == loginSuccess:
		p.state = packet.Play
		if bytes.Contains(payload, []byte(placeholderUUID)) {
			return
		}
	case state == packet.Play && isEditedLogin(payload):
		for i := 1; i <= 4; i++ {
			payload[i] = ^payload[i]
		}
	case state == packet.Play && p.connection.Header().Zone == 0 && payload[0] != playLogin:
		p.connection.Enter(max(p.about.SelfID, 0), session.Overworld)
	}
	p.connection.Packet(stream.Packet{State: state, Direction: wire.ToClient, Time: 1000 * (p.about.Date + int64(p.latest)), Data: payload})
}
