package packet

import "brickshark/decode/wire"

// The actions of a ScoreboardObjective, and the modes of a ScoreboardTeam. Only a team has the last two.
const (
	ScoreboardCreate = iota
	ScoreboardRemove
	ScoreboardUpdate
	ScoreboardAddPlayers
	ScoreboardRemovePlayers
)

// ScoreboardObjective makes, changes or removes a table of scores.
type ScoreboardObjective struct {
	Name        wire.Text
	Action      int8
	DisplayText wire.Text
	Type        wire.Text // "integer" or "hearts"
}

func (p *ScoreboardObjective) Wire(c *wire.Codec) {
	text(c, "name", &p.Name, wire.Handle)
	c.Enum(scoreboardActions).I8("action", &p.Action)
	if sent(c, p.Action == ScoreboardCreate || p.Action == ScoreboardUpdate) {
		text(c, "displayText", &p.DisplayText, wire.Typed)
		text(c, "type", &p.Type, wire.GameText)
	}
}

// ScoreboardScore sets or removes a score.
type ScoreboardScore struct {
	ItemName  wire.Text // whose score it is; servers also put any line of text here
	Action    int32
	ScoreName wire.Text // the objective
	Value     int32
}

func (p *ScoreboardScore) Wire(c *wire.Codec) {
	text(c, "itemName", &p.ItemName, wire.PlayerName)
	c.Enum(scoreActions).VarInt("action", &p.Action)
	text(c, "scoreName", &p.ScoreName, wire.Handle)
	if sent(c, p.Action != ScoreboardRemove) {
		c.VarInt("value", &p.Value)
	}
}

// ScoreboardDisplayObjective says where an objective is shown.
type ScoreboardDisplayObjective struct {
	Position int8
	Name     wire.Text
}

func (p *ScoreboardDisplayObjective) Wire(c *wire.Codec) {
	c.Enum(scoreboardPositions).I8("position", &p.Position)
	text(c, "name", &p.Name, wire.Handle)
}

// ScoreboardTeam makes, changes or removes a team.
type ScoreboardTeam struct {
	Team              wire.Text
	Mode              int8
	Name              wire.Text
	Prefix            wire.Text
	Suffix            wire.Text
	FriendlyFire      int8 // bit 0 allows it, and bit 1 shows invisible team mates
	NameTagVisibility wire.Text
	Color             int8
	Players           []wire.Text
}

func (p *ScoreboardTeam) Wire(c *wire.Codec) {
	text(c, "team", &p.Team, wire.Handle)
	c.Enum(scoreboardActions).I8("mode", &p.Mode)
	if sent(c, p.Mode == ScoreboardCreate || p.Mode == ScoreboardUpdate) {
		text(c, "name", &p.Name, wire.Typed)
		text(c, "prefix", &p.Prefix, wire.Typed)
		text(c, "suffix", &p.Suffix, wire.Typed)
		c.I8("friendlyFire", &p.FriendlyFire)
		text(c, "nameTagVisibility", &p.NameTagVisibility, wire.GameText)
		c.Enum(colors).I8("color", &p.Color)
	}
	if sent(c, p.Mode == ScoreboardCreate || p.Mode == ScoreboardAddPlayers || p.Mode == ScoreboardRemovePlayers) {
		list(c, "players", &p.Players, wire.CountVar, c.TextAs(wire.VarStr, wire.PlayerName))
	}
}
