package property

import (
	"hash/maphash"
	"slices"
	"strconv"

	"brickshark/decode/lego/ldf"
	"brickshark/decode/lego/replica"
	"brickshark/decode/wire"
	"brickshark/world3d"
)

// BrickModelLOT is the template of every model that a player built from bricks.
const BrickModelLOT = 14

// WantsReplica reports whether Replica may have a use for a packet.
func (b *Builder) WantsReplica(result *replica.Result) bool {
	return b.tracks(result.Object) || result.Packet.Op == replica.Construction && result.Object != replica.NoObject
}

func (b *Builder) tracks(object int32) bool {
	return uint(object) < uint(len(b.isModel)) && b.isModel[object]
}

// Replica applies a replica packet that WantsReplica.
func (b *Builder) Replica(origin *Origin, result *replica.Result, tracker *replica.Tracker) {
	object := tracker.Object(result.Object)
	if result.Packet.Op == replica.Construction {
		layout := tracker.Layout(result.Object)
		hasModel := layout.Has(replica.Model) || layout.Has(replica.MutableModel)
		if object.ID != 0 && (object.LOT == BrickModelLOT || hasModel && !layout.Has(replica.Pet) || isUnreadModel(result)) {
			b.isModel = append(b.isModel, make([]bool, int(result.Object)+1-len(b.isModel))...)
			b.isModel[result.Object] = true
			b.objects.Set(uint64(object.ID), true)
			b.construct(origin, result, tracker)
		}
		return
	}
	w := b.world(origin)
	switch model := w.present[object.ID]; {
	case result.Packet.Op == replica.Destruction && model != nil:
		b.destroy(origin, w, model)
	case result.Packet.Op == replica.Destruction:
		// Stock destroys a model twice only when it is really removed.
		if at, found := w.unasked[object.ID]; found {
			w.Events[at].Model.missed = false
		}
	case model != nil:
		b.update(origin, w, model, result)
	}
}

// isUnreadModel knows a property's model by its config, which comes before the components and needs no database.
func isUnreadModel(result *replica.Result) bool {
	config := &result.Packet.Header.Config
	return result.Status != wire.Exact && config.Set &&
		(config.Value.Entries.Find("userModelID") != nil || config.Value.Entries.Find("propertyObjectID") != nil)
}

func poseOf(result *replica.Result) (pose Pose, known bool) {
	if result.Status == wire.Exact {
		pose.Position, pose.Rotation, known = result.Packet.Pose()
	}
	return pose, known
}

func (m *Model) takeBehaviors(time int64, result *replica.Result) {
	p := result.Packet
	if result.Status != wire.Exact || !p.Layout.Has(replica.MutableModel) {
		return
	}
	if p.Model.HasBehaviors {
		m.Behaviors = wire.Some(p.Model.Behaviors)
	}
	m.observe(time, &p.Model)
}

func (b *Builder) construct(origin *Origin, result *replica.Result, tracker *replica.Tracker) {
	w, c, header := b.world(origin), b.client(origin), &result.Packet.Header
	if c != nil {
		c.arrive(origin.Time)
	}
	pose, posed := poseOf(result)
	if result.Status != wire.Exact {
		pose.Position, pose.Rotation, posed = tracker.SalvagePose(result.Object)
	}
	model := w.present[header.ID]
	if model != nil && posed && (len(model.Spans) == 0 || model.Spans[len(model.Spans)-1].Position != pose.Position) {
		b.dropAbsent(model, origin)
		// A newcomer may be sent a moving model a step ahead of those who are watching it.
		seenByOthers := c != nil && len(model.watchers) > 0 && !c.sees(model)
		if len(model.Spans) == 0 || !seenByOthers {
			w.end(model, origin.Time)
			model = nil
		}
	}
	if model == nil {
		model = w.add(origin, header)
		model.Unread = result.Status != wire.Exact
		model.takeBehaviors(origin.Time, result)
		if posed {
			w.stand(origin, model, pose)
		} else {
			w.standUnposed(model)
		}
		if builder, saved := b.saved[model.Blueprint]; saved && !model.placed {
			model.awaited = false
			model.guess = 1 + w.emit(Event{Moment: origin.Moment, Kind: Built, Doer: builder, Model: model})
		}
		delete(b.saved, model.Blueprint)
	}
	if c != nil {
		c.watch(model)
		return
	}
	for _, c := range w.clients {
		c.watch(model)
	}
}

func (c *client) sees(model *Model) bool {
	_, has := c.watching[model]
	return has
}

func (w *world) add(origin *Origin, header *replica.Header) *Model {
	model := &Model{Object: header.ID, LOT: header.LOT, Made: origin.Moment, Until: world3d.Forever}
	if header.Spawner.Set {
		model.Spawner = header.Spawner.Value
	}
	model.Blueprint, model.SavedID = configID(header, "blueprintid"), configID(header, "userModelID")
	model.awaited = w.listed != nil && !w.listed[model.Object] && (origin.Broadcast || w.wasListedToAnyoneHere())
	w.pardon(model.Object)
	w.sent[model.Object] = true
	w.present[model.Object], w.Models = model, append(w.Models, model)
	return model
}

// configID is 0 if the key is missing.
func configID(header *replica.Header, key string) int64 {
	switch entry := header.Config.Value.Entries.Find(key); {
	case !header.Config.Set || entry == nil:
		return 0
	case entry.Type == ldf.Wide || entry.Type == ldf.Narrow:
		id, _ := strconv.ParseInt(entry.Text.Value, 10, 64)
		return id
	default:
		return entry.Int
	}
}

func (w *world) wasListedToAnyoneHere() bool {
	for _, c := range w.clients {
		if c.listed {
			return true
		}
	}
	return false
}

