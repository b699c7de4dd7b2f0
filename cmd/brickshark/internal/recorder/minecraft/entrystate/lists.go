package entrystate

import (
	"brickshark/decode/minecraft/packet"
	"brickshark/decode/wire"
)

// noteLists follows the player list and the scoreboard. A packet about several players is kept as one for each.
func (s *State) noteLists(body wire.Layout, data []byte) bool {
	b := &s.budget
	switch body := body.(type) {
	case *packet.PlayerInfo:
		for _, entry := range body.Data {
			s.noteListed(body.Action, entry)
		}
	case *packet.ScoreboardObjective:
		if body.Action != packet.ScoreboardUpdate {
			s.scores.dropWhere(b, func(k key) bool { return k.what == "objective" && k.within == body.Name.Value })
		}
		if body.Action != packet.ScoreboardRemove {
			s.scores.put(b, key{what: "objective", number: int64(body.Action), within: body.Name.Value}, allParts, data)
		}
	case *packet.ScoreboardScore:
		score := key{what: "objective", number: -1, name: body.ItemName.Value, within: body.ScoreName.Value}
		switch {
		case body.Action != packet.ScoreboardRemove:
			s.scores.put(b, score, allParts, data)
		case score.within != "":
			s.scores.drop(b, score)
		default: // from every objective
			s.scores.dropWhere(b, func(k key) bool { return k.what == score.what && k.number == score.number && k.name == score.name })
		}
	case *packet.ScoreboardDisplayObjective:
		s.scores.put(b, key{what: "display", number: int64(body.Position)}, allParts, data)
	case *packet.ScoreboardTeam:
		s.noteTeam(*body)
	default:
		return false
	}
	return true
}

func listing(action int32, player packet.UUID) key {
	return key{what: "listing", number: int64(action), name: string(player[:])}
}

func (s *State) noteListed(action int32, entry packet.PlayerInfoEntry) {
	if action == packet.AddPlayer || action == packet.RemovePlayer {
		for earlier := range int32(packet.RemovePlayer) {
			s.listed.drop(&s.budget, listing(earlier, entry.UUID))
		}
	}
	if action == packet.AddPlayer || s.listed.latest(listing(packet.AddPlayer, entry.UUID)) != nil {
		one := packet.PlayerInfo{Action: action, Data: []packet.PlayerInfoEntry{entry}}
		s.listed.put(&s.budget, listing(action, entry.UUID), allParts, recordOf(&one))
	}
}

func (s *State) noteTeam(team packet.ScoreboardTeam) {
	b, name, players := &s.budget, team.Team.Value, team.Players
	team.Players = nil
	switch team.Mode {
	case packet.ScoreboardRemove:
		s.scores.dropWhere(b, func(k key) bool { return k.what == "team" && k.within == name })
	case packet.ScoreboardCreate, packet.ScoreboardUpdate:
		s.scores.put(b, key{what: "team", number: int64(team.Mode), within: name}, allParts, recordOf(&team))
	}
	for _, player := range players {
		member := key{what: "team", number: packet.ScoreboardAddPlayers, name: player.Value, within: name}
		if team.Mode == packet.ScoreboardRemovePlayers {
			s.scores.drop(b, member)
			continue
		}
		joins := packet.ScoreboardTeam{Team: team.Team, Mode: packet.ScoreboardAddPlayers, Players: []wire.Text{player}}
		s.scores.put(b, member, allParts, recordOf(&joins))
	}
}
