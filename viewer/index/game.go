package index

import "brickshark/viewer/game"

// Games is the set that the capture was opened with.
func (x *Index) Games() *game.Set { return x.games }

// Game is the one that the capture is of.
func (x *Index) Game() game.Game { return x.game }

// Reading is what the game has made of the records so far. It is another one in each edition.
func (x *Index) Reading() game.Reading { return x.shown.reading }

// LacksDatabase reports whether the game has a database, and the capture was opened without it. A scene clip needs none.
func (x *Index) LacksDatabase() bool {
	user, is := x.Reading().(game.DatabaseUser)
	return is && !user.HasDatabase() && x.clip == nil
}

// NeedsDatabase reports whether packets of a kind have parts that went unread for want of the game's database.
func (x *Index) NeedsDatabase(kind game.ID) bool {
	user, is := x.Reading().(game.DatabaseUser)
	return is && user.NeedsDatabase(kind)
}
