package index

import (
	"fmt"
	"slices"

	"brickshark/bundle/lego/stream"
	"brickshark/decode/lego/gamedata"
	"brickshark/decode/lego/replica"
	"brickshark/viewer/game/lego"
	"brickshark/world3d"
	"brickshark/world3d/lego/property"
)

// What only captures of LEGO Universe have. Of other games' it is empty.

// IsLego reports whether the capture is of LEGO Universe.
func (x *Index) IsLego() bool { return x.game == lego.Game{} }

// RequireLego is an error for a capture of another game. what is a job, such as "replayed".
func (x *Index) RequireLego(what string) error {
	if x.IsLego() {
		return nil
	}
	return fmt.Errorf("a capture of %s cannot be %s; that is only for LEGO Universe", x.game.Terms().Title, what)
}

var nothingOfLego = lego.Game{}.Read(nil, gamedata.New()).(*lego.Reading)

func (x *Index) lego() *lego.Reading {
	if reading, isLego := x.shown.reading.(*lego.Reading); isLego {
		return reading
	}
	return nothingOfLego
}

// UseDialect starts over as if the metadata stated a dialect.
func (x *Index) UseDialect(dialect stream.StatedDialect) {
	x.Metadata()[stream.DialectKey] = dialect
	x.building = x.newPass(x.building.reading.Again(x.building.reading.Tables()))
}

// Dialect is how the capture's server writes replica packets.
func (x *Index) Dialect() replica.Dialect { return x.lego().Dialect }

// Properties lists the worlds with a model, a property message or a behavior message, in order of appearance.
func (x *Index) Properties() []*property.World { return x.lego().Properties.Worlds }

// PropertyOf is one of Properties, or nil.
func (x *Index) PropertyOf(world world3d.WorldID) *property.World {
	return x.lego().Properties.Find(world)
}

// DoerName names the character behind an event, or is "" if that is unknown.
func (x *Index) DoerName(world *property.World, event *property.Event) string {
	return x.lego().Properties.DoerName(world, event)
}

// BlueprintCount is the number of blueprints whose models have been found so far.
func (x *Index) BlueprintCount() int { return x.lego().BlueprintCount() }

// Blueprint reads the compressed model of a blueprint, or gives nil if the capture has none. The bytes must not be
// changed.
func (x *Index) Blueprint(id int64) (sd0 []byte, err error) { return x.lego().Blueprint(id, x.At) }

// Characters lists every character ID that the capture shows or names, in order.
func (x *Index) Characters() []int64 {
	characters := x.lego().Characters()
	for _, world := range x.Properties() {
		for _, info := range world.Infos {
			characters = append(characters, info.OwnerID)
		}
	}
	slices.Sort(characters)
	return slices.DeleteFunc(slices.Compact(characters), func(id int64) bool { return id == 0 })
}
