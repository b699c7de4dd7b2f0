package story

import (
	"cmp"
	"fmt"
	"strings"

	"brickshark/decode/lego/gamemsg"
	"brickshark/decode/lego/packet"
	"brickshark/decode/wire"
	"brickshark/viewer/game"
)

// gameMessages are the IDs of those that play looks at.
var gameMessages = []uint16{37, 227, 254, 373, 374, 476, 850, 1350}

type mission struct {
	character int64
	id        int32
}

// A repeatable mission has 8 added to these states after its first time.
const (
	missionActive   = 2
	missionReady    = 4
	missionComplete = 8
	missionFailed   = 16
)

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
	case *gamemsg.AddItemToInventoryClientSync:
		m.items[body.ItemID] = body.LOT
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

func (m moment) mission(character int64, notice *gamemsg.NotifyMission) {
	key, state := mission{character, notice.MissionID}, notice.State
	if state == missionComplete+missionActive || state == missionComplete+missionReady {
		state -= missionComplete
	}
	verb := map[int32]string{
		missionActive: "accepted", missionReady: "finished the tasks of", missionComplete: "completed", missionFailed: "failed",
	}[state]
	// Stock calls a mission active once more as it is handed in.
	if before := m.missions[key]; verb == "" || state == before || state == missionActive && before == missionReady {
		return
	}
	m.missions[key] = state
	m.Tell(m.i, game.Mission, fmt.Sprintf("%s %s mission %d", m.characterName(character), verb, notice.MissionID))
}

func (m moment) death(victim int64, die *gamemsg.Die) {
	text := m.name(victim) + " was smashed"
	if die.KillerID != 0 && die.KillerID != victim {
		text += " by " + m.name(die.KillerID)
	}
	// Stock can announce one death twice, the second time as silent.
	key := game.Echo{Topic: game.Death, Subject: victim, Text: fmt.Sprint(game.WorldOf(m.record))}
	if !m.Echoes(key, m.record.Time) {
		m.Once(m.i, m.record, key, text)
	}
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
	if count.Set && count.Value != 1 {
		return fmt.Sprintf("%d × %s", count.Value, name)
	}
	return name
}
