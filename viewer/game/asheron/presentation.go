package asheron

import "brickshark/viewer/game"

var _ game.Summarizer = Game{}

func (Game) NotableFields() game.NotableFields {
	return game.NotableFields{
		Telling: []string{"message", "senderName", "position", "name", "text", "origin", "location"},
		Silent:  []string{"sequence"},
	}
}
