package index

import (
	"fmt"
	"strconv"

	"brickshark/bundle"
	"brickshark/decode/wire"
	"brickshark/viewer/game"
	"brickshark/world3d"
)

// Kinds lists the kinds of record seen so far. The list only grows within an edition.
func (x *Index) Kinds() []Kind { return x.list.kinds }

// KindOf is the place of record i's kind in Kinds.
func (x *Index) KindOf(i int) int { return int(x.list.rows.At(i).kind) }

// KindAt is the kind of record i.
func (x *Index) KindAt(i int) *game.Kind { return &x.list.kinds[x.KindOf(i)].Kind }

// Gaps lists the gap records, as far as they are listed.
func (x *Index) Gaps() []Gap { return x.list.gaps }

// Connection numbers the connection of record i.
func (x *Index) Connection(i int) int { return x.list.connection(x.list.rows.At(i)) }

// Subject numbers the object and the scene's actor that record i places or changes. Either may be game.None.
func (x *Index) Subject(i int) (object, actor int32) {
	r := x.shown.rows.At(i)
	return r.object, r.actor
}

// PlayerOf is the player on whose connection record i was seen, or nil.
func (x *Index) PlayerOf(i int) *world3d.Player {
	return x.shown.reading.PlayerOn(x.Connection(i), x.Time(i))
}

// ActorOf is what record i places, changes or is addressed to, or nil.
func (x *Index) ActorOf(i int, record *bundle.Record) *world3d.Actor {
	r := x.shown.rows.At(i)
	if r.actor != game.None {
		return x.Scene().Actors[r.actor]
	}
	if object, known := x.About(i); known && x.KindAt(i).IsMessage {
		return x.ActorNamed(record, object)
	}
	return nil
}

// LatestAbout is the last record that places or changes an actor up to a time, or -1.
func (x *Index) LatestAbout(actor *world3d.Actor, time int64) int {
	i := x.Search(time+1) - 1
	for i >= 0 && x.shown.rows.At(i).actor != actor.Number {
		i--
	}
	return i
}

// Describe decodes record i, which must not be a gap, into a field tree.
func (x *Index) Describe(i int, record *bundle.Record) wire.Description {
	return x.shown.decoder.Describe(x.shown.rows.At(i).object, record)
}

// Decode reads record i, which must not be a gap, into values that write the same bytes again if it is exact.
// They are valid until the next call.
func (x *Index) Decode(i int, record *bundle.Record) (wire.Layout, wire.Status) {
	return x.shown.decoder.Decode(x.shown.rows.At(i).object, record)
}

// RecordName is a packet's name, or says how many packets a gap stands for.
func (x *Index) RecordName(i int, record *bundle.Record) string {
	switch {
	case record.IsGap() && record.Bits == 0:
		return "(packets lost)"
	case record.IsGap():
		return fmt.Sprintf("(%d packets lost)", record.Bits)
	}
	return x.KindAt(i).Name
}

// CharacterName is the name that the capture gives a character, or "".
func (x *Index) CharacterName(character int64) string { return x.Names().Characters[character] }

// ActorName is an actor's own name, or that of its template.
func (x *Index) ActorName(actor *world3d.Actor) string {
	switch {
	case actor.Player != nil:
		return actor.Player.Label()
	case actor.Name != "":
		return actor.Name
	}
	return x.TemplateName(actor.Template)
}

// TemplateName is the game's name for a LOT, or failing that its number.
func (x *Index) TemplateName(lot int32) string {
	if name := x.Names().Templates[lot]; name != "" {
		return name
	}
	return x.ClassOf(lot)
}

// ClassOf is a template by its number, such as "LOT 6010".
func (x *Index) ClassOf(template int32) string {
	if classifier, is := x.game.(game.Classifier); is {
		return classifier.ClassOf(template)
	}
	return x.game.Terms().Template + " " + strconv.Itoa(int(template))
}

// ZoneName is the game's name for a zone, or "" if it has none or the zone is 0.
func (x *Index) ZoneName(zone uint16) string {
	if zone == 0 {
		return ""
	}
	return x.Names().Worlds[int32(zone)]
}