// pardon withdraws the removal of an object that has turned out to be only out of range.
func (w *world) pardon(object int64) {
	if at, found := w.unasked[object]; found {
		w.Events[at].Withdrawn = true
		delete(w.unasked, object)
	}
}

// stand gives a new model its first pose, and the oldest placement that waits there.
func (w *world) stand(origin *Origin, model *Model, pose Pose) {
	model.Spans = []Span{{Moment: origin.Moment, Pose: pose, To: world3d.Forever}}
	// What nobody has seen since its watchers left gives way to its like under a new ID.
	if here := w.standing[pose.Position]; len(here) > 0 {
		if old := here[len(here)-1]; old.Until == world3d.Forever && old.LOT == model.LOT && w.isAbandoned(old) {
			w.end(old, origin.Time)
		}
	}
	if waiting := w.waiting[pose.Position]; len(waiting) > 0 {
		w.Events[waiting[0]].Model = model
		keep(w.waiting, pose.Position, waiting[1:])
		model.placed, model.awaited = true, false
	} else {
		w.standing[pose.Position] = append(w.standing[pose.Position], model)
	}
}

// keep forgets a position at which nothing is left.
func keep[Item any](byPosition map[wire.Vec3][]Item, position wire.Vec3, left []Item) {
	if len(left) == 0 {
		delete(byPosition, position)
	} else {
		byPosition[position] = left
	}
}

// With no pose to go by, a placement and a model belong together if the server sent them this close together.
const placingTime = 250_000

// standUnposed gives a model without a pose the placement that came just before it, or has it wait for the next.
func (w *world) standUnposed(model *Model) {
	if w.listed[model.Object] {
		return
	}
	if w.unmet == 0 || w.Events[w.unmet-1].Model != nil || model.Made.Time-w.Events[w.unmet-1].Time > placingTime {
		w.unposed = model
		return
	}
	event := w.Events[w.unmet-1]
	w.waiting[event.Pose.Position] = slices.DeleteFunc(w.waiting[event.Pose.Position], func(at int) bool { return at == w.unmet-1 })
	event.Model, model.placed, model.awaited = model, true, false
}

func (w *world) isAbandoned(model *Model) bool {
	_, unseen := w.unseen[model]
	return unseen && len(model.watchers) == 0
}

// place gives a placement the newest model at its position, or has it wait for one.
func (w *world) place(event Event) {
	position := event.Pose.Position
	for here := w.standing[position]; len(here) > 0 && event.Model == nil; here = w.standing[position] {
		model := here[len(here)-1]
		keep(w.standing, position, here[:len(here)-1])
		if model.Until == world3d.Forever {
			event.Model, model.placed, model.awaited = model, true, false
		}
	}
	if model := w.unposed; event.Model == nil && model != nil && event.Time-model.Made.Time <= placingTime {
		event.Model, model.placed, model.awaited, w.unposed = model, true, false, nil
	}
	if at := w.emit(event); event.Model == nil {
		w.waiting[position], w.unmet = append(w.waiting[position], at), at+1
	} else if event.Model.guess != 0 {
		w.Events[event.Model.guess-1].Withdrawn = true
	}
}

func (b *Builder) update(origin *Origin, w *world, model *Model, result *replica.Result) {
	model.takeBehaviors(origin.Time, result)
	pose, posed := poseOf(result)
	if !posed || w.isEcho(origin, maphash.Comparable(b.seed, Span{Pose: pose, To: model.Object})) {
		return
	}
	if n := len(model.Spans); n > 0 {
		if model.Spans[n-1].Pose == pose {
			return
		}
		model.Spans[n-1].To = origin.Time
		event := Event{Moment: origin.Moment, Kind: Moved, Model: model, Pose: pose}
		w.explain(&event)
		w.emit(event)
	}
	model.Spans = append(model.Spans, Span{Moment: origin.Moment, Pose: pose, To: world3d.Forever})
}

func (b *Builder) destroy(origin *Origin, w *world, model *Model) {
	c, request := b.client(origin), w.requests[model.Object]
	if c == nil || request != nil && request.client == c && !c.gone {
		w.remove(origin, model)
		return
	}
	if c.gone || len(model.watchers) > 0 && !c.sees(model) {
		return
	}
	b.dropAbsent(model, origin)
	c.unwatch(model)
	if len(model.watchers) > 0 {
		model.missed = true
		return
	}
	at := w.remove(origin, model)
	model.missed = request == nil
	if model.missed {
		c.doubts = append(c.doubts, at)
	}
}

func (w *world) remove(origin *Origin, model *Model) int {
	w.end(model, origin.Time)
	event := Event{Moment: origin.Moment, Kind: Removed, Model: model, Request: w.requests[model.Object]}
	if event.Request == nil {
		w.unasked[model.Object] = len(w.Events)
	} else if event.Request.client != nil {
		event.Doer = event.Request.client.character
	}
	delete(w.requests, model.Object)
	return w.emit(event)
}

func (w *world) end(model *Model, time int64) {
	for _, c := range model.watchers {
		delete(c.watching, model)
	}
	delete(w.present, model.Object)
	delete(w.unseen, model)
	model.watchers, model.missed = nil, false
	model.setUntil(time)
}

// restore undoes the removal of a model that was only taken from a leaving player's view.
func (w *world) restore(model *Model) {
	delete(w.unasked, model.Object)
	w.present[model.Object], w.unseen[model], model.missed = model, struct{}{}, false
	model.setUntil(world3d.Forever)
}

func (m *Model) setUntil(time int64) {
	m.Until = time
	if len(m.Spans) > 0 {
		m.Spans[len(m.Spans)-1].To = time
	}
}
