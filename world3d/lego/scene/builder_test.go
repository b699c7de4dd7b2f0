package scene

import (
	"slices"
	"testing"

	"brickshark/decode/lego/gamedata"
	"brickshark/decode/lego/gamemsg"
	"brickshark/decode/lego/packet"
	"brickshark/decode/lego/replica"
	"brickshark/decode/wire"
	"brickshark/world3d"
)

const second = 1_000_000

func on(connection int, time int64) *Origin { return &Origin{Connection: connection, Time: time} }

func (b *Builder) show(origin *Origin, id int64) *world3d.Actor {
	p := &replica.Packet{Op: replica.Construction, Header: replica.Header{ID: id, LOT: 14}}
	result := replica.Result{Packet: p, Object: int32(len(b.actorOf)), Replaced: replica.NoObject}
	b.construct(origin, b.connection(origin), result, 0)
	return b.Find(origin.World, id)
}

func (b *Builder) tell(origin *Origin, id int64, body wire.Layout) {
	b.Packet(origin, &packet.Packet{Object: id, Body: body}, false)
}

func TestAVisitorLeavingTakesNothingAlong(t *testing.T) {
	const owner, visitor, newcomer, everyone = 0, 1, 2, 3
	b := New(gamedata.New())
	b.FromClient(on(owner, 0)) // loaded before the capture began
	old, gone := b.show(on(visitor, 1), 1), b.show(on(visitor, 1), 2)
	broadcast := b.show(&Origin{Connection: everyone, Time: 1, Broadcast: true}, 3)
	b.show(on(visitor, 1), 3)
	b.tell(on(visitor, 2), 0, &packet.Empty{})
	b.show(on(owner, 3), 4)
	b.show(on(newcomer, 4), 4)
	b.show(on(newcomer, 5), 1)
	for a, to := range map[*world3d.Actor]int64{old: world3d.Forever, broadcast: world3d.Forever, gone: 4} {
		if !slices.Equal(a.Spans, []world3d.Span{{From: 1, To: to}}) {
			t.Errorf("object %d is there for %v", a.ID, a.Spans)
		}
	}
}

func TestCopiesInBatchesCountOnce(t *testing.T) {
	b := New(gamedata.New())
	a := b.show(on(0, 0), 1)
	time := int64(0)
	for connection := range 2 {
		for _, body := range []wire.Layout{&gamemsg.Die{}, &gamemsg.Resurrect{}, &gamemsg.PlayEmote{}, &gamemsg.PlayEmote{}} {
			time++
			b.tell(on(connection, time), 1, body)
		}
	}
	if deeds := a.DeedsUntil(time); len(deeds) != 4 || a.DeadAt(0) || !a.DeadAt(1) || a.DeadAt(2) || a.DeadAt(5) {
		t.Errorf("got %+v", deeds)
	}
}

func TestPlatformsPetsAndTeleports(t *testing.T) {
	b := New(gamedata.New())
	platform, pet := b.show(on(0, 0), 1), b.show(on(0, 0), 2)
	expect := func(a *world3d.Actor, time int64, want [3]float32) {
		t.Helper()
		if pose, _ := a.PoseAt(time); pose.Position != want {
			t.Errorf("object %d at %d is at %v, want %v", a.ID, time, pose.Position, want)
		}
	}
	p := &replica.Packet{Op: replica.Update, Layout: replica.LayoutOf(replica.MovingPlatform)}
	for i, x := range []float32{10, 30} {
		p.Platform = replica.PlatformData{HasMovers: true, Movers: []replica.Mover{{Changed: true, Position: wire.Vec3{x}}}}
		b.move(platform, int64(i)*20*second, p)
		b.tell(on(0, int64(i*20+10)*second), 1, &gamemsg.PlatformResync{State: platformTravelling})
	}
	expect(platform, 9*second, [3]float32{10})
	expect(platform, 15*second, [3]float32{20})
	expect(platform, 40*second, [3]float32{30})

	p = &replica.Packet{Op: replica.Update, Layout: replica.LayoutOf(replica.ControllablePhysics)}
	for i := range 2 {
		p.Controllable.Frame.Place = replica.Place{Sent: true, Position: wire.Vec3{float32(i) * 8, 5}}
		p.Controllable.Frame.Velocity = wire.Some(wire.Vec3{2})
		b.move(pet, int64(i)*4*second, p)
	}
	b.tell(on(0, 5*second), 2, &gamemsg.Teleport{IgnoreY: true, Position: wire.Vec3{20}})
	expect(pet, 2*second, [3]float32{4, 5})
	expect(pet, 5*second-1, [3]float32{8, 5})
	expect(pet, 5*second, [3]float32{20, 5})
}

func TestAPlainUpdateAllocatesNothing(t *testing.T) {
	b := New(gamedata.New())
	a, origin := b.show(on(0, 0), 1), on(0, 1)
	p := &replica.Packet{Op: replica.Update, Layout: replica.LayoutOf(replica.Destroyable, replica.Inventory, replica.Character)}
	if n := testing.AllocsPerRun(10, func() { b.move(a, 1, p); b.components(a, origin, p) }); n != 0 {
		t.Errorf("%v allocations", n)
	}
}

func TestSceneryFiledAsNPC(t *testing.T) {
	tables := &gamedata.Tables{
		ObjectTypes: map[int32]string{5: "NPC", 6: "NPC"}, Components: map[int32][]int32{5: {2, 3, 113}, 6: {2, 3, 65}},
	}
	if plaque, agent := kindOf(5, 0, tables), kindOf(6, 0, tables); plaque != world3d.KindProp || agent != world3d.KindNPC {
		t.Errorf("the plaque is a %v and the agent a %v", plaque, agent)
	}
}
