// Package progress follows the coins, items and missions of LEGO Universe's characters. Each entry into a world brings
// a save, which replaces all that was known; the messages after it are applied one by one. It is not public API and may
// change.
package progress

import (
	"cmp"
	"fmt"
	"slices"

	"brickshark/bundle"
	"brickshark/bundle/lego/stream"
	"brickshark/decode/lego/gamedata"
	"brickshark/decode/lego/packet"
	"brickshark/decode/lego/replica"
	"brickshark/decode/wire"
	"brickshark/viewer/game"
	"brickshark/viewer/game/lego/reading"
	"brickshark/viewer/index"
	"brickshark/viewer/progress"
	"brickshark/world3d"
)

// Books is a progress.Books.
type Books struct {
	x          *index.Index
	tables     *gamedata.Tables
	characters map[int64]*character
	players    map[int]int64 // by connection: the character of its last save
	loads      map[int]int   // by connection: the record of its last LOAD_STATIC_ZONE
}

type character struct {
	stays     []*stay
	revisions history[struct{}] // the records that may have changed something
	world     world3d.WorldID
	captured  bool // some of its own packets have been seen

	connection int          // of its last save, or game.None
	left       map[int]bool // the connections of its earlier saves
	nextSizes  map[int32]fact[int64]

	ledger
}

// New has seen no record yet.
func New(x *index.Index) *Books {
	return &Books{
		x: x, tables: reading.Of(x).Tables(), characters: map[int64]*character{}, players: map[int]int64{}, loads: map[int]int{},
	}
}

func newCharacter() *character {
	return &character{stays: []*stay{newStay(-1)}, connection: game.None, left: map[int]bool{}, nextSizes: map[int32]fact[int64]{}}
}

// moment is a record that is being applied to a character.
type moment struct {
	*Books
	*character
	*stay
	i      int
	record *bundle.Record
}

func (b *Books) momentOf(id int64, i int, record *bundle.Record) moment {
	c := b.characters[id]
	if c == nil {
		c = newCharacter()
		c.world, b.characters[id] = game.WorldOf(record), c
	}
	return moment{b, c, c.stays[len(c.stays)-1], i, record}
}

// touch notes that the sheet may differ from here on.
func (m moment) touch() { m.revisions = m.revisions.with(m.i, struct{}{}) }

// Add applies record i.
func (b *Books) Add(i int, record *bundle.Record) {
	if slices.ContainsFunc(b.x.DamageAt(i), func(d bundle.Damage) bool { return d.Kind == bundle.AfterHole }) {
		for id := range b.characters {
			b.momentOf(id, i, record).lose("the file is damaged")
		}
	}
	if record.Source != bundle.SourceWorld || record.Flags&bundle.MasterLink != 0 {
		return
	}
	switch id := packet.ID(b.x.KindAt(i).ID); {
	case record.IsGap():
		b.gap(i, record)
	case stream.Tracked(record):
		b.replica(i, record)
	case !stream.IsClients(record):
	case id == packet.IDLoadStaticZone:
		b.load(i, record)
	case id == packet.IDCreateCharacter && !record.FromClient():
		b.createCharacter(i, record)
	default:
		b.message(i, record, id)
	}
}

// load moves a character before its save does, since stock shows it to the others in the new world first.
func (b *Books) load(i int, record *bundle.Record) {
	delete(b.players, b.x.Connection(i))
	b.loads[b.x.Connection(i)] = i
	if c := b.characters[b.playerOn(i, record)]; c != nil {
		c.world = game.WorldOf(record)
	}
}

// gap concerns those in the world that lost packets, and everyone if it names none.
func (b *Books) gap(i int, record *bundle.Record) {
	for id, c := range b.characters {
		if record.Zone == 0 && record.Instance == 0 || record.Zone == c.world.Zone && record.Instance == c.world.Instance {
			b.momentOf(id, i, record).lose("the recording lost packets")
		}
	}
}

// lose makes all that is known outdated.
func (m moment) lose(why string) {
	if last, found := m.losses.latest(); !found || last.value != why || why != copiedEntry {
		m.tell(progress.Missing, why+", so changes may be missing")
	}
	m.losses = m.losses.with(m.i, why)
	m.touch()
}

const copiedEntry = "the file starts in mid-play, with a copy of an earlier entry into the world"

// isCopy reports whether the record is among the old ones with which an excerpt, or a recording that began in
// mid-play, opens a connection. What happened after them is left out. They give themselves away by being at most a
// microsecond apart, where a client needs far longer to load a world.
func (m moment) isCopy() bool {
	load, found := m.loads[m.x.Connection(m.i)]
	if !found {
		return false
	}
	waited := m.x.Time(m.i) - m.x.Time(load)
	return waited <= int64(m.i-load) && (waited > 0 || !m.x.HasInventedTimes())
}

