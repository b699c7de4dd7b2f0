package carry

import (
	"maps"

	"brickshark/decode/minecraft/packet"
	"brickshark/decode/wire"
)

// learn notes what lasts of a packet. Chat, sounds, swings and the like pass.
func (c *carrier) learn(layout wire.Layout) {
	switch layout.(type) {
	case *packet.ErplUnknown, *packet.ClientErplUnknown:
		return
	}
	if c.packetType.State != packet.Play {
		c.set(session, aspect{})
		return
	}
	c.learnOfSession(layout)
	c.learnOfPlayer(layout)
	c.learnOfEntities(layout)
	c.learnOfLists(layout)
	if !c.part.ForClip {
		c.learnOfTerrain(layout)
	}
}

// as is the aspect of another layout, which the current packet undoes.
func as(layout wire.Layout, key int32) aspect {
	of, _ := packet.TypeOf(layout)
	return aspect{of: of, key: key}
}

func (c *carrier) learnOfSession(layout wire.Layout) {
	switch p := layout.(type) {
	case *packet.PlayLogin:
		c.enter()
	case *packet.Respawn:
		if c.hasChangedZone {
			c.enter()
		} else {
			c.set(body, aspect{})
		}
	case *packet.GameStateChange:
		const firstRain, lastRain, gameMode, rainLevel, thunderLevel = 1, 2, 3, 7, 8
		switch p.Reason {
		case firstRain, lastRain, gameMode, rainLevel, thunderLevel:
			c.set(session, aspect{key: int32(p.Reason)})
		}
	case *packet.WorldBorder:
		c.set(session, aspect{key: p.Action})
	case *packet.KeepAlive, *packet.ClientKeepAlive, *packet.SetCompression, *packet.KickDisconnect, *packet.ClientSettings,
		*packet.UpdateTime, *packet.SpawnPosition, *packet.Difficulty, *packet.PlayerlistHeader:
		c.set(session, aspect{})
	}
}

func (c *carrier) enter() {
	maps.DeleteFunc(c.memories, func(s subject, _ *memory) bool { return s.family >= theBody })
	c.isCarried = false
	c.set(session, aspect{})
}

func (c *carrier) learnOfPlayer(layout wire.Layout) {
	switch p := layout.(type) {
	case *packet.Position:
		c.wasPlaced = true
		if p.Flags == 0 {
			c.restart(body)
		} else {
			c.build(body)
		}
	case *packet.ClientPositionLook:
		if c.wasPlaced {
			c.cumulate(body)
		}
		c.set(body, aspect{})
		c.wasPlaced = false
	case *packet.ClientPosition, *packet.ClientLook, *packet.ClientFlying, *packet.Camera:
		c.set(body, aspect{})
	case *packet.ClientEntityAction:
		c.set(body, aspect{key: p.ActionID})
	case *packet.UpdateHealth, *packet.Experience, *packet.Abilities, *packet.ClientAbilities, *packet.HeldItemSlot, *packet.ClientHeldItemSlot:
		c.set(session, aspect{})
	case *packet.WindowItems:
		if p.WindowID == 0 {
			c.begin(inventory)
		} else {
			c.set(inventory, aspect{})
		}
	case *packet.SetSlot:
		c.set(inventory, aspect{key: int32(p.WindowID)<<16 | int32(uint16(p.Slot))})
	case *packet.ClientSetCreativeSlot:
		c.set(inventory, aspect{key: int32(p.Slot)})
	case *packet.OpenWindow, *packet.CloseWindow, *packet.ClientCloseWindow, *packet.ClientWindowClick, *packet.Transaction, *packet.ClientTransaction:
		c.build(inventory)
	}
}

func (c *carrier) learnOfEntities(layout wire.Layout) {
	switch p := layout.(type) {
	case *packet.NamedEntitySpawn:
		c.begin(entity(p.EntityID)).company = &[]subject{listed(p.PlayerUUID)}
		c.recall(entity(p.EntityID))
	case *packet.SpawnEntity:
		c.begin(entity(p.EntityID))
	case *packet.SpawnEntityLiving:
		c.begin(entity(p.EntityID))
	case *packet.SpawnEntityPainting:
		c.begin(entity(p.EntityID))
	case *packet.SpawnEntityExperienceOrb:
		c.begin(entity(p.EntityID))
	case *packet.EntityDestroy:
		for _, id := range p.EntityIDs {
			c.end(entity(id))
		}
	case *packet.EntityTeleport:
		c.restart(entity(p.EntityID))
	case *packet.RelEntityMove:
		c.cumulate(entity(p.EntityID))
	case *packet.EntityMoveLook:
		c.cumulate(entity(p.EntityID))
	default:
		c.learnOfAnEntity(layout)
	}
}

