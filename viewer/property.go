package viewer

import "brickshark/viewer/game/lego/propertyjson"

// Properties is the worlds that are a player's property or have models. Its content is read as JSON.
type Properties struct {
	// NeedsDatabase says that there are such worlds, and that where their models stand cannot be read without the game's database.
	NeedsDatabase bool

	content propertyjson.Properties
}

// Properties returns each property's data, models and events, by zone, instance and clone.
func (c *Capture) Properties() Properties {
	content := propertyjson.Of(c.index)
	return Properties{content.NeedsDatabase(), content}
}

// MarshalJSON writes {"worlds": [...]}. Events of kinds that DarkflameServer's tools lack are under "otherEvents".
func (p Properties) MarshalJSON() ([]byte, error) { return p.content.MarshalJSON() }
