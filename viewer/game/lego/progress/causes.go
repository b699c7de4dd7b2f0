package progress

import (
	"cmp"
	"fmt"
	"slices"

	"brickshark/decode/lego/gamemsg"
	"brickshark/decode/lego/packet"
	"brickshark/viewer/game"
	"brickshark/viewer/progress"
)

// source is the reason that a server gives for a change. Most removals give none.
type source uint32

const (
	noSource          source = 0
	missionSource     source = 2
	mailSource        source = 3
	achievementSource source = 5
	tradeSource       source = 6
	deletionSource    source = 8
	vendorSource      source = 9
	pickupSource      source = 11
	packageSource     source = 18
)

// cause is how a deal is worded: the verbs for what was gained and lost, and what ends the sentence.
type cause struct {
	kind         progress.Cause
	opening      string // a clause of its own, such as "completed mission 5"
	gained, lost string
	ending       string
}

// sourceCauses are for changes that no request explains.
var sourceCauses = map[source]cause{
	1:                 {kind: progress.Looted, ending: "from a chest"},
	missionSource:     {kind: progress.Rewarded, ending: "for a mission"},
	mailSource:        {kind: progress.Mailed, lost: "spent", ending: "by mail"},
	achievementSource: {kind: progress.Rewarded, ending: "for an achievement"},
	tradeSource:       {kind: progress.Traded, lost: "gave", ending: "in a trade"},
	7:                 {kind: progress.Other, ending: "by building"},
	deletionSource:    {kind: progress.Other, ending: "as something was taken apart or picked up"},
	vendorSource:      {kind: progress.Other, lost: "paid", ending: "at a vendor"},
	10:                {kind: progress.Rewarded, ending: "in an activity"},
	pickupSource:      {kind: progress.Looted, gained: "picked up"},
	13:                {kind: progress.Other, ending: "on a property"},
	14:                {kind: progress.Other, ending: "by a GM's command"},
	17:                {kind: progress.Rewarded, ending: "for a claim code"},
	packageSource:     {kind: progress.Used, ending: "from a package"},
	19:                {kind: progress.Other, ending: "by crafting"},
	20:                {kind: progress.Rewarded, ending: "for a new level"},
}

// request is something that the client asked for, whose effects may still come.
type request struct {
	cause
	sources []source // that its effects have
	time    int64
	pending int // how many answers a vendor still owes
	deal    *deal
}

// reward is a mission whose rewards are being given.
type reward struct {
	mission int32
	deal    *deal
}

const (
	// answerTime is how long a request can explain a change, in microseconds.
	answerTime = 3_000_000
	// tradeTime is how long one player's acceptance can wait for the other's.
	tradeTime = 600_000_000
	// burstTime is how far apart the changes of one deal can be, if nothing else joins them.
	burstTime = 20_000
)

func (m moment) objectName(id int64) string {
	if actor := m.x.FindActor(game.WorldOf(m.record), id); actor != nil {
		return m.x.ActorName(actor)
	}
	return cmp.Or(m.x.CharacterName(id), fmt.Sprint("object ", id))
}

func (m moment) ask(c cause, sources ...source) {
	m.request, m.burst = &request{cause: c, sources: sources, time: m.record.Time}, nil
}

// askVendor allows for a client that asks again before it has its answer.
func (m moment) askVendor(c cause) {
	if r := m.openRequest(); r != nil && r.cause == c {
		r.pending, r.time = r.pending+1, m.record.Time
		return
	}
	m.ask(c, vendorSource, noSource)
	m.request.pending = 1
}

func (m moment) openRequest() *request {
	r, limit := m.request, int64(answerTime)
	if r != nil && r.kind == progress.Traded && r.deal == nil {
		limit = tradeTime
	}
	if r == nil || m.record.Time-r.time > limit {
		return nil
	}
	return r
}

