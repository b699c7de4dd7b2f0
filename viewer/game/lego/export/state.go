package export

import (
	"maps"
	"slices"

	"brickshark/bundle"
	"brickshark/bundle/lego/stream"
	"brickshark/decode/lego/gamemsg"
	"brickshark/decode/lego/packet"
	"brickshark/decode/lego/replica"
	"brickshark/decode/wire"
	"brickshark/viewer/game"
	"brickshark/viewer/game/lego/reading"
	"brickshark/world3d"
	"brickshark/world3d/lego/property"
	"brickshark/world3d/lego/scene"
)

// topic is a piece of state, of which only the latest word counts.
type topic uint8

const (
	noTopic topic = iota
	// Of a connection.
	zone
	zoneLoaded
	characterList
	characterChoice
	character
	playerLoaded
	farewell
	modelList
	editing
	propertyData // by map, since a world also tells of properties elsewhere
	// Of an actor.
	claim
	teleport
	platform
	death
	// Of an actor as one connection knows it.
	pose
	vitals
	equipment
	behaviors
)

var topics = map[packet.ID]topic{
	packet.IDLoadStaticZone: zone, packet.IDLevelLoadComplete: zoneLoaded, packet.IDCharacterList: characterList,
	packet.IDCharacterLogin: characterChoice, packet.IDCreateCharacter: character,
	packet.IDDisconnection: farewell, packet.IDConnectionLost: farewell, packet.IDPositionUpdate: claim,

	packet.MessageID(wire.ToServer, gamemsg.IDPlayerLoaded):         playerLoaded,
	packet.MessageID(wire.ToClient, gamemsg.IDGetModelsOnProperty):  modelList,
	packet.MessageID(wire.ToClient, gamemsg.IDDownloadPropertyData): propertyData,
	packet.MessageID(wire.ToServer, gamemsg.IDPropertyEditorBegin):  editing,
	idEditorEnd: editing,

	idTeleport:                           teleport,
	packet.MessageID(wire.ToClient, 761): platform, // PLATFORM_RESYNC
	packet.MessageID(wire.ToClient, 37):  death,    // DIE
	packet.MessageID(wire.ToClient, 160): death,    // RESURRECT
	packet.MessageID(wire.ToClient, 537): death,    // SMASH
	packet.MessageID(wire.ToClient, 538): death,    // UN_SMASH
}

var (
	idEditorEnd = packet.MessageID(wire.ToServer, gamemsg.IDPropertyEditorEnd)
	idTeleport  = packet.MessageID(wire.ToClient, 19)
)

type fact struct {
	topic      topic
	of         int32 // an actor or a map
	connection int
}

// state is the latest record of each fact.
type state struct {
	*needs
	facts   map[fact]int
	tracker *replica.Tracker
	tracked map[int32]int32          // the tracker's number for each of the index's
	visited map[world3d.WorldID]bool // by a needed connection
}

func (n *needs) carryState() error {
	s := state{
		needs: n, facts: map[fact]int{}, tracked: map[int32]int32{}, visited: map[world3d.WorldID]bool{},
		tracker: replica.NewTracker(reading.Of(n.Index).Tables().Components, reading.Of(n.Index).Dialect),
	}
	from, to := n.From, n.From
	for number := range n.links {
		from = min(from, n.connections[number].first)
		s.visited[n.connections[number].world()] = true
	}
	if len(n.Picked) > 0 {
		to = n.To
	}
	err := n.Scan(from, to, func(i int, record *bundle.Record) error {
		switch {
		case !n.Allows(i) || record.IsGap():
		case stream.Tracked(record):
			s.noteReplica(i, record)
		case record.Source == bundle.SourceWorld && record.Flags&bundle.MasterLink == 0:
			s.notePacket(i, record)
		}
		return nil
	})
	s.carryPropertyData()
	for f, i := range s.facts {
		if s.matters(f, i) {
			n.carried[i] = true
		}
	}
	return err
}

