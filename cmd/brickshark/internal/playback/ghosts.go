package playback

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"brickshark/decode/minecraft/packet"
	"brickshark/decode/minecraft/registry"
	"brickshark/decode/wire"
	"brickshark/world3d"
	"brickshark/world3d/voxel"
)

const (
	swingAnimation         = 0
	hurtStatus, deadStatus = 2, 3
)

// ghost is an entity that the client holds.
type ghost struct {
	id       int32
	template int32
	profile  packet.UUID // of one that looks like a player
	placement
	hangs, falls bool // the client leaves it on its wall, or moves it by itself
	dead         bool
	stance       world3d.Stance
	gear         [world3d.SlotCount]packet.Slot
}

// placement is in the units of the packets: 1/32 block and 1/256 turn.
type placement struct {
	position         [3]int32
	yaw, pitch, head int8
	onGround         bool
}

func (p placement) column() voxel.ColumnID {
	return voxel.Position{X: int(p.position[0] >> 5), Z: int(p.position[2] >> 5)}.Column()
}

// entityID is never the spectator's, and leaves room for the seven parts of a dragon, which take the IDs after its own.
func entityID(actor *world3d.Actor) int32 { return 8 * (actor.Number + 1) }

// presentActors finds those in sight, and the columns that they are in.
func (v *view) presentActors(how motion) (present map[*world3d.Actor]placement, occupied map[voxel.ColumnID]bool) {
	present, occupied = map[*world3d.Actor]placement{}, map[voxel.ColumnID]bool{}
	for _, actor := range v.world.Actors {
		pose, there := actor.PoseAt(v.time)
		if !there {
			continue
		}
		sample := sampleAt(actor, v.time)
		if how == slowed {
			sample.Position, sample.Rotation = pose.Position, [4]float32(pose.Rotation.V.Vec4(pose.Rotation.W))
		}
		if !v.sees(sample.Position) {
			continue
		}
		p := placement{position: fixed(sample.Position), yaw: angle(yawOf(sample.Rotation)), onGround: sample.Footing != world3d.Airborne}
		p.head = p.yaw
		if gaze, known := actor.GazeAt(v.time); known {
			p.head, p.pitch = angle(-float64(gaze.Yaw)), angle(-float64(gaze.Pitch))
		}
		present[actor], occupied[p.column()] = p, true
	}
	return present, occupied
}

func fixed(position mgl32.Vec3) (units [3]int32) {
	for axis, blocks := range position {
		units[axis] = int32(math.Round(float64(blocks) * 32))
	}
	return units
}

func angle(radians float64) int8 { return int8(int64(math.Round(radians * 128 / math.Pi))) }

func (v *view) showGhosts(present map[*world3d.Actor]placement, from int64, how motion) {
	// A client cannot undo a death or forget a property, and loses sight of the entities in a column that is sent anew.
	v.removeGhosts(func(actor *world3d.Actor, g *ghost) bool {
		p, there := present[actor]
		held := v.columns[g.column()]
		return !there || v.columns[p.column()] == nil || held == nil || held.sentAt == v.frame ||
			g.dead && !actor.DeadAt(v.time) || how == sought || len(v.detailsOf(actor).metadata.between(v.time, from)) > 0
	})
	for actor, p := range present {
		if g := v.ghosts[actor]; g != nil {
			v.move(g, p)
			v.act(actor, g, from)
		} else if v.columns[p.column()] != nil && !actor.DeadAt(v.time) {
			v.spawn(actor, p)
		}
	}
	v.unlistAbsent()
}

func (v *view) removeGhosts(goes func(*world3d.Actor, *ghost) bool) {
	var gone packet.EntityDestroy
	for actor, g := range v.ghosts {
		if goes(actor, g) {
			gone.EntityIDs = append(gone.EntityIDs, g.id)
			delete(v.ghosts, actor)
		}
	}
	if len(gone.EntityIDs) > 0 {
		v.send(&gone)
	}
}

func (v *view) move(g *ghost, to placement) {
	if g.hangs {
		return
	}
	var step [3]int8
	far := false
	for axis := range step {
		distance := to.position[axis] - g.position[axis]
		step[axis] = int8(distance)
		far = far || int32(step[axis]) != distance
	}
	switch {
	case far || g.falls && v.frame%renewal == 0:
		v.send(&packet.EntityTeleport{
			EntityID: g.id, X: to.position[0], Y: to.position[1], Z: to.position[2], Yaw: to.yaw, Pitch: to.pitch, OnGround: to.onGround,
		})
	case to.position != g.position || to.yaw != g.yaw || to.pitch != g.pitch:
		v.send(&packet.EntityMoveLook{EntityID: g.id, DX: step[0], DY: step[1], DZ: step[2], Yaw: to.yaw, Pitch: to.pitch, OnGround: to.onGround})
	}
	if to.head != g.head {
		v.send(&packet.EntityHeadRotation{EntityID: g.id, HeadYaw: to.head})
	}
	g.placement = to
}

// act shows what an actor did since a time.
func (v *view) act(actor *world3d.Actor, g *ghost, since int64) {
	changes := v.detailsOf(actor).metadata.between(since, v.time)
	if stance := actor.StanceAt(v.time); stance != g.stance || len(changes) > 0 {
		g.stance = stance
		v.send(&packet.EntityMetadata{EntityID: g.id, Metadata: metadataOf(actor, stance, nil, changes)})
	}
	if !registry.IsLiving(g.template) {
		return
	}
	v.dress(actor, g)
	if began, found := actor.LastGesture(world3d.Swing, v.time); found && began > since {
		v.send(&packet.Animation{EntityID: g.id, Animation: swingAnimation})
	}
	if began, found := actor.LastGesture(world3d.Flinch, v.time); found && began > since {
		v.send(&packet.EntityStatus{EntityID: g.id, EntityStatus: hurtStatus})
	}
	if !g.dead && actor.DeadAt(v.time) {
		g.dead = true
		v.send(&packet.EntityStatus{EntityID: g.id, EntityStatus: deadStatus})
	}
}

// dress prefers the recorded stacks, which have dyes and enchantments, to the scene's items.
func (v *view) dress(actor *world3d.Actor, g *ghost) {
	for slot, item := range actor.FormAt(v.time).Gear {
		stack := stackOf(item)
		if recorded, known := v.detailsOf(actor).gear[slot].at(v.time); known && item.ID > 0 && recorded.BlockID == stack.BlockID {
			stack = recorded
		}
		if stack != g.gear[slot] {
			g.gear[slot] = stack
			v.send(&packet.EntityEquipment{EntityID: g.id, Slot: int16(slot), Item: stack})
		}
	}
}

// list must come before a player's spawn: the client takes the name and the skin from it.
func (v *view) list(id packet.UUID, name string) {
	if !v.listed[id] {
		v.listed[id] = true
		entry := packet.PlayerInfoEntry{UUID: id, Name: wire.NewText(playerName(name)), Properties: v.skins[id]}
		v.send(&packet.PlayerInfo{Action: packet.AddPlayer, Data: []packet.PlayerInfoEntry{entry}})
	}
}

func (v *view) unlistAbsent() {
	shown := map[packet.UUID]bool{}
	for _, g := range v.ghosts {
		shown[g.profile] = true
	}
	for id := range v.listed {
		if !shown[id] {
			delete(v.listed, id)
			v.send(&packet.PlayerInfo{Action: packet.RemovePlayer, Data: []packet.PlayerInfoEntry{{UUID: id}}})
		}
	}
}
