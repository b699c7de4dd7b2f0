package index

import (
	"brickshark/bundle"
	"brickshark/world3d"
	"brickshark/world3d/property"
)

func (p *pass) propertyOrigin(record *bundle.Record, r *row) property.Origin {
	return property.Origin{
		Moment: property.Moment{Index: p.rows.Len(), Time: record.Time}, World: WorldOf(record),
		Connection: p.connection(r), Character: record.Character, FromClient: record.FromClient(),
		Broadcast: record.Flags&bundle.Broadcast != 0,
	}
}

// Properties lists the worlds with a model, a property message or a behavior message, in order of appearance.
func (x *Index) Properties() []*property.World { return x.shown.properties.Worlds }

// PropertyOf is one of Properties, or nil.
func (x *Index) PropertyOf(world world3d.WorldID) *property.World {
	return x.shown.properties.Find(world)
}

// DoerName names the character behind an event, or is "" if that is unknown.
func (x *Index) DoerName(world *property.World, event *property.Event) string {
	if event.Doer == 0 {
		return ""
	}
	name := x.CharacterName(event.Doer)
	if name == "" && world.RoleOf(event) == property.Owner {
		name = world.InfoOf(event).OwnerName
	}
	return PlayerName(&world3d.Player{Character: event.Doer, Name: name})
}
