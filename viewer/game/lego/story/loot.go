package story

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"brickshark/decode/lego/gamemsg"
	"brickshark/decode/lego/packet"
	"brickshark/viewer/game"
	"brickshark/viewer/game/lego/words"
	"brickshark/viewer/index"
)

// lootMessages are the IDs of the game messages that loot looks at.
var lootMessages = []uint16{30, 133, idPickupItem, 227, 957, 1093, 1666}

const idPickupItem = 139

// belongings is what is remembered of the character on a connection.
type belongings struct {
	coins    int64
	coinsAt  *place          // where they were stated, or nil
	powerUps map[int64]int32 // the LOTs of those on the ground, by loot ID
	movedAt  int64           // when the client last asked to move an item between inventories
}

// place is a record's number in the capture, and that which its recorder gave it.
type place struct {
	i   int
	seq uint32
}

// moveTime is how long the answer to a move can take, in microseconds.
const moveTime = 2_000_000

// passingInventories hold copies and loans: build mode, an equipped item's extra pieces, buyback and donations.
var passingInventories = []uint32{3, 4, 6, 9, 11, 13, 15}

func (m moment) loot(p *packet.Packet) {
	if m.record.FromClient() {
		m.lootRequest(p)
		return
	}
	switch body := p.Body.(type) {
	case *packet.CreateCharacter:
		save := words.ReadSave(body)
		maps.Copy(m.items, save.LOTs)
		m.client.owns = belongings{coins: save.Coins}
		if save.HasCoins {
			m.client.owns.coinsAt = &place{m.i, m.record.Seq}
		}
	case *gamemsg.DropClientLoot:
		m.drop(body)
	case *gamemsg.AddItemToInventoryClientSync:
		m.items[body.ItemID] = body.LOT
		m.receive(p.Object, body)
	case *gamemsg.SetCurrency:
		if own := m.character(); own == 0 || own == p.Object {
			m.setCoins(m.name(p.Object), body)
		}
	}
}

func (m moment) lootRequest(p *packet.Packet) {
	switch body := p.Body.(type) {
	case *gamemsg.MoveItemBetweenInventoryTypes, *gamemsg.RequestMoveItemBetweenInventoryTypes, *gamemsg.MoveInventoryBatch:
		m.client.owns.movedAt = m.record.Time
	case *gamemsg.LootPickup:
		// A power-up goes into no bag, so no answer tells of it.
		lot, lies := m.client.owns.powerUps[body.LootID]
		if message, _ := p.ID.Message(); lies && message == idPickupItem {
			delete(m.client.owns.powerUps, body.LootID)
			who := m.player()
			m.tellOf(who, game.Loot, who+" picked up "+m.x.TemplateName(lot), game.Burst{Before: who + " picked up loot", After: "times"})
		}
	}
}

func (m moment) drop(loot *gamemsg.DropClientLoot) {
	who, source := m.name(loot.OwnerID), "Something"
	if loot.SourceID != 0 {
		source = m.name(loot.SourceID)
	}
	tell := func(topic game.Topic, what, many string) {
		text := source + " dropped " + what + " for " + who
		at := m.Once(m.i, m.record, game.Echo{Topic: topic, Subject: loot.LootID, Text: text}, text)
		m.Events[at].Players, m.Events[at].Burst = []string{who}, game.Burst{Before: source + " dropped", After: many + " for " + who}
	}
	if loot.LOT > 0 {
		tell(game.Loot, m.x.TemplateName(loot.LOT), "things")
	}
	if loot.Currency > 0 {
		tell(game.Coins, words.Coins(int64(loot.Currency)), "piles of coins")
	}
	if m.tables.ObjectTypes[loot.LOT] == "Powerup" {
		if m.client.owns.powerUps == nil {
			m.client.owns.powerUps = map[int64]int32{}
		}
		m.client.owns.powerUps[loot.LootID] = loot.LOT
	}
}

// receive passes over what is no gain, and what the vendor's answer tells.
func (m moment) receive(character int64, added *gamemsg.AddItemToInventoryClientSync) {
	source, movedAt := int64(valueOr(added.Source, 0)), m.client.owns.movedAt
	isMove := source == words.NoSource && movedAt != 0 && m.record.Time-movedAt < moveTime
	if isMove || source == words.Vendor && m.client.trade != nil || slices.Contains(passingInventories, valueOr(added.Inventory, 0)) {
		return
	}
	who, what := m.name(character), goods(added.Count, m.x.TemplateName(added.LOT))
	if source == words.Pickup {
		m.tellOf(who, game.Loot, who+" picked up "+what, game.Burst{Before: who + " picked up loot", After: "times"})
	} else {
		m.tellOf(who, game.Loot, who+" received "+what+words.Source(source), game.Burst{Before: who + " received items", After: "times"})
	}
}

// setCoins tells the change only if nothing can have been missed since the coins were last stated.
func (m moment) setCoins(who string, set *gamemsg.SetCurrency) {
	owns, source := &m.client.owns, int64(valueOr(set.SourceType, 0))
	change, known := set.Currency-owns.coins, owns.coinsAt != nil && !m.hasHoleSince(*owns.coinsAt)
	owns.coins, owns.coinsAt = set.Currency, &place{m.i, m.record.Seq}
	verb, why := "got", words.Source(source)
	switch {
	case !known:
		m.tellOf(who, game.Coins, fmt.Sprintf("%s has %s, after a change%s", who, words.Coins(set.Currency), cmp.Or(why, " of unknown size")), game.Burst{})
		return
	case change == 0:
		return
	case change > 0 && source == words.Pickup:
		verb, why = "picked up", ""
	case change < 0 && source == words.Vendor:
		verb = "paid"
	case change < 0:
		verb = "parted with"
	}
	text := fmt.Sprintf("%s %s %s%s, and has %d", who, verb, words.Coins(max(change, -change)), why, set.Currency)
	m.tellOf(who, game.Coins, text, game.Burst{Before: who + " " + verb + " coins" + why, After: "times"})
}

// hasHoleSince reports whether records were lost since a place, or left out of an export.
func (m moment) hasHoleSince(then place) bool {
	if int64(m.record.Seq)-int64(then.seq) > int64(m.i-then.i) {
		return true
	}
	x, listsGaps := m.x.(interface{ Gaps() []index.Gap })
	if !listsGaps {
		return false
	}
	gaps := x.Gaps()
	next, _ := slices.BinarySearchFunc(gaps, then.i+1, func(gap index.Gap, i int) int { return gap.Index - i })
	return next < len(gaps) && gaps[next].Index < m.i
}

func (m moment) tellOf(player string, topic game.Topic, text string, burst game.Burst) {
	event := &m.Events[m.Tell(m.i, topic, text)]
	event.Players, event.Burst = []string{player}, burst
}
