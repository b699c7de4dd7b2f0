package minecraft

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"brickshark/world3d"
)

// Each client adds up an entity's moves for itself, and they round differently. So a track follows one of them at a
// time, its leader, and a recorded player's follows that player's own packets.

const (
	unitsPerBlock  = 32
	degreesPerUnit = 360.0 / 256
)

func blocksOf(at [3]int32) mgl32.Vec3 {
	return mgl32.Vec3{float32(at[0]) / unitsPerBlock, float32(at[1]) / unitsPerBlock, float32(at[2]) / unitsPerBlock}
}

// facing takes the game's yaw, which turns the other way round than the scene's.
func facing(yaw float32) [4]float32 {
	sine, cosine := math.Sincos(float64(mgl32.DegToRad(-yaw)) / 2)
	return [4]float32{0, float32(sine), 0, float32(cosine)}
}

func gazeOf(yaw, pitch float32) world3d.Gaze {
	return world3d.Gaze{Yaw: mgl32.DegToRad(-yaw), Pitch: mgl32.DegToRad(-pitch)}
}

func footingOf(onGround bool) world3d.Footing {
	if onGround {
		return world3d.OnFoot
	}
	return world3d.Airborne
}

// report passes a change of a sighting on to the scene, if the entity's track follows that sighting or now should.
func (m moment) report(s *sighting) {
	if s.isOutweighed(m.time) {
		return
	}
	sample := world3d.Sample{Time: m.time, Position: blocksOf(s.at), Rotation: facing(float32(s.yaw) * degreesPerUnit), Footing: s.footing}
	if s.placed && (s.leader == s || s.mayLead(&sample)) {
		s.leader, s.lastReport = s, m.time
		s.move(sample, 3*tick) // servers send what walks at least this often
	}
	if s.isLiving() && (s.leader == s || s.leader == nil && !s.placed) {
		s.Look(m.time, gazeOf(float32(s.headYaw())*degreesPerUnit, float32(s.pitch)*degreesPerUnit))
	}
}

func (s *sighting) headYaw() int8 {
	if s.turnsHead {
		return s.head
	}
	return s.yaw
}

// A client sends its place at least once a second.
const claimOutweighsServer = 2 * second

func (e *entity) isOutweighed(time int64) bool {
	return e.owner != nil && e.owner.body.claims && time-e.owner.body.lastClaim < claimOutweighsServer
}

// mayLead is true if the leader is gone or has nothing to say, unless this client is only catching up with it.
func (s *sighting) mayLead(sample *world3d.Sample) bool {
	if s.leader != nil && sample.Time-s.lastReport < copiesWithin {
		return false
	}
	const lagging, mostSamples, rounding = 3 * second, 200, 0.15
	recent := s.Track[max(s.Track.Search(sample.Time-lagging), len(s.Track)-mostSamples):]
	isNear := func(old world3d.Sample) bool { return old.Position.Sub(sample.Position).Len() < rounding }
	if s.lost || len(recent) == 0 {
		return true
	}
	return isNear(recent[len(recent)-1]) && s.leader == nil || !slices.ContainsFunc(recent, isNear)
}

// A longer way in one step is a teleport. Nothing falls faster than 4 blocks a tick.
const longestStep = 12

// move adds a sample. Something that has been standing sets off no more than lead before it.
func (e *entity) move(sample world3d.Sample, lead int64) {
	if n := len(e.Track); n > 0 && !e.lost {
		last := e.Track[n-1]
		if !sample.Claimed && last.Position == sample.Position && last.Rotation == sample.Rotation && last.Footing == sample.Footing {
			return
		}
		sample.Jump = sample.Jump || e.isLiving() && last.Position.Sub(sample.Position).Len() > longestStep
		if e.isLiving() && !sample.Jump && sample.Time-last.Time > 2*lead && (last.Position != sample.Position || last.Rotation != sample.Rotation) {
			last.Time, last.Claimed, last.Jump = sample.Time-lead, false, false
			e.Track = append(e.Track, last)
		}
	}
	sample.Jump, e.lost = sample.Jump || e.lost, false
	e.Track = append(e.Track, sample)
	e.Touch()
	e.carry(sample)
}

