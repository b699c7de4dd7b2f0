package erpl

import (
	"encoding/binary"
	"fmt"

	"brickshark/bundle"
	"brickshark/bundle/minecraft/session"
	"brickshark/decode/minecraft/packet"
	"brickshark/decode/wire"
)

var worldNames = map[uint16]string{session.Overworld: "world", session.Nether: "world_nether", session.End: "world_the_end"}

// member is what a connection's packets tell of its player, each as it was first told.
type member struct {
	packet.ErplPlayer
	hasUUID, hasPlace, hasHealth bool
	plays                        bool
}

// roster gathers the header's players.
type roster struct {
	byAccount map[uint32]*member
	inOrder   []*member
	listed    map[packet.UUID]packet.PlayerInfoEntry
}

func (r *roster) add(record *bundle.Record, p *packet.Packet, isExact bool) {
	m := r.byAccount[record.Account]
	if m == nil {
		m = &member{}
		r.byAccount[record.Account], r.inOrder = m, append(r.inOrder, m)
	}
	m.plays = m.plays || p.State == packet.Play || p.State == packet.File
	if m.EntityID == 0 {
		m.EntityID = int32(record.Character)
	}
	if m.World.Value == "" {
		m.World = wire.NewText(worldNames[record.Zone])
	}
	if !isExact {
		return
	}
	switch p := p.Body.(type) {
	case *packet.ErplPlayer:
		*m = member{*p, true, true, true, true}
		if session.ZoneOf(int(p.Dimension())) != record.Zone { // its name was anonymised
			m.World = wire.NewText(worldNames[record.Zone])
		}
	case *packet.ErplUnlisted:
		m.UUID, m.hasUUID = p.UUID, true
	case *packet.LoginSuccess:
		m.Name = wire.NewText(p.Username.Value)
		m.UUID, m.hasUUID = packet.ParseUUID(p.UUID.Value)
	case *packet.PlayLogin:
		m.EntityID = p.EntityID
	case *packet.NamedEntitySpawn:
		if !m.hasUUID && p.EntityID == m.EntityID { // as ReplayMod shows the recording player
			m.UUID, m.hasUUID = p.PlayerUUID, true
		}
	case *packet.PlayerInfo:
		for _, entry := range p.Data {
			if _, known := r.listed[entry.UUID]; !known && p.Action == packet.AddPlayer {
				r.listed[entry.UUID] = entry
			}
		}
	case *packet.Position:
		if p.Flags == 0 {
			m.place(p.X, p.Y, p.Z, p.Yaw, p.Pitch)
		}
	case *packet.ClientPositionLook:
		m.place(p.X, p.Y, p.Z, p.Yaw, p.Pitch)
	case *packet.ClientPosition:
		m.place(p.X, p.Y, p.Z, 0, 0)
	case *packet.UpdateHealth:
		if !m.hasHealth {
			m.Health, m.hasHealth = float64(p.Health), true
		}
	}
}

func (m *member) place(x, y, z float64, yaw, pitch float32) {
	if !m.hasPlace {
		m.X, m.Y, m.Z, m.Yaw, m.Pitch, m.hasPlace = x, y, z, yaw, pitch, true
	}
}

// players has one entry for each UUID. The format cannot leave a field out, so it counts the players with made-up ones.
func (r *roster) players() (players []*packet.ErplPlayer, madeUp int) {
	const fullHealth = 20
	seen := map[packet.UUID]bool{}
	for i, m := range r.inOrder {
		if !m.hasUUID {
			m.UUID = packet.UUID{}
			binary.BigEndian.PutUint32(m.UUID[12:], uint32(i+1))
		}
		if !m.plays || seen[m.UUID] {
			continue
		}
		seen[m.UUID] = true
		m.complete(r.listed[m.UUID])
		if !m.hasUUID || !m.hasPlace || !m.hasHealth || m.Name.Value == "" {
			madeUp++
		}
		if !m.hasHealth {
			m.Health = fullHealth
		}
		if m.Name.Value == "" {
			m.Name = wire.NewText(fmt.Sprintf("Unknown%d", len(players)+1))
		}
		players = append(players, &m.ErplPlayer)
	}
	return players, madeUp
}

// complete takes what is missing from the list of players.
func (m *member) complete(entry packet.PlayerInfoEntry) {
	if m.Name.Value == "" {
		m.Name = wire.NewText(entry.Name.Value)
	}
	for _, property := range entry.Properties {
		if property.Name.Value == "textures" && m.SkinValue.Value == "" {
			m.SkinValue, m.SkinSignature = wire.NewText(property.Value.Value), wire.NewText(property.Signature.Value.Value)
		}
	}
}