// explain notes a message that is the cause of changes to come.
func (m moment) explain(p *packet.Packet, isToSelf bool) {
	switch p.Body.(type) {
	case *gamemsg.BuyFromVendor:
		m.askVendor(cause{kind: progress.Bought, gained: "bought", ending: "from " + m.objectName(p.Object)})
	case *gamemsg.BuybackFromVendor:
		m.askVendor(cause{kind: progress.Bought, gained: "bought back", ending: "from " + m.objectName(p.Object)})
	case *gamemsg.SellToVendor:
		m.askVendor(cause{kind: progress.Sold, lost: "sold", ending: "to " + m.objectName(p.Object)})
	case *gamemsg.VendorTransactionResult:
		if r := m.request; r != nil && r.pending > 1 {
			r.pending, r.deal = r.pending-1, nil
		} else if r != nil && r.pending == 1 {
			m.request = nil
		}
	case *gamemsg.LootPickup, *gamemsg.PickupCurrency:
		m.ask(sourceCauses[pickupSource], pickupSource)
	case *gamemsg.ClientItemConsumed:
		m.ask(cause{kind: progress.Used, lost: "used"}, noSource)
	case *gamemsg.UseNonEquipmentItem:
		m.ask(cause{kind: progress.Used, lost: "opened"}, packageSource, noSource)
	case *gamemsg.UpdateModelFromClient:
		m.ask(cause{kind: progress.Used, lost: "placed"}, noSource)
	case *gamemsg.MoveItemBetweenInventoryTypes, *gamemsg.RequestMoveItemBetweenInventoryTypes:
		m.ask(cause{kind: progress.Other}, noSource)
	case *gamemsg.Die:
		if isToSelf {
			m.ask(cause{kind: progress.Other, ending: "on being smashed"}, deletionSource)
		}
	default:
		m.explainTrade(p)
	}
}

func (m moment) explainTrade(p *packet.Packet) {
	switch body := p.Body.(type) {
	case *gamemsg.ClientTradeRequest:
		m.partner = m.objectName(body.InviteeID)
	case *gamemsg.ServerTradeInvite:
		m.partner = m.objectName(body.RequesterID)
	case *gamemsg.TradeAccept:
		trade := sourceCauses[tradeSource]
		if m.partner != "" {
			trade.ending += " with " + m.partner
		}
		m.ask(trade, tradeSource, noSource)
	default:
		if message, _ := p.ID.Message(); message == idTradeCancel && m.request != nil && m.request.kind == progress.Traded {
			m.request = nil
		}
	}
}

// dealFor is the deal that a change with some source belongs to.
func (m moment) dealFor(s source) *deal {
	isReward := s == missionSource || s == achievementSource || s == noSource
	if n := len(m.rewards); isReward && n > 0 && m.record.Time-m.x.Time(m.rewards[n-1].deal.index) <= answerTime {
		return m.rewards[n-1].deal
	}
	if r := m.openRequest(); r != nil && slices.Contains(r.sources, s) {
		// A request explains one burst of changes.
		if r.deal == nil {
			r.deal, r.time = m.newDeal(r.cause), m.record.Time
		}
		if r.pending > 0 || m.record.Time-r.time <= answerTime/10 {
			return r.deal
		}
	}
	c := cmp.Or(sourceCauses[s], cause{kind: progress.Other})
	if m.burst == nil || m.burst.cause != c || m.record.Time-m.x.Time(m.burst.index) > burstTime {
		m.burst = m.newDeal(c)
	}
	return m.burst
}

// noteItems enters a change of a stack. What is in the buyback is the vendor's, and a proxy is part of another item.
func (m moment) noteItems(s source, of stack, count int64) {
	if of.inventory == buyback || of.inventory == proxies || count == 0 {
		return
	}
	d := m.dealFor(s)
	d.add(of.lot, count)
	if count > 0 {
		d.destination = of.inventory
	}
}

// beginRewards can come while another mission's are given, since a reward can complete an achievement.
func (m moment) beginRewards(id int32) {
	d := m.newDeal(cause{kind: progress.Rewarded, opening: "completed " + m.missionPhrase(id), lost: "handed in"})
	m.rewards = append(m.rewards, reward{id, d})
}

func (m moment) endRewards(id int32) (hadBegun bool) {
	at := slices.IndexFunc(m.rewards, func(r reward) bool { return r.mission == id })
	if at >= 0 {
		m.rewards = m.rewards[:at]
	}
	return at >= 0
}

func (l *ledger) forgetCauses() { l.request, l.burst, l.rewards, l.partner = nil, nil, nil, "" }
