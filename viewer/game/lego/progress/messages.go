package progress

import (
	"brickshark/bundle"
	"brickshark/decode/lego/gamemsg"
	"brickshark/decode/lego/packet"
	"brickshark/decode/wire"
)

// role is what a game message means for the books.
type role uint8

const (
	changes  role = iota + 1 // without it, the state is wrong
	explains                 // it only says why
)

const idTradeCancel = 883

// roles has the messages that fromServer, fromClient and explain look at. No others are decoded.
var roles = func() map[packet.ID]role {
	roles := map[packet.ID]role{}
	add := func(r role, direction wire.Direction, messages ...uint16) {
		for _, message := range messages {
			roles[packet.MessageID(direction, message)] = r
		}
	}
	add(changes, wire.ToClient, 133, 227, 230, 254, 255, 389, 419, 472, 693, 1459)
	add(changes, wire.ToServer, 224, 230, 378)
	add(explains, wire.ToClient, 37, 476, 870, idTradeCancel)
	add(explains, wire.ToServer, 137, 139, 373, 374, 428, 603, 793, 868, 880, 1093, 1350, 1666)
	return roles
}()

// message applies a game message on its character's own connection.
func (b *Books) message(i int, record *bundle.Record, id packet.ID) {
	addressee, isAddressed := b.x.About(i)
	if roles[id] == 0 || !isAddressed {
		return
	}
	owner := b.playerOn(i, record)
	if owner == 0 && roles[id] == changes {
		owner = addressee
	}
	if owner == 0 {
		return
	}
	p, reads := b.packet(i, record)
	m := b.momentOf(owner, i, record)
	switch {
	case m.left[b.x.Connection(i)]:
	case !reads:
		if roles[id] == changes && addressee == owner {
			m.lose("a packet about them does not read")
		}
	case roles[id] == explains:
		m.explain(p, addressee == owner)
	case record.FromClient():
		m.captured = true
		m.fromClient(p.Body, addressee == owner)
	case addressee == owner:
		m.captured = true
		m.fromServer(p.Body)
	}
}

func (m moment) fromServer(body wire.Layout) {
	m.touch()
	switch body := body.(type) {
	case *gamemsg.SetCurrency:
		m.setCoins(body)
	case *gamemsg.ModifyLEGOScore:
		if f, found := m.score.latest(); found {
			m.score = derived(m.stay, m.score, m.i, f.value+body.Score)
		}
		if body.Score != 0 {
			m.dealFor(source(body.SourceType.Value)).score += body.Score
		}
	case *gamemsg.AddItemToInventoryClientSync:
		m.addItem(body)
	case *gamemsg.RemoveItemFromInventory:
		m.removeItem(body)
	case *gamemsg.SetInventorySize:
		m.setSize(int32(body.Inventory), int64(body.Size))
	case *gamemsg.NotifyMission:
		m.notifyMission(body.MissionID, body.State)
	case *gamemsg.NotifyMissionTask:
		m.notifyTask(body)
	case *gamemsg.ResetMissions:
		m.resetMission(body.MissionID.Value)
	case *gamemsg.NotifyClientFlagChange:
		id := int64(body.FlagID)
		m.flags[id] = restated(m.stay, m.flags[id], m.i, body.Value)
	case *gamemsg.SetEmoteLockState:
		id := int64(body.EmoteID)
		m.emotes[id] = restated(m.stay, m.emotes[id], m.i, !body.Lock)
	}
}

// fromClient applies the few requests that a server carries out without an answer.
func (m moment) fromClient(body wire.Layout, isToSelf bool) {
	m.touch()
	switch body := body.(type) {
	case *gamemsg.RemoveItemFromInventory:
		if body.Confirmed && isToSelf {
			m.deleteItem(body)
		}
	case *gamemsg.MoveItemInInventory:
		if isToSelf {
			m.moveItem(body)
		}
	case *gamemsg.ConfirmDonationOnPlayer:
		m.donate()
	}
}

func (m moment) setCoins(message *gamemsg.SetCurrency) {
	before := m.current(m.coins, m.i)
	m.coins = restated(m.stay, m.coins, m.i, message.Currency)
	if before == known(message.Currency) {
		return
	}
	d := m.dealFor(source(message.SourceType.Value))
	d.balance = known(message.Currency)
	if before.known {
		d.coins = d.coins.plus(message.Currency - before.number)
	} else {
		d.coins = maybe{}
	}
}

func (m moment) setSize(inventory int32, size int64) {
	// Stock sends a new world's sizes before its save.
	if m.connection != m.x.Connection(m.i) {
		m.nextSizes[inventory] = fact[int64]{value: size, index: m.i}
	}
	m.sizes[inventory] = restated(m.stay, m.sizes[inventory], m.i, size)
}
