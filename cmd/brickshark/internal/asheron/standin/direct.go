package standin

import (
	"fmt"
	"slices"

	"brickshark/decode/asheron/message"
)

// This file is how a test changes the world. Those in it are told at once, and those who enter later are told too.
// Naming an object that does not exist is a mistake in the test, and panics.

// Broadcast adds any messages to the world, such as one from Create.
func (s *Server) Broadcast(messages ...[]byte) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	for _, data := range messages {
		s.change(data)
	}
}

// Move puts an object, or a player's character, somewhere else.
func (s *Server) Move(id uint32, to message.Position) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	object := s.mustFind(id)
	object.Physics.Position = to
	object.Physics.PositionSequence++
	if s.playerWithID(id) == nil {
		s.change(updatePosition(object))
		return
	}
	object.Physics.ForcePositionSequence++ // without which a client ignores news of itself
	s.tellPlayers(updatePosition(object))
}

// Delete removes an object.
func (s *Server) Delete(id uint32) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.change(deleteObject(s.mustFind(id)))
}

// SetInt changes an integer property of an object, with a PUBLIC_UPDATE_INT.
func (s *Server) SetInt(id, key uint32, value int32) {
	const opcode = 0x02CE
	s.mutex.Lock()
	defer s.mutex.Unlock()
	property := [2]uint32{s.mustFind(id).ObjectID, key}
	s.change(slices.Concat(words(opcode), []byte{s.world.updates[property]}, words(id, key, uint32(value))))
	s.world.updates[property]++
}

// Say has an object speak to those near it now.
func (s *Server) Say(id uint32, line string) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.speak(s.mustFind(id), line)
}

// Position is where an object or a player's character is, if it is in the world.
func (s *Server) Position(id uint32) (at message.Position, found bool) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if object := s.find(id); object != nil {
		return object.Physics.Position, true
	}
	return at, false
}

func (s *Server) change(data []byte) {
	s.world.note(data)
	s.tellPlayers(data)
}

func (s *Server) find(id uint32) *message.Object {
	if playing := s.playerWithID(id); playing != nil {
		return playing.player.object
	}
	return s.world.objects[id]
}

func (s *Server) mustFind(id uint32) *message.Object {
	object := s.find(id)
	if object == nil {
		panic(fmt.Sprintf("the stand-in's world has no object %08X", id))
	}
	return object
}
