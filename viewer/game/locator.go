package game

import "brickshark/world3d"

// Locator is a Reading whose records' headers name a session, and not the world of the scene that they tell of. Several
// sessions may share a server, whose worlds have one set of object IDs.
type Locator interface {
	// WorldAt is where a session's client was last, and whether it had left the game.
	WorldAt(session world3d.WorldID, time int64) (world world3d.WorldID, left bool)
	// FindAt is an object's latest actor on a session's server, and before its first that one. It may be nil.
	FindAt(session world3d.WorldID, object, time int64) *world3d.Actor
	// Sessions lists, in order of appearance, those on the server of a world or of a session.
	Sessions(of world3d.WorldID) []world3d.WorldID
}
