package conduct

import (
	"fmt"

	"brickshark/bundle"
	"brickshark/decode/lego/gamemsg"
	"brickshark/decode/lego/packet"
	"brickshark/decode/wire"
)

var (
	idDrop        = toClient(30)
	idSetCoins    = toClient(133)
	idPickUpCoins = toServer(137)
	idPickUpItem  = toServer(139)
)

// pickings is what was dropped for a player, and what they took. Servers forget both when the player leaves the world.
type pickings struct {
	items          map[int64]*item // by loot ID
	dropped, taken int64           // coins
	coinDrops      []int           // the latest few records
	unreadDrop     bool
	unanswered     *request
}

type item struct {
	dropped, taken int // records, or none
	lot            int32
	owner          int64 // 0 for whoever comes first
}

// request is an unexplained pickup of coins, to which the server may still answer.
type request struct {
	finding int
	time    int64
}

const listedDrops = 5

// offer takes a drop, or the server's word on the player's coins.
func (s *stay) offer(i int, id packet.ID, body wire.Layout) {
	switch body := body.(type) {
	case *gamemsg.DropClientLoot:
		s.drop(i, body)
	case *gamemsg.SetCurrency:
		if asked := s.unanswered; asked != nil && s.x.Time(i)-asked.time < second {
			found := &s.report.Findings[asked.finding]
			found.Message += fmt.Sprintf(" The server then set their coins to %d (record %d).", body.Currency, i)
			found.Evidence = append(found.Evidence, i)
		}
		s.unanswered = nil
	default:
		s.unreadDrop = s.unreadDrop || id == idDrop
	}
}

func (s *stay) drop(i int, drop *gamemsg.DropClientLoot) {
	if drop.Currency > 0 {
		s.dropped += int64(drop.Currency)
		s.coinDrops = append(s.coinDrops[max(len(s.coinDrops)+1-listedDrops, 0):], i)
	}
	if drop.LootID == 0 {
		return
	}
	s.keep(drop.LootID, &item{dropped: i, taken: none, lot: drop.LOT, owner: drop.OwnerID})
	key := object{s.world, drop.LootID}
	if _, known := s.drops[key]; !known {
		s.drops[key] = i
	}
}

func (s *stay) keep(id int64, it *item) {
	if s.items == nil {
		s.items = map[int64]*item{}
	}
	s.items[id] = it
}

func (s *stay) pickUp(i int, record *bundle.Record, body wire.Layout) {
	s.mayBoost(record.Time, powerUpTime)
	if s.isCrowd(i, record) {
		s.unjudged[crowd]++
		return
	}
	switch body := body.(type) {
	case *gamemsg.PickupCurrency:
		s.pickUpCoins(i, int64(body.Currency))
	case *gamemsg.LootPickup:
		s.pickUpItem(i, body.LootID)
	default:
		s.unjudged[unread]++
	}
}

// mayLackDrop reports whether a drop can be missing from the capture, and if so counts the pickup as not judged.
func (s *stay) mayLackDrop() bool {
	why := s.missing()
	if why == noReason && s.unreadDrop {
		why = lostDrops
	}
	if why != noReason {
		s.unjudged[why]++
	}
	return why != noReason
}

func (s *stay) pickUpCoins(i int, coins int64) {
	s.unanswered = nil
	left := s.dropped - s.taken
	if coins <= left {
		s.taken += coins
		return
	}
	// As on the server, asking for too many leaves the coins where they are.
	if s.mayLackDrop() {
		return
	}
	message := fmt.Sprintf("Unexplained coins: %s asked to pick up %s with %d on the ground. "+
		"Since they entered the world (record %d), %d had dropped for them and they had picked up %d.",
		s.player, plural(coins, "coin"), left, s.entered, s.dropped, s.taken)
	s.unanswered = &request{s.find(i, "coins", message, append([]int{s.entered}, s.coinDrops...)...), s.x.Time(i)}
}

func (s *stay) pickUpItem(i int, id int64) {
	it := s.items[id]
	if it == nil {
		s.pickUpUndropped(i, id)
		return
	}
	what := fmt.Sprint("loot ", id)
	if it.dropped != none {
		what = fmt.Sprintf("%s (loot %d, dropped in record %d)", s.x.TemplateName(it.lot), id, it.dropped)
	}
	switch {
	case it.taken != none:
		message := fmt.Sprintf("Unexplained loot: %s asked to pick up %s again, %.1f s after taking it in record %d.",
			s.player, what, seconds(s.x.Time(i)-s.x.Time(it.taken)), it.taken)
		s.find(i, "loot", message, it.dropped, it.taken)
	case it.owner != 0 && it.owner != s.character && s.character != 0 && s.x.CharacterName(it.owner) != "":
		// A team sees each other's drops.
		message := fmt.Sprintf("Unexplained loot: %s asked to pick up %s, which was for %s.", s.player, what, s.x.CharacterName(it.owner))
		s.find(i, "loot", message, it.dropped)
	default:
		it.taken = i
	}
}

func (s *stay) pickUpUndropped(i int, id int64) {
	if s.mayLackDrop() {
		s.keep(id, &item{dropped: none, taken: i}) // it can still be taken only once
		return
	}
	message := fmt.Sprintf("Unexplained loot: %s asked to pick up loot %d, which was never dropped for them since they entered the world (record %d).",
		s.player, id, s.entered)
	elsewhere, known := s.drops[object{s.world, id}]
	if known {
		message += fmt.Sprintf(" Record %d dropped it on another connection or visit.", elsewhere)
	} else {
		elsewhere = none
	}
	s.find(i, "loot", message, s.entered, elsewhere)
}
