package playback

import (
	"crypto/rand"
	"math"
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl32"

	"brickshark/bundle/minecraft/session"
	"brickshark/decode/minecraft/packet"
	"brickshark/decode/wire"
	"brickshark/world3d"
	"brickshark/world3d/voxel"
)

const (
	spectatorID   = 1
	spectatorMode = 3
	overworld     = 0

	chatLine, systemLine, actionBar = 0, 1, 2

	nearestSight, usualSight, farthestSight = 2, 10, 16 // in columns
	mostLinesPerTick                        = 20
)

var levelType = wire.NewText("default")

// view is what one client holds. Its methods need the recording's mutex.
type view struct {
	*Recording
	send func(wire.Layout)

	followed  *world3d.Player
	figure    *world3d.Actor // of the followed player
	world     *world3d.World
	dimension int32
	time      int64
	frame     int

	eye      mgl32.Vec3
	arriving bool // the client has yet to confirm the eye, and may still report where it was before
	sight    int32

	columns map[voxel.ColumnID]*heldColumn
	ghosts  map[*world3d.Actor]*ghost
	listed  map[packet.UUID]bool
	sun     packet.UpdateTime
}

// enter ends the login. The spectator gets a new UUID and a name that no ghost has, so that it can watch itself.
func enter(r *Recording, send func(wire.Layout), name string) *view {
	v := &view{
		Recording: r, send: send, followed: r.players[0], time: r.x.Start() - 1, sight: usualSight,
		columns: map[voxel.ColumnID]*heldColumn{}, ghosts: map[*world3d.Actor]*ghost{}, listed: map[packet.UUID]bool{},
	}
	v.world, v.figure = figureOf(v.followed, v.time)
	v.dimension = session.DimensionOf(v.world.ID.Zone)
	var id packet.UUID
	rand.Read(id[:])
	if name == "" || slices.ContainsFunc(r.names(), func(taken string) bool { return strings.EqualFold(taken, name) }) {
		name = "Spectator_" + id.String()[:4]
	}
	send(&packet.LoginSuccess{UUID: wire.NewText(id.String()), Username: wire.NewText(name)})
	send(&packet.PlayLogin{
		EntityID: spectatorID, GameMode: spectatorMode, Dimension: int8(v.dimension), MaxPlayers: mostSpectators, LevelType: levelType,
	})
	// The client flies through blocks only if its own entry in the list says that it is a spectator.
	send(&packet.PlayerInfo{Action: packet.AddPlayer, Data: []packet.PlayerInfoEntry{{UUID: id, Name: wire.NewText(name), Gamemode: spectatorMode}}})
	v.arrive(v.time)
	return v
}

// arrive is what a client needs in a new world. The position ends its loading screen.
func (v *view) arrive(time int64) {
	const invulnerableAndFlying = 0b111
	v.send(&packet.Abilities{Flags: invulnerableAndFlying, FlyingSpeed: 0.05, WalkingSpeed: 0.1})
	v.goBehindFigure(time)
	v.send(&packet.UpdateHealth{Health: 20, Food: 20, FoodSaturation: 5})
}

func (v *view) goBehindFigure(time int64) {
	const behind, above, pitch = 4, 2, 25
	sample := sampleAt(v.figure, time)
	yaw := yawOf(sample.Rotation)
	sin, cos := math.Sincos(yaw)
	v.eye, v.arriving = sample.Position.Add(mgl32.Vec3{behind * float32(sin), above, -behind * float32(cos)}), true
	v.send(&packet.Position{X: float64(v.eye[0]), Y: float64(v.eye[1]), Z: float64(v.eye[2]), Yaw: mgl32.RadToDeg(float32(yaw)), Pitch: pitch})
}

// moved takes the client's word for where it is.
func (v *view) moved(to mgl32.Vec3) {
	if isInWorld(to) && (!v.arriving || to.Sub(v.eye).Len() < 1) {
		v.eye, v.arriving = to, false
	}
}

// follow takes the spectator to a player.
func (v *view) follow(player *world3d.Player) {
	v.followed = player
	if !v.changeWorld(v.time) {
		v.goBehindFigure(v.time)
	}
}