func (s *state) noteReplica(i int, record *bundle.Record) {
	object, actor := s.Index.Subject(i)
	if _, needed := s.objects[object]; needed {
		// An update that rules out a list of components decides how the object's other packets read.
		own := replica.Link{Connection: object}
		if number, known := s.tracked[object]; !known {
			s.tracked[object] = s.tracker.Read(own, record.Data, record.DataBits()).Object
		} else if before := *s.tracker.Object(number); idOf(s.Index, i) != idDestruction {
			s.tracker.Read(own, record.Data, record.DataBits())
			if after := *s.tracker.Object(number); after != before {
				s.carried[i] = true
			}
		}
	} else if record.Flags&bundle.Broadcast == 0 {
		return
	}
	if actor == scene.NoActor || i >= s.actors[actor] || idOf(s.Index, i) == idDestruction {
		return
	}
	layout, status := s.Index.Decode(i, record)
	p, isReplica := layout.(*replica.Packet)
	if !isReplica || status != wire.Exact {
		return
	}
	note := func(topic topic, present bool) {
		if f := (fact{topic, actor, s.Index.Connection(i)}); present && p.Op == replica.Update {
			s.facts[f] = i
		} else if p.Op == replica.Construction {
			delete(s.facts, f)
		}
	}
	_, _, posed := p.Pose()
	note(pose, posed)
	note(platform, p.Layout.Has(replica.MovingPlatform) && p.Platform.HasMovers)
	note(vitals, p.Layout.HasDestroyable() && p.Destroyable.HasStats)
	note(equipment, p.Layout.Has(replica.Inventory) && p.Inventory.Equipped.Set)
	note(behaviors, p.Layout.Has(replica.MutableModel) && p.Model.HasBehaviors)
}

func (s *state) notePacket(i int, record *bundle.Record) {
	f := fact{topic: topics[idOf(s.Index, i)], connection: s.Index.Connection(i)}
	until, needed := s.links[f.connection]
	if !needed && record.Flags&bundle.Broadcast != 0 {
		until = s.From
	}
	switch {
	case f.topic == noTopic || until == 0:
		return
	case f.topic >= claim:
		a := s.Index.ActorOf(i, record)
		if a == nil || f.topic == claim && len(s.Picked) == 0 && !s.isThere(a) {
			return
		}
		f.of, f.connection = a.Number, -1
		if since, needed := s.actors[a.Number]; needed || f.topic != claim || len(s.Picked) > 0 {
			until = since
		}
	case f.topic >= modelList && len(s.Picked) > 0 || record.Flags&bundle.Broadcast != 0 && !s.visited[game.WorldOf(record)]:
		return
	case f.topic == propertyData:
		layout, _ := s.Index.Decode(i, record)
		if data, read := layout.(*packet.Packet).Body.(*gamemsg.DownloadPropertyData); read {
			f.of = int32(data.MapID)
		}
	}
	if i < until {
		s.facts[f] = i
	}
}

// carryPropertyData takes what was said of a property on an earlier visit, for those who have not yet been told.
func (s *state) carryPropertyData() {
	if len(s.Picked) > 0 {
		return
	}
	untold := maps.Clone(s.visited)
	for f := range s.facts {
		if f.topic == propertyData && f.of == int32(s.connections[f.connection].world().Zone) {
			delete(untold, s.connections[f.connection].world())
		}
	}
	for _, world := range reading.Of(s.Index).Properties.Worlds {
		before := slices.IndexFunc(world.Infos, func(info property.Info) bool { return info.Index >= s.From })
		if before < 0 {
			before = len(world.Infos)
		}
		if before > 0 && untold[world.ID] {
			s.carried[world.Infos[before-1].Index] = true
		}
	}
}

// matters leaves out the facts that others have overtaken. Moved close together, they could win.
func (s *state) matters(f fact, i int) bool {
	if f.topic == editing {
		return idOf(s.Index, i) != idEditorEnd
	}
	if f.topic != claim && f.topic != teleport && f.topic != pose {
		return true
	}
	until, needed := s.actors[f.of]
	if !needed {
		until = s.From
	}
	track := s.Index.Scene().Actors[f.of].Track
	samples := track.Search(s.Index.Time(until) - 1)
	if samples == 0 {
		return true
	}
	last := &track[samples-1]
	teleported, hasTeleported := s.facts[fact{teleport, f.of, -1}]
	switch claimed, hasClaimed := s.facts[fact{claim, f.of, -1}]; f.topic {
	case claim: // a teleport may keep the height
		return last.Claimed || hasTeleported && s.Index.Time(teleported) >= last.Time
	case teleport:
		return s.Index.Time(i) >= last.Time || s.Owned != nil && (!hasClaimed || claimed < i)
	default:
		return !last.Claimed || !hasClaimed
	}
}
