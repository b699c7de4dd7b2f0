package scene

import (
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"brickshark/decode/lego/gamedata"
	"brickshark/decode/lego/gamemsg"
	"brickshark/decode/lego/packet"
	"brickshark/decode/lego/replica"
	"brickshark/decode/wire"
	"brickshark/world3d"
)

// ask is a packet from the client on a connection, whose character is 100 more than that's number.
func (b *Builder) ask(connection int, time int64, body wire.Layout) {
	origin := &Origin{Connection: connection, Time: time, Character: 100 + int64(connection)}
	b.FromClient(origin)
	b.Packet(origin, &packet.Packet{Object: origin.Character, Body: body}, true)
}

func landingAt(x float32) wire.Opt[wire.Vec3] {
	return wire.Opt[wire.Vec3]{Value: wire.Vec3{x, 1, 0}, Set: true}
}

func TestLootLiesOnceUntilItIsPickedUpOrAllWhoSawItLeave(t *testing.T) {
	b := New(gamedata.New())
	for connection := range 2 {
		b.ask(connection, 0, &packet.PositionUpdate{OnGround: true})
		for _, drop := range []*gamemsg.DropClientLoot{
			{LOT: 30, LootID: 1, FinalPosition: landingAt(1)},
			{LOT: 31, LootID: 2, FinalPosition: landingAt(2)},
			{LOT: -1, Currency: 11, FinalPosition: landingAt(3)},
			{LOT: -1, Currency: 5, FinalPosition: landingAt(9)},
			{LOT: -1, FinalPosition: landingAt(5)}, // stock's way to drop no coins
			{LOT: 32, LootID: 3},                   // nowhere
		} {
			b.tell(on(connection, 1), 0, drop)
		}
	}
	b.ask(1, 2, &gamemsg.LootPickup{LootID: 1})
	b.ask(0, 3, &gamemsg.PickupCurrency{Currency: 10, Position: wire.Vec3{3, 1, 0}})
	b.ask(0, 4, &gamemsg.PickupCurrency{Currency: 1, Position: wire.Vec3{4, 1, 0}})
	b.tell(on(0, 5), 0, &packet.Empty{})
	b.tell(on(1, 6), 0, &packet.Empty{})

	type fate struct {
		x     float32
		until int64
		taker *world3d.Actor
	}
	var got []fate
	for _, drop := range b.Scene.Worlds[0].Drops {
		got = append(got, fate{drop.Position.X(), drop.To, drop.Taker})
	}
	first, other := b.Find(world3d.WorldID{}, 100), b.Find(world3d.WorldID{}, 101)
	if want := []fate{{1, 2, other}, {2, 6, nil}, {3, 4, first}, {9, 6, nil}}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestFootingFollowsWhatTheClientSays(t *testing.T) {
	b := New(gamedata.New())
	onPlatform := func(x, along float32) packet.PositionUpdate {
		return packet.PositionUpdate{
			Position: wire.Vec3{x, 0, 0}, OnGround: true, OnPlatform: true, Platform: 7, PlatformPosition: wire.Vec3{along, 0, 0},
		}
	}
	var got []world3d.Footing
	for i, update := range []packet.PositionUpdate{
		{OnGround: true}, {Position: wire.Vec3{0, 3, 0}}, onPlatform(0, 0), onPlatform(5, 0), onPlatform(10, 2), {OnRail: true},
	} {
		b.ask(0, int64(i)*second, &update)
	}
	for i := range int64(5) {
		pose, _ := b.Scene.Actors[0].PoseAt(i*second + second/2)
		got = append(got, pose.Footing)
	}
	if want := []world3d.Footing{world3d.Airborne, world3d.Airborne, world3d.Carried, world3d.OnFoot, world3d.Carried}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestARiderAndItsMountMoveEachOther(t *testing.T) {
	b := New(gamedata.New())
	b.ask(0, 0, &packet.PositionUpdate{})
	rider, mount := b.Scene.Actors[0], b.show(on(0, 0), 7)
	possess := func(time int64, dismount bool) {
		update := &replica.Packet{Layout: replica.LayoutOf(replica.Possessable)}
		update.Possessable = replica.PossessableData{Changed: true, Dismount: dismount, Rider: wire.Opt[int64]{Value: rider.ID, Set: true}}
		b.possession(mount, on(0, time), update)
	}
	serverSays := func(time int64, x float32) {
		b.serverSample(mount, world3d.Sample{Time: time, Position: mgl32.Vec3{x}})
	}
	possess(second, false)
	b.ask(0, 2*second, &packet.PositionUpdate{Position: wire.Vec3{10}})
	serverSays(2*second+1, 9) // an echo
	serverSays(5*second, 20)
	possess(6*second, true)
	serverSays(7*second, 30)
	for time, want := range map[int64][2]float32{3 * second: {10, 10}, 5 * second: {20, 20}, 7 * second: {20, 30}} {
		above, _ := rider.PoseAt(time)
		under, _ := mount.PoseAt(time)
		if got := [2]float32{above.Position.X(), under.Position.X()}; got != want {
			t.Errorf("at %d: %v, want %v", time, got, want)
		}
	}
	if rider.MountAt(0) != nil || rider.MountAt(second) != mount || rider.MountAt(6*second) != nil {
		t.Error("the ride is not from 1 s to 6 s")
	}
}
