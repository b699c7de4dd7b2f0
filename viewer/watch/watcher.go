package watch

import (
	"context"
	"errors"
	"slices"

	"brickshark/bundle"
	"brickshark/viewer/game"
	"brickshark/viewer/index"
	"brickshark/world3d"
)

// Watcher reads a capture one record at a time, and tells how each changed the scene. It never looks ahead, so the events
// do not depend on how much of the file was there. It is not safe for concurrent use.
type Watcher struct {
	Levels *Levels // may be nil

	source *index.Index
	tell   func(Event)
	*pass
	now     Event // the time and record of the events being told
	start   int64
	latest  int64
	spawned int
	levels  map[world3d.WorldID]bool // those that have been told
}

// pass is one reading of the capture, and what has been told of it.
type pass struct {
	x      *index.Index
	final  bool // the reading will not be replaced
	teller game.Teller
	wanted map[int]bool // by kind
	heard  []game.Speech

	worlds  int // those of the scene that have been met
	actors  []actor
	players []player
	// What the record being read may have changed.
	touchedActors  []int32
	touchedPlayers []int
}

// actor is what has been told of one. Its object has no Number while it is out of view.
type actor struct {
	object  Object
	touched bool
}

// player is what has been told of one.
type player struct {
	state   string
	world   world3d.WorldID
	name    string
	own     bool
	figures []int32 // its actors in view
}

// New watches the file of an index, which need only be open. It calls tell for each event in order.
func New(x *index.Index, tell func(Event)) *Watcher {
	return &Watcher{source: x, tell: tell, levels: map[world3d.WorldID]bool{}}
}

var (
	errSceneClip = errors.New("a scene clip has no packets, so there are no events to watch")
	errRevised   = errors.New("the reading has been replaced")
)

// CatchUp tells the events of the records that the index's file has gained. Call it again after the index's Grow.
func (w *Watcher) CatchUp(ctx context.Context) error {
	if w.source.SceneClip() != nil {
		return errSceneClip
	}
	if err := w.source.ListAll(ctx, nil); err != nil {
		return err
	}
	if w.pass == nil {
		w.pass = newPass(w.source, w.source.Game().Read(w.source.Metadata(), w.source.GameData()))
	}
	for {
		var instead game.Reading
		err := w.x.ReadTo(w.source.Listed(), func(i int, record *bundle.Record) error {
			w.add(i, record)
			if instead = w.review(false); instead != nil {
				return errRevised
			}
			return ctx.Err()
		})
		if instead == nil {
			return err
		}
		if err := w.revise(instead); err != nil {
			return err
		}
	}
}

// Finish tells what only the end of the capture shows.
func (w *Watcher) Finish() error {
	if w.pass == nil {
		return nil
	}
	if instead := w.review(true); instead != nil {
		return w.revise(instead)
	}
	return nil
}

// GoOnIn takes the next file of a series. Since each file stands alone, all that packets brought is first despawned.
func (w *Watcher) GoOnIn(x *index.Index) {
	if w.pass != nil {
		for number, told := range w.actors {
			if told.object.Number != 0 {
				w.tell(w.event(Despawned, w.x.Scene().Actors[number].World.ID, told.object))
			}
		}
	}
	w.source, w.pass = x, nil
}

// Notices are the index's, of the records told so far.
func (w *Watcher) Notices() []string {
	if w.pass == nil {
		return nil
	}
	now := w.source.Reread(w.x.Reading()) // the source has the damage, and only this reading has been given the records
	return now.Notices()
}

func newPass(source *index.Index, reading game.Reading) *pass {
	p := &pass{x: source.Reread(reading), wanted: map[int]bool{}}
	if narrator, is := reading.(game.Narrator); is {
		story := game.NewStory(p.x)
		story.OnSpeech = func(speech game.Speech) { p.heard = append(p.heard, speech) }
		p.teller = narrator.Teller(p.x, story)
	}
	return p
}

func (p *pass) review(atEnd bool) (instead game.Reading) {
	if reviser, is := p.x.Reading().(game.Reviser); is && !p.final {
		instead, p.final = reviser.Review(atEnd)
	}
	return instead
}

// listen leaves the record's lines of chat in heard.
func (p *pass) listen(i int, record *bundle.Record) {
	p.heard = p.heard[:0]
	if p.teller == nil || record.IsGap() {
		return
	}
	wants, known := p.wanted[p.x.KindOf(i)]
	if !known {
		wants = p.teller.Wants(p.x.KindAt(i).ID)
		p.wanted[p.x.KindOf(i)] = wants
	}
	if wants {
		p.teller.Add(i, record)
	}
}

func (w *Watcher) add(i int, record *bundle.Record) {
	if i == 0 {
		w.start, w.latest = record.Time, record.Time
	}
	w.latest = max(w.latest, record.Time)
	w.now = Event{Version: Version, Index: i, Time: w.latest / 1000, Seconds: (float64(w.latest) - float64(w.start)) / 1e6}

	w.meetNewcomers()
	if _, number := w.x.Subject(i); number != game.None {
		w.touchActor(w.x.Scene().Actors[number])
	}
	own := w.x.PlayerOf(i)
	if own != nil {
		w.touchPlayer(own)
	}
	w.tellChanges()

	w.listen(i, record)
	for _, speech := range w.heard {
		w.tellSpeech(w.x.WorldOf(record), speech)
	}
	if record.IsGap() {
		event := w.event(Connection, w.x.WorldOf(record), w.objectOf(own))
		event.State, event.Text = Gap, w.x.Game().Terms().LossOf(record.Bits)
		w.tell(event)
	}
}

// meetNewcomers takes what the scene has gained as touched, and asks to hear of its later changes.
func (w *Watcher) meetNewcomers() {
	scene := w.x.Scene()
	for _, world := range scene.Worlds[w.worlds:] {
		world.OnTouch = w.touchActor
		w.tellLevel(world.ID)
	}
	w.worlds = len(scene.Worlds)
	for _, newcomer := range scene.Actors[len(w.actors):] {
		w.actors = append(w.actors, actor{})
		w.touchActor(newcomer)
	}
	for _, newcomer := range scene.Players[len(w.players):] {
		w.players, newcomer.OnTouch = append(w.players, player{}), w.touchPlayer
		w.touchPlayer(newcomer)
	}
}

func (p *pass) touchActor(a *world3d.Actor) {
	if int(a.Number) < len(p.actors) && !p.actors[a.Number].touched {
		p.actors[a.Number].touched, p.touchedActors = true, append(p.touchedActors, a.Number)
	}
}

func (p *pass) touchPlayer(touched *world3d.Player) {
	p.touchedPlayers = append(p.touchedPlayers, touched.Number)
}

// tellChanges sorts what was touched, since games walk through maps.
func (w *Watcher) tellChanges() {
	scene := w.x.Scene()
	slices.Sort(w.touchedPlayers)
	w.touchedPlayers = slices.Compact(w.touchedPlayers)
	for _, number := range w.touchedPlayers {
		if told, now := &w.players[number], scene.Players[number]; told.name != now.Name || told.own != now.Captured {
			told.name, told.own = now.Name, now.Captured
			for _, figure := range told.figures {
				w.touchActor(scene.Actors[figure])
			}
		}
	}
	slices.Sort(w.touchedActors)
	for _, number := range w.touchedActors {
		w.tellActor(scene.Actors[number])
	}
	for _, number := range w.touchedPlayers {
		w.tellPlayer(scene.Players[number])
	}
	w.touchedActors, w.touchedPlayers = w.touchedActors[:0], w.touchedPlayers[:0]
}
