package index

import (
	"fmt"
	"strconv"

	"brickshark/bundle"
	"brickshark/bundle/link"
	"brickshark/decode/packet"
	"brickshark/decode/replica"
	"brickshark/decode/wire"
	"brickshark/world3d"
	"brickshark/world3d/build"
)

// Kinds lists the kinds of record seen so far. The list only grows within an edition.
func (x *Index) Kinds() []Kind { return x.shown.kinds }

// KindOf is the place of record i's kind in Kinds.
func (x *Index) KindOf(i int) int { return int(x.shown.rows.At(i).kind) }

// Gaps lists the gap records.
func (x *Index) Gaps() []Gap { return x.shown.gaps }

// Connection numbers the connection of record i.
func (x *Index) Connection(i int) int { return x.shown.connection(x.shown.rows.At(i)) }

// PlayerOf is the player on whose connection record i was seen, or nil.
func (x *Index) PlayerOf(i int) *world3d.Player { return x.shown.builder.PlayerOn(x.Connection(i)) }

// ActorOf is what record i places, changes or is addressed to, or nil.
func (x *Index) ActorOf(i int, record *bundle.Record) *world3d.Actor {
	r := x.shown.rows.At(i)
	if r.actor != build.NoActor {
		return x.Scene().Actors[r.actor]
	}
	if _, isMessage := x.shown.kinds[r.kind].ID.Message(); isMessage {
		return x.FindActor(WorldOf(record), packet.Addressee(record.Data))
	}
	return nil
}

// FindActor returns the actor with an object ID in a world, or nil.
func (x *Index) FindActor(world world3d.WorldID, object int64) *world3d.Actor {
	return x.shown.builder.Find(world, object)
}

// LatestAbout is the last replica or position record about an actor up to a time, or -1.
func (x *Index) LatestAbout(actor *world3d.Actor, time int64) int {
	i := x.Search(time+1) - 1
	for i >= 0 && x.shown.rows.At(i).actor != actor.Number {
		i--
	}
	return i
}

// Describe decodes record i, which must not be a gap, into a field tree.
func (x *Index) Describe(i int, record *bundle.Record) wire.Description {
	if replica.Is(record.Data) {
		return x.shown.tracker.Describe(x.shown.rows.At(i).object, record.Data, record.DataBits())
	}
	return x.decoder.Describe(record.Data, link.Direction(record))
}

// Decode reads record i, which must not be a gap, into values that write the same bytes again if it is exact.
// They are valid until the next call.
func (x *Index) Decode(i int, record *bundle.Record) (wire.Layout, wire.Status) {
	if replica.Is(record.Data) {
		return x.shown.tracker.Decode(x.shown.rows.At(i).object, record.Data, record.DataBits())
	}
	return x.decoder.Decode(record.Data, link.Direction(record))
}

// RecordName is a packet's name, or says how many packets a gap stands for.
func RecordName(record *bundle.Record) string {
	if record.IsGap() {
		return fmt.Sprintf("(%d packets lost)", record.Bits)
	}
	return packet.Identify(record.Data).Name()
}

// CharacterName is the name that the capture gives a character, or "".
func (x *Index) CharacterName(character int64) string { return x.shown.builder.NameOf(character) }

// PlayerName is a player's name, or failing that its ID or connection.
func PlayerName(player *world3d.Player) string {
	switch {
	case player.Name != "":
		return player.Name
	case player.Character != 0:
		return "Character " + strconv.FormatInt(player.Character, 10)
	}
	return "Connection " + strconv.Itoa(player.Connection)
}

// ActorName is an actor's own name, or that of its template.
func (x *Index) ActorName(actor *world3d.Actor) string {
	switch {
	case actor.Player != nil:
		return PlayerName(actor.Player)
	case actor.Name != "":
		return actor.Name
	}
	return x.TemplateName(actor.Template)
}

// TemplateName is the game's name for a LOT, or failing that its number.
func (x *Index) TemplateName(lot int32) string {
	if name := x.Tables().ObjectNames[lot]; name != "" {
		return name
	}
	return "LOT " + strconv.Itoa(int(lot))
}

// ZoneName is the game's name for a zone, or "" if it has none or the zone is 0.
func (x *Index) ZoneName(zone uint16) string {
	if zone == 0 {
		return ""
	}
	return x.Tables().ZoneNames[int32(zone)]
}