func (c *carrier) learnOfAnEntity(layout wire.Layout) {
	const leavesBed, dies = 2, 3
	switch p := layout.(type) {
	case *packet.EntityLook:
		c.set(entity(p.EntityID), aspect{})
	case *packet.EntityHeadRotation:
		c.set(entity(p.EntityID), aspect{})
	case *packet.UpdateEntityNBT:
		c.set(entity(p.EntityID), aspect{})
	case *packet.EntityEquipment:
		c.set(entity(p.EntityID), aspect{key: int32(p.Slot)})
	case *packet.EntityMetadata:
		for i := range p.Metadata {
			c.set(entity(p.EntityID), aspect{key: int32(p.Metadata[i].Key)})
		}
	case *packet.UpdateAttributes:
		for i := range p.Properties {
			c.set(entity(p.EntityID), aspect{name: p.Properties[i].Key.Value})
		}
	case *packet.EntityEffect:
		c.set(entity(p.EntityID), aspect{key: int32(p.EffectID)})
	case *packet.RemoveEntityEffect:
		c.set(entity(p.EntityID), as(&packet.EntityEffect{}, int32(p.EffectID)))
	case *packet.AttachEntity:
		if !p.Leash {
			c.set(entity(p.EntityID), aspect{})
		}
	case *packet.Bed:
		c.set(entity(p.EntityID), aspect{})
	case *packet.Animation:
		if p.Animation == leavesBed {
			c.set(entity(p.EntityID), as(&packet.Bed{}, 0))
		}
	case *packet.EntityStatus:
		if p.EntityStatus == dies {
			c.set(entity(p.EntityID), aspect{})
		}
	}
}

func (c *carrier) learnOfLists(layout wire.Layout) {
	switch p := layout.(type) {
	case *packet.PlayerInfo:
		c.learnOfListedPlayers(p)
	case *packet.ScoreboardTeam:
		c.learnOfScoreboard(subject{family: aTeam, name: p.Team.Value}, p.Mode)
	case *packet.ScoreboardObjective:
		c.learnOfScoreboard(subject{family: anObjective, name: p.Name.Value}, p.Action)
	case *packet.ScoreboardScore:
		c.set(subject{family: anObjective, name: p.ScoreName.Value}, aspect{name: p.ItemName.Value})
	case *packet.ScoreboardDisplayObjective:
		c.set(session, aspect{key: int32(p.Position)})
	case *packet.Map:
		const wholeSide = -128
		switch picture := (subject{family: aMap, x: p.ItemDamage}); {
		case p.Columns == wholeSide && p.Rows == wholeSide:
			c.begin(picture)
		case p.Columns == 0:
			c.set(picture, aspect{key: 1})
		default:
			c.cumulate(picture)
		}
	}
}

func (c *carrier) learnOfListedPlayers(p *packet.PlayerInfo) {
	var added []subject
	for i := range p.Data {
		switch player := listed(p.Data[i].UUID); {
		case p.Action == packet.AddPlayer:
			added = append(added, player)
		case c.memories[player] == nil:
		case p.Action == packet.RemovePlayer:
			c.retire(player)
		default:
			c.set(player, aspect{key: p.Action})
		}
	}
	c.beginTogether(added)
}

func (c *carrier) learnOfScoreboard(s subject, action int8) {
	switch action {
	case packet.ScoreboardCreate:
		c.begin(s)
	case packet.ScoreboardRemove:
		c.end(s)
	case packet.ScoreboardUpdate:
		c.set(s, aspect{key: 1})
	default:
		c.cumulate(s)
	}
}

func (c *carrier) learnOfTerrain(layout wire.Layout) {
	switch p := layout.(type) {
	case *packet.MapChunk:
		switch s := column(p.X, p.Z); {
		case p.Unloads():
			c.retire(s)
		case p.GroundUp:
			c.begin(s)
		default:
			c.set(s, aspect{key: 1 + int32(p.BitMap)})
		}
	case *packet.MapChunkBulk:
		var loaded []subject
		for _, meta := range p.Meta {
			loaded = append(loaded, column(meta.X, meta.Z))
		}
		c.beginTogether(loaded)
	case *packet.BlockChange, *packet.MultiBlockChange, *packet.Explosion:
		for place, block := range packet.BlocksSetBy(layout) {
			c.learnOfBlock(place, block)
		}
	case *packet.UpdateSign:
		c.set(columnAt(p.Location), aspect{place: p.Location})
	case *packet.TileEntityData:
		c.set(columnAt(p.Location), aspect{place: p.Location})
	}
}

// learnOfBlock does not pass on the text of a sign, or the owner of a skull, that is gone.
func (c *carrier) learnOfBlock(place packet.Location, block int32) {
	at := func(layout wire.Layout) aspect { return aspect{of: as(layout, 0).of, place: place} }
	c.set(columnAt(place), at(&packet.BlockChange{}))
	if block == packet.Air {
		latest := c.memories[columnAt(place)].latest
		delete(latest, at(&packet.UpdateSign{}))
		delete(latest, at(&packet.TileEntityData{}))
	}
}
