package demo

import (
	"math"

	"brickshark/decode/asheron/message"
	"brickshark/decode/wire"
)

// spot is metres east and north in the town's landblock, or in the cellar's.
type spot struct{ x, y float64 }

// figure is an object, and where it has yet to go.
type figure struct {
	message.Object
	spot
	isInCellar bool
	way        []spot
	speed      float64 // metres a second
}

// class is what the packets say an object is.
type class struct{ number, itemType, traits uint32 }

func (f *figure) place(at spot) {
	const east, north, ground, cellar = 0xA9, 0xB4, 94, 0x01D90108
	f.spot = at
	position := &f.Physics.Position
	if f.isInCellar {
		position.Cell, position.Origin = cellar, wire.Vec3{float32(at.x), float32(at.y), 0}
	} else {
		position.MoveTo([3]float64{east*message.LandblockSide + at.x, north*message.LandblockSide + at.y, ground})
	}
}

// create puts an object where the player is, in the town or the cellar, and turns it to a spot.
func (s *session) create(id uint32, name string, is class, at, facing spot) *figure {
	f := &figure{isInCellar: s.own != nil && s.own.isInCellar}
	f.ObjectID, f.Physics.Flags, f.Physics.Position.Rotation = id, message.PhysicsHasPosition, wire.Identity
	f.Weenie.Name, f.Weenie.ClassID.Value, f.Weenie.ItemType, f.Weenie.Traits = text(name), is.number, is.itemType, is.traits
	f.place(at)
	f.Physics.Position.Face(facing.x-at.x, facing.y-at.y)
	s.send(wire.ToClient, message.IDCreateObject, &f.Object)
	s.walkers = append(s.walkers, f)
	return f
}

func (f *figure) setOff(speed float64, way ...spot) { f.speed, f.way = speed, way }

const stepsPerSecond = 4

// wait lets everyone walk on.
func (s *session) wait(seconds int) {
	for range seconds * stepsPerSecond {
		s.step()
	}
}

// walk takes the player along a way.
func (s *session) walk(way ...spot) {
	s.own.setOff(4, way...)
	for len(s.own.way) > 0 {
		s.step()
	}
}

func (s *session) step() {
	next := s.time + second/stepsPerSecond
	for _, f := range s.walkers {
		if len(f.way) > 0 {
			f.stride()
			s.report(f)
		}
	}
	s.time = next
}

func (f *figure) stride() {
	goal, length := f.way[0], f.speed/stepsPerSecond
	east, north := goal.x-f.x, goal.y-f.y
	f.Physics.Position.Face(east, north)
	if left := math.Hypot(east, north); left > length {
		goal = spot{f.x + east*length/left, f.y + north*length/left}
	} else {
		f.way = f.way[1:]
	}
	f.place(goal)
}

// report is the client's word on its own character, and the server's on all others.
func (s *session) report(f *figure) {
	if f != s.own {
		s.updatePosition(f)
		return
	}
	move := &message.Move{Position: f.Physics.Position, Contact: 1}
	move.TeleportSequence = f.Physics.TeleportSequence
	s.send(wire.ToServer, message.IDAutonomousPosition, move)
}

func (s *session) updatePosition(f *figure) {
	physics := &f.Physics
	physics.PositionSequence++
	s.send(wire.ToClient, message.IDUpdatePosition, &message.UpdatePosition{
		ObjectID: f.ObjectID, Flags: message.PositionIsGrounded, Position: physics.Position,
		PositionSequence: physics.PositionSequence, TeleportSequence: physics.TeleportSequence,
	})
}

func (s *session) teleportToCellar(at spot) {
	own := s.own
	own.Physics.TeleportSequence++
	s.send(wire.ToClient, message.IDPlayerTeleport, &message.PlayerTeleport{TeleportSequence: own.Physics.TeleportSequence})
	own.isInCellar, s.walkers = true, []*figure{own}
	own.place(at)
	s.updatePosition(own)
}

func (s *session) say(speaker *figure, line string) {
	const speech = 2
	chat := func(direction wire.Direction, id message.ID) {
		body := message.New(id, direction).Body.(*message.Chat)
		body.Text, body.SenderName, body.SenderID, body.Type = text(line), speaker.Weenie.Name, speaker.ObjectID, speech
		s.send(direction, id, body)
	}
	if speaker == s.own {
		chat(wire.ToServer, message.IDTalk)
	}
	chat(wire.ToClient, message.IDHearSpeech)
	s.wait(2)
}

func (s *session) delete(f *figure) {
	s.send(wire.ToClient, message.IDDeleteObject, &message.DeleteObject{ObjectID: f.ObjectID})
}
