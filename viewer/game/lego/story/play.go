package story

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"brickshark/decode/lego/gamemsg"
	"brickshark/decode/lego/packet"
	"brickshark/decode/wire"
	"brickshark/viewer/game"
	"brickshark/viewer/game/lego/words"
)

// gameMessages are the IDs of those that play looks at.
var gameMessages = []uint16{37, 254, 373, 374, 476, idMissionDialogueOK, 850, 1350}

// trade is a request to a vendor.
type trade struct{ done, wanted, what string }

const (
	sold   = 0
	bought = 2
)

func (m moment) play(p *packet.Packet) {
	switch body := p.Body.(type) {
	case *gamemsg.ParseChatMessage:
		m.command()
	case *gamemsg.NotifyMission:
		m.mission(p.Object, body)
	case *gamemsg.MissionDialogue:
		m.confirmed[mission{cmp.Or(m.character(), body.ResponderID), body.MissionID}] = true
	case *gamemsg.BuyFromVendor:
		m.client.trade = &trade{"bought", "buy", goods(body.Count, m.x.TemplateName(body.LOT)) + " from " + m.name(p.Object)}
	case *gamemsg.SellToVendor:
		m.client.trade = &trade{"sold", "sell", goods(body.Count, m.item(body.ItemID)) + " to " + m.name(p.Object)}
	case *gamemsg.BuybackFromVendor:
		m.client.trade = &trade{"bought back", "buy back", goods(body.Count, m.item(body.ItemID)) + " from " + m.name(p.Object)}
	case *gamemsg.VendorTransactionResult:
		if t := m.client.trade; t != nil && (body.Result == sold || body.Result == bought) {
			m.Tell(m.i, game.Purchase, m.player()+" "+t.done+" "+t.what)
		} else if t != nil {
			m.Fail(m.i, game.Purchase, m.player()+" failed to "+t.wanted+" "+t.what)
		}
		m.client.trade = nil
	case *gamemsg.Die:
		m.death(p.Object, body)
	}
}

// command goes by the described field, which is empty if the command holds a password.
func (m moment) command() {
	m.x.Describe(m.i, m.record).Root.Walk(func(field *wire.Field) {
		if text, _ := field.Value.(string); field.Kind == wire.Command && strings.HasPrefix(text, "/") {
			m.Tell(m.i, game.Command, m.player()+" typed "+game.Quote(text))
		}
	})
}

func (m moment) death(victim int64, die *gamemsg.Die) {
	text := m.name(victim) + " was smashed"
	if die.KillerID != 0 && die.KillerID != victim {
		text += " by " + m.name(die.KillerID)
	}
	// Stock can announce one death twice, the second time as silent.
	key := game.Echo{Topic: game.Death, Subject: victim, Text: fmt.Sprint(game.WorldOf(m.record))}
	if m.Echoes(key, m.record.Time) {
		return
	}
	event := &m.Events[m.Once(m.i, m.record, key, text)]
	event.Players = m.playersAmong(victim, die.KillerID)
	switch {
	case len(m.playersAmong(victim)) > 0: // a player's death keeps its line
	case len(event.Players) > 0:
		event.Burst = game.Burst{Before: event.Players[0] + " smashed", After: "things"}
	default:
		event.Burst = game.Burst{After: "things were smashed"}
	}
}

// playersAmong names the objects that are players, and is never nil.
func (m moment) playersAmong(objects ...int64) []string {
	players := []string{}
	for _, object := range slices.Compact(objects) {
		if actor := m.scene.Find(game.WorldOf(m.record), object); actor != nil && actor.Player != nil || m.scene.NameOf(object) != "" {
			players = append(players, m.name(object))
		}
	}
	return players
}

func (m moment) name(object int64) string {
	if actor := m.scene.Find(game.WorldOf(m.record), object); actor != nil {
		return m.x.ActorName(actor)
	}
	return cmp.Or(m.scene.NameOf(object), fmt.Sprint("object ", object))
}

func (m moment) item(id int64) string {
	if lot, known := m.items[id]; known {
		return m.x.TemplateName(lot)
	}
	return fmt.Sprint("item ", id)
}

func goods(count wire.Opt[int32], name string) string {
	return words.Goods(int64(valueOr(count, 1)), name)
}

func valueOr[T any](optional wire.Opt[T], absent T) T {
	if optional.Set {
		return optional.Value
	}
	return absent
}
