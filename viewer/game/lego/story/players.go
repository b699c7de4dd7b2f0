package story

import (
	"slices"

	"brickshark/decode/lego/packet"
	"brickshark/viewer/game"
)

// attribute gives the events from a place on to the player of the record's connection, unless they say whose they are.
func (m moment) attribute(p *packet.Packet, from int) {
	if p.ID == packet.IDCreateCharacter && m.character() != 0 && (m.client.user != "" || m.record.Account != 0) {
		if account := m.account(); !slices.Contains(m.characters[account], m.player()) {
			m.characters[account] = append(m.characters[account], m.player())
		}
	}
	for at := from; at < len(m.Events); at++ {
		switch event := &m.Events[at]; {
		case event.Players != nil:
		case m.character() != 0:
			event.Players = []string{m.player()}
		case event.Kind == game.Login:
			m.logins[at] = m.account()
		}
	}
}

// attributeLogins gives what an account did before it chose a character to those that it plays in the capture.
func (t *teller) attributeLogins() {
	for at, account := range t.logins {
		t.Events[at].Players = append([]string{}, t.characters[account]...)
	}
}
