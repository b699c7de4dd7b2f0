package scene

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"brickshark/decode/lego/gamemsg"
	"brickshark/decode/lego/packet"
	"brickshark/decode/wire"
	"brickshark/world3d"
)

var lootMessages = []packet.ID{
	packet.MessageID(wire.ToClient, 30),  // DROP_CLIENT_LOOT
	packet.MessageID(wire.ToServer, 137), // PICKUP_CURRENCY
	packet.MessageID(wire.ToServer, 139), // PICKUP_ITEM
	packet.MessageID(wire.ToClient, 140), // TEAM_PICKUP_ITEM
}

// lootKey is the same for each player who is told of a drop. An item has an ID. Coins have none, and go by the rest.
type lootKey struct {
	id, source int64
	position   mgl32.Vec3
	coins      int32
}

// pile is coins on the ground, which a client may pick up a few at a time.
type pile struct {
	drop int
	left int64
}

const (
	// A pickup of coins names a place and no drop. It is taken to be from the nearest of the latest piles in reach.
	latestPiles = 64
	coinReach   = 40
)

func (b *Builder) drop(origin *Origin, conn *connection, loot *gamemsg.DropClientLoot) {
	drop := world3d.Drop{
		Span: world3d.Span{From: origin.Time, To: world3d.Forever}, Template: max(loot.LOT, 0), Coins: max(loot.Currency, 0),
	}
	if drop.Template == 0 && drop.Coins == 0 || !b.placeDrop(&drop, origin, loot) {
		return
	}
	w, key := conn.world, lootKey{id: loot.LootID}
	if drop.Template == 0 || loot.LootID == 0 {
		key = lootKey{source: loot.SourceID, position: drop.Position, coins: drop.Coins}
	}
	number, known := w.lying[key]
	if !known || origin.Time-w.Drops[number].From > copiesWithin {
		number = len(w.Drops)
		w.Drops, w.lootSeers, w.lying[key] = append(w.Drops, drop), append(w.lootSeers, 0), number
	}
	w.lootSeers[number]++
	conn.loot = append(conn.loot, number)
	if drop.Template == 0 {
		conn.coins = append(conn.coins[max(len(conn.coins)+1-latestPiles, 0):], pile{number, int64(drop.Coins)})
	}
}

// placeDrop reports false if the packets give it no place. Without a final one, it lies where it came from.
func (b *Builder) placeDrop(drop *world3d.Drop, origin *Origin, loot *gamemsg.DropClientLoot) bool {
	lands := loot.FinalPosition.Set && loot.FinalPosition.Value != wire.Vec3{}
	switch source := b.Find(origin.World, loot.SourceID); {
	case loot.SpawnPosition.Set && loot.SpawnPosition.Value != wire.Vec3{}:
		drop.Source = mgl32.Vec3(loot.SpawnPosition.Value)
	case source != nil && len(source.Track) > 0:
		drop.Source = source.Track[len(source.Track)-1].Position
	case lands:
		drop.Source = mgl32.Vec3(loot.FinalPosition.Value)
	default:
		return false
	}
	drop.Position = drop.Source
	if lands {
		drop.Position = mgl32.Vec3(loot.FinalPosition.Value)
	}
	return true
}

func (b *Builder) pickUpItem(origin *Origin, conn *connection, pickup *gamemsg.LootPickup, fromClient bool) {
	number, known := conn.world.lying[lootKey{id: pickup.LootID}]
	if !known {
		return
	}
	taker := b.Find(origin.World, pickup.OwnerID)
	if fromClient && conn.figure != nil {
		taker = conn.figure
	}
	conn.world.endDrop(number, origin.Time, taker)
}

func (b *Builder) pickUpCoins(origin *Origin, conn *connection, pickup *gamemsg.PickupCurrency) {
	at := mgl32.Vec3(pickup.Position)
	if figure := conn.figure; pickup.Position == (wire.Vec3{}) && figure != nil && len(figure.Track) > 0 {
		at = figure.Track[len(figure.Track)-1].Position
	}
	for wanted := int64(pickup.Currency); wanted > 0; {
		nearest, least := -1, float32(coinReach)
		for i, p := range conn.coins {
			if distance := conn.world.Drops[p.drop].Position.Sub(at).Len(); distance < least {
				nearest, least = i, distance
			}
		}
		if nearest < 0 {
			return
		}
		p := &conn.coins[nearest]
		taken := min(wanted, p.left)
		wanted, p.left = wanted-taken, p.left-taken
		if p.left == 0 {
			conn.world.endDrop(p.drop, origin.Time, conn.figure)
			conn.coins = slices.Delete(conn.coins, nearest, nearest+1)
		}
	}
}

// leaveLoot ends the drops that nobody else was told of, since loot exists only in the clients that were.
func (c *connection) leaveLoot(time int64) {
	for _, number := range c.loot {
		c.world.lootSeers[number]--
		if c.world.lootSeers[number] == 0 {
			c.world.endDrop(number, time, nil)
		}
	}
	c.loot, c.coins = nil, nil
}

func (w *world) endDrop(number int, time int64, taker *world3d.Actor) {
	if drop := &w.Drops[number]; drop.To == world3d.Forever {
		drop.To, drop.Taker = time, taker
	}
}
