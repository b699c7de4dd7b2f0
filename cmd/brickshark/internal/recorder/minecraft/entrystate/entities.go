package entrystate

import (
	"bytes"
	"maps"
	"slices"

	"brickshark/decode/minecraft/packet"
	"brickshark/decode/wire"
)

// entity is one that the client sees.
type entity struct {
	spawn   []byte
	profile []byte // a player's listing when it spawned. A server's own figures leave the list soon after.
	pose
	details shelf
	links   shelf // to other entities, which must be there first
}

type pose struct {
	x, y, z    int32 // in 1/32 block
	yaw, pitch int8
}

func (e *entity) size() int { return 2*itemSize + len(e.spawn) + len(e.profile) }

// poseFields point into a spawn packet. Those that it lacks point to nothing that is used.
type poseFields struct {
	x, y, z    *int32
	yaw, pitch *int8
}

func spawnFields(body wire.Layout) (id int32, fields poseFields, isSpawn bool) {
	switch p := body.(type) {
	case *packet.NamedEntitySpawn:
		return p.EntityID, poseFields{&p.X, &p.Y, &p.Z, &p.Yaw, &p.Pitch}, true
	case *packet.SpawnEntityLiving:
		return p.EntityID, poseFields{&p.X, &p.Y, &p.Z, &p.Yaw, &p.Pitch}, true
	case *packet.SpawnEntity:
		return p.EntityID, poseFields{&p.X, &p.Y, &p.Z, &p.Yaw, &p.Pitch}, true
	case *packet.SpawnEntityExperienceOrb:
		return p.EntityID, poseFields{&p.X, &p.Y, &p.Z, new(int8), new(int8)}, true
	case *packet.SpawnEntityPainting:
		return p.EntityID, poseFields{new(int32), new(int32), new(int32), new(int8), new(int8)}, true
	}
	return 0, fields, false
}

func (s *State) noteEntity(p *packet.Packet, data []byte) bool {
	b := &s.budget
	switch body := p.Body.(type) {
	case *packet.RelEntityMove:
		s.poseOf(body.EntityID).shift(body.DX, body.DY, body.DZ)
	case *packet.EntityLook:
		at := s.poseOf(body.EntityID)
		at.yaw, at.pitch = body.Yaw, body.Pitch
	case *packet.EntityMoveLook:
		at := s.poseOf(body.EntityID)
		at.shift(body.DX, body.DY, body.DZ)
		at.yaw, at.pitch = body.Yaw, body.Pitch
	case *packet.EntityTeleport:
		*s.poseOf(body.EntityID) = pose{body.X, body.Y, body.Z, body.Yaw, body.Pitch}
	case *packet.EntityHeadRotation:
		s.describe(body.EntityID, key{what: "head"}, allParts, data)
	case *packet.EntityEquipment:
		s.describe(body.EntityID, key{what: "equipment"}, 1<<uint16(body.Slot), data)
	case *packet.EntityMetadata:
		var keys uint64
		for _, entry := range body.Metadata {
			keys |= 1 << entry.Key
		}
		s.describe(body.EntityID, key{what: "metadata"}, keys, data)
	case *packet.UpdateAttributes:
		for _, attribute := range body.Properties {
			one := packet.UpdateAttributes{EntityID: body.EntityID, Properties: []packet.Attribute{attribute}}
			s.describe(body.EntityID, key{what: "attribute", name: attribute.Key.Value}, allParts, recordOf(&one))
		}
	case *packet.EntityEffect:
		s.describe(body.EntityID, key{what: "effect", number: int64(body.EffectID)}, allParts, data)
	case *packet.RemoveEntityEffect:
		s.describe(body.EntityID, key{what: "effect", number: int64(body.EffectID)}, allParts, nil)
	case *packet.Bed:
		s.describe(body.EntityID, key{what: "bed"}, allParts, data)
	case *packet.Animation:
		const leaveBed = 2
		if body.Animation == leaveBed {
			s.describe(body.EntityID, key{what: "bed"}, allParts, nil)
		}
	case *packet.AttachEntity:
		s.attach(body, data)
	case *packet.Collect:
		s.destroy(body.CollectedEntityID)
	case *packet.EntityDestroy:
		for _, id := range body.EntityIDs {
			s.destroy(id)
		}
	default:
		id, at, isSpawn := spawnFields(body)
		if !isSpawn {
			return false
		}
		s.destroy(id)
		e := &entity{spawn: bytes.Clone(data), pose: pose{*at.x, *at.y, *at.z, *at.yaw, *at.pitch}}
		if player, is := body.(*packet.NamedEntitySpawn); is {
			e.profile = s.listed.latest(listing(packet.AddPlayer, player.PlayerUUID))
		}
		if s.entities == nil {
			s.entities = map[int32]*entity{}
		}
		if b.take(e.size()) {
			s.entities[id] = e
		}
	}
	return true
}

func (p *pose) shift(x, y, z int8) { p.x, p.y, p.z = p.x+int32(x), p.y+int32(y), p.z+int32(z) }

// poseOf an entity that is not there is one that nobody reads.
func (s *State) poseOf(id int32) *pose {
	if e := s.entities[id]; e != nil {
		return &e.pose
	}
	return new(pose)
}

func (s *State) isOwn(id int32) bool { return s.login != nil && id == s.login.EntityID }

// describe with no data only outdates.
func (s *State) describe(id int32, k key, parts uint64, data []byte) {
	if e := s.entities[id]; e != nil {
		e.details.put(&s.budget, k, parts, data)
	} else if s.isOwn(id) {
		s.life.put(&s.budget, k, parts, data)
	}
}

func (s *State) attach(body *packet.AttachEntity, data []byte) {
	k := key{what: "vehicle"}
	if body.Leash {
		k.what = "leash"
	}
	if body.VehicleID == -1 {
		data = nil
	}
	if e := s.entities[body.EntityID]; e != nil {
		e.links.put(&s.budget, k, allParts, data)
	} else {
		s.describe(body.EntityID, k, allParts, data)
	}
}

func (s *State) destroy(id int32) {
	if e := s.entities[id]; e != nil {
		e.details.empty(&s.budget)
		e.links.empty(&s.budget)
		s.budget.used -= e.size()
		delete(s.entities, id)
	}
}

// entityRecords spawn each entity where it is now.
func (s *State) entityRecords() (records [][]byte) {
	var decoder packet.Decoder
	var links [][]byte
	for _, id := range slices.Sorted(maps.Keys(s.entities)) {
		e := s.entities[id]
		p, _ := decoder.Decode(e.spawn)
		_, at, _ := spawnFields(p.Body)
		*at.x, *at.y, *at.z, *at.yaw, *at.pitch = e.x, e.y, e.z, e.yaw, e.pitch
		spawn := recordsOf(p.Body)
		if player, is := p.Body.(*packet.NamedEntitySpawn); is && e.profile != nil && s.listed.latest(listing(packet.AddPlayer, player.PlayerUUID)) == nil {
			leaves := packet.PlayerInfo{Action: packet.RemovePlayer, Data: []packet.PlayerInfoEntry{{UUID: player.PlayerUUID}}}
			spawn = slices.Concat([][]byte{e.profile}, spawn, recordsOf(&leaves))
		}
		records = append(append(records, spawn...), e.details.records()...)
		links = append(links, e.links.records()...)
	}
	return append(records, links...)
}