// playerOn is the character on record i's connection, or 0 if that is unknown.
func (b *Books) playerOn(i int, record *bundle.Record) int64 {
	if player := b.x.PlayerOf(i); player != nil {
		return cmp.Or(record.Character, b.players[b.x.Connection(i)], player.Character)
	}
	return record.Character
}

func (b *Books) createCharacter(i int, record *bundle.Record) {
	var id int64
	var text string
	if p, reads := b.packet(i, record); reads {
		if body, is := p.Body.(*packet.CreateCharacter); is {
			id, _ = body.Character()
			if entry := body.Data.Entries.Find("xmlData"); entry != nil {
				text = entry.Text.Value
			}
		}
	}
	id = cmp.Or(id, b.playerOn(i, record))
	if id == 0 {
		return
	}
	connection := b.x.Connection(i)
	m := b.momentOf(id, i, record)
	m.left[m.connection] = true
	delete(m.left, connection)
	b.players[connection], m.connection, m.world, m.captured = id, connection, game.WorldOf(record), true
	m.enter(text)
}

// enter starts a stay with a save.
func (m moment) enter(text string) {
	m.touch()
	save, err := parseSave(text)
	if err != nil {
		if m.saved || len(m.coins)+len(m.stacks)+len(m.missions) > 0 {
			m.lose("a world was entered without a save that can be read")
		}
		return
	}
	before := m.sheetOf(m.stay, m.i)
	wasWhole := m.isWhole(m.i)

	m.stay = newStay(m.i)
	m.stays = append(m.stays, m.stay)
	for inventory, size := range m.nextSizes {
		m.sizes[inventory] = history[int64]{size}
	}
	clear(m.nextSizes)
	m.adopt(save)

	m.forgetCauses()
	if m.isCopy() {
		m.lose(copiedEntry)
		return
	}
	entered := "entered " + m.x.ZoneLabel(m.record.Zone)
	if coins := m.current(m.coins, m.i); coins.known {
		entered += " with " + coinsText(coins.number)
	}
	m.tell(progress.Entered, entered)
	for _, difference := range differences(&before, new(m.sheetOf(m.stay, m.i+1)), wasWhole) {
		m.tell(progress.Unexplained, "not explained by the capture: "+difference)
	}
}

func (b *Books) packet(i int, record *bundle.Record) (_ *packet.Packet, reads bool) {
	decoded, status := b.x.Decode(i, record)
	p, isPacket := decoded.(*packet.Packet)
	return p, isPacket && status == wire.Exact
}

// replica takes the level, score and equipment that everyone nearby is told.
func (b *Books) replica(i int, record *bundle.Record) {
	_, number := b.x.Subject(i)
	actor := b.x.Scene().Actor(int(number))
	if actor == nil || actor.Player == nil || actor.Player.Character == 0 {
		return
	}
	decoded, status := b.x.Decode(i, record)
	p, isReplica := decoded.(*replica.Packet)
	if !isReplica || status != wire.Exact || p.Op == replica.Destruction {
		return
	}
	hasLevel := p.Layout.Has(replica.LevelProgression) && p.Level.Set
	hasWorn := p.Layout.Has(replica.Inventory) && p.Inventory.Equipped.Set
	if !hasLevel && !hasWorn && p.Op != replica.Construction {
		return
	}
	m := b.momentOf(actor.Player.Character, i, record)
	if world := game.WorldOf(record); world != m.world {
		// The world that was left goes on talking for a moment.
		if p.Op != replica.Construction || !actor.Player.IsIn(world, record.Time) {
			return
		}
		m.world = world
		if m.saved {
			m.lose(fmt.Sprintf("the entry into %s is not in the capture", b.x.ZoneLabel(record.Zone)))
		}
	}
	m.touch()
	if hasLevel {
		m.setLevel(int64(p.Level.Value))
	}
	if hasWorn {
		m.wear(p.Inventory.Equipped.Value)
	}
	// Where the score is being added up, another connection's word could come out of turn and be counted twice.
	if p.Op == replica.Construction && p.Layout.Has(replica.Character) && (!m.captured || !m.current(m.score, i).known) {
		m.score = restated(m.stay, m.score, i, int64(p.Character.Score))
	}
	if m.isCopy() {
		m.lose(copiedEntry)
	}
}

func (m moment) setLevel(level int64) {
	if before := m.current(m.level, m.i); before.known && before.number != level {
		m.tell(progress.Levelled, fmt.Sprintf("went from level %d to level %d", before.number, level))
	}
	m.level = restated(m.stay, m.level, m.i, level)
}