// carry moves riders along, since servers tell only where the mount is. The limit ends a ring of riders.
func (e *entity) carry(sample world3d.Sample) {
	const tallestStack = 8
	sample.Claimed, sample.Footing = false, world3d.Carried
	for rider, n := e.rider, 0; rider != nil && rider != e && n < tallestStack; rider, n = rider.rider, n+1 {
		rider.Track = append(rider.Track, sample)
		rider.Touch()
	}
}

// body is where a client has its own player.
type body struct {
	at         mgl32.Vec3
	placed     bool
	yaw, pitch float32

	claims    bool // it has said where it is
	lastClaim int64

	// The server has sent it somewhere, and its claims are from before that until one is nearer to there.
	target     mgl32.Vec3
	teleported bool
	sentAt     int64
	// It has just come into a world, where its claims mean nothing until it has been given a place.
	awaited bool
}

// teleport takes the server's position packet, whose flags say which values are relative.
func (m moment) teleport(to [3]float64, yaw, pitch float32, flags uint8) {
	const relativePlace, relativeYaw, relativePitch = 7, 8, 16
	b := &m.body
	var target mgl32.Vec3
	for axis := range target {
		target[axis] = float32(to[axis])
		if flags&(1<<axis) != 0 {
			target[axis] += b.at[axis]
		}
	}
	if flags&relativeYaw != 0 {
		yaw += b.yaw
	}
	if flags&relativePitch != 0 {
		pitch += b.pitch
	}
	b.yaw, b.pitch = yaw, pitch
	if flags&relativePlace != 0 && !b.placed {
		m.own.lost = true
		return
	}
	b.target, b.teleported, b.sentAt = target, true, m.time
	if b.awaited || !m.own.isOutweighed(m.time) {
		b.at, b.placed = target, true
		m.own.move(world3d.Sample{Time: m.time, Position: target, Rotation: facing(yaw), Jump: true}, tick)
		m.own.Look(m.time, gazeOf(yaw, pitch))
	}
}

// A rider may send this as its y, with its velocity as x and z.
const ridingHeight = -999

// claim takes the client's word on where it is.
func (m moment) claim(place [3]float64, onGround bool) {
	if place[1] == ridingHeight {
		m.turn(onGround)
		return
	}
	b, at := &m.body, mgl32.Vec3{float32(place[0]), float32(place[1]), float32(place[2])}
	away := at.Sub(b.target).Len()
	arrives := b.teleported && (away < 1 || b.placed && away < at.Sub(b.at).Len())
	if b.awaited && !arrives && m.time-b.sentAt < claimOutweighsServer {
		return
	}
	jump := arrives && b.at != b.target
	b.at, b.placed, b.claims, b.lastClaim, b.awaited = at, true, true, m.time, false
	b.teleported = b.teleported && !arrives && m.time-b.sentAt < claimOutweighsServer
	if !m.own.walks {
		m.own.walks, m.scene.Walkers = true, append(m.scene.Walkers, m.own.Actor)
	}
	m.own.leader = nil
	m.own.move(world3d.Sample{Time: m.time, Position: at, Rotation: facing(b.yaw), Claimed: true, Jump: jump, Footing: footingOf(onGround)}, tick)
}

// look takes the client's word on where it looks. A claim or a turn follows.
func (m moment) look(yaw, pitch float32) {
	m.body.yaw, m.body.pitch = yaw, pitch
	m.own.Look(m.time, gazeOf(yaw, pitch))
}

// turn is for a packet that has no place.
func (m moment) turn(onGround bool) {
	if b := &m.body; b.placed && !b.awaited && m.own.mount == nil && m.own.isOutweighed(m.time) && m.own.Track[len(m.own.Track)-1].Position == b.at {
		m.own.move(world3d.Sample{Time: m.time, Position: b.at, Rotation: facing(b.yaw), Footing: footingOf(onGround)}, tick)
	}
}

// awaitPlace follows a login or a respawn.
func (m moment) awaitPlace() {
	m.body = body{awaited: true, sentAt: m.time}
}