// keepUp takes the spectator along if the followed player changes worlds, or jumps out of sight.
func (v *view) keepUp(time int64) {
	before := sampleAt(v.figure, v.time).Position
	if v.changeWorld(time) {
		return
	}
	after := sampleAt(v.figure, time).Position
	const jump = 2 * voxel.Side
	if v.sees(before) && !v.sees(after) && after.Sub(before).Len() > jump {
		v.goBehindFigure(time)
	}
}

func (v *view) sees(position mgl32.Vec3) bool {
	return isInWorld(position) && v.columnsAway(columnOf(position)) <= v.sight
}

func (v *view) changeWorld(time int64) (changed bool) {
	world, figure := figureOf(v.followed, time)
	v.figure = figure
	if world == v.world {
		return false
	}
	v.removeGhosts(func(*world3d.Actor, *ghost) bool { return true })
	for id := range v.columns { // a respawn clears nothing if the dimension stays the same
		v.unload(id)
	}
	v.world, v.sun = world, packet.UpdateTime{}
	if dimension := session.DimensionOf(world.ID.Zone); dimension != v.dimension {
		v.dimension = dimension
		v.send(&packet.Respawn{Dimension: dimension, Gamemode: spectatorMode, LevelType: levelType})
	}
	v.arrive(time)
	return true
}

// motion is how the playhead came to its time.
type motion uint8

const (
	sought motion = iota // what happened on the way is passed over
	played               // things are where they were last reported
	slowed               // things glide from one report to the next
)

// show brings the client to a time, and reports whether columns are still to come.
func (v *view) show(time int64, how motion) (loading bool, err error) {
	v.keepUp(time)
	from := v.time
	v.time = time
	v.frame++
	if time != from {
		v.updateColumns(from, time)
	}
	present, occupied := v.presentActors(how)
	if loading, err = v.streamColumns(occupied); err != nil {
		return false, err
	}
	v.showGhosts(present, from, how)
	v.showSun()
	if lines := v.chat.between(from, time); how != sought {
		for _, line := range lines[max(len(lines)-mostLinesPerTick, 0):] {
			v.send(&packet.Chat{Message: component(line.value, ""), Position: chatLine})
		}
	}
	return loading, nil
}

// showSun moves the sun itself. A negative time keeps the client from doing so, as it would during a pause.
func (v *view) showSun() {
	const noon = 6000
	sun := packet.UpdateTime{Time: -noon}
	if reports := v.daytime[v.world.ID]; len(reports) > 0 {
		last := reports[max(len(reports.until(v.time))-1, 0)]
		ticks := max(v.time-last.time, 0) / tick.Microseconds()
		sun = packet.UpdateTime{Age: last.value.Age + ticks, Time: last.value.Time}
		if sun.Time >= 0 {
			sun.Time = -max(sun.Time+ticks, 1)
		}
	}
	if sun != v.sun {
		v.sun = sun
		v.send(&sun)
	}
}

// sampleAt is the last report of a placed actor up to a time, or else its first.
func sampleAt(actor *world3d.Actor, time int64) world3d.Sample {
	sample := actor.Track[max(actor.Track.Search(time)-1, 0)]
	if !isInWorld(sample.Position) {
		return world3d.Sample{}
	}
	return sample
}

// isInWorld is false beyond the game's border, and for coordinates that are no numbers.
func isInWorld(position mgl32.Vec3) bool {
	const border = 30_000_000
	return mgl32.Abs(position[0]) < border && mgl32.Abs(position[1]) < border && mgl32.Abs(position[2]) < border
}

// yawOf is the game's yaw, in radians, of a rotation about the vertical. It is 0 for one that is no number.
func yawOf(rotation [4]float32) float64 {
	yaw := -2 * math.Atan2(float64(rotation[1]), float64(rotation[3]))
	if math.IsNaN(yaw) {
		return 0
	}
	return yaw
}

func columnOf(position mgl32.Vec3) voxel.ColumnID { return voxel.PositionOf(position).Column() }
