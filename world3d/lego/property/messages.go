package property

import (
	"cmp"
	"hash/maphash"
	"maps"
	"math"
	"strconv"
	"strings"

	"brickshark/decode/lego/amf3"
	"brickshark/decode/lego/gamemsg"
	"brickshark/decode/lego/packet"
	"brickshark/decode/sorting"
	"brickshark/decode/wire"
)

const (
	idUse         = 364
	idUpdateModel = 793
	idRename      = 863
	idSetAccess   = 1366
)

// modelTakenOff is the answer to a request to take a model away.
const modelTakenOff = 16

var idTransferToWorld = packet.IDOf(packet.Client, 14)

func isPropertyMessage(message uint16) bool {
	switch message {
	case gamemsg.IDDownloadPropertyData, gamemsg.IDGetModelsOnProperty, gamemsg.IDPlaceModelResponse,
		gamemsg.IDDeleteModelFromClient, gamemsg.IDPropertyEditorBegin, gamemsg.IDPropertyEditorEnd:
		return true
	}
	return false
}

func isRequest(message uint16) bool {
	return message == idUse || message == idUpdateModel || message == idRename || message == idSetAccess
}

// isBehaviorMessage knows those with BEHAVIOR in their names.
func isBehaviorMessage(message uint16) bool {
	switch message {
	case gamemsg.IDControlBehaviors, 1146, 1147, 1382, 1402, 1406, 1466, 1492, 1493, 1535, gamemsg.IDPlayBehaviorSound, 1537, 1545:
		return true
	}
	return false
}

// MessageName is the name of a Behavior event's message, without its prefix.
func (e *Event) MessageName() string {
	return strings.TrimPrefix(packet.MessageID(wire.ToClient, e.Message).Name(), "GAME_MSG ")
}

// Wants reports whether Packet has a use for every packet with this ID.
func Wants(id packet.ID) bool {
	if message, isMessage := id.Message(); isMessage {
		return isPropertyMessage(message) || isBehaviorMessage(message) || isRequest(message)
	}
	return id == idTransferToWorld || id == packet.IDDisconnection || id == packet.IDConnectionLost
}

// Overhears reports whether a packet is a game message to a model, which Packet has a use for whatever its ID.
func (b *Builder) Overhears(id packet.ID, data []byte) bool {
	_, isMessage := id.Message()
	return isMessage && b.objects.Get(uint64(packet.Addressee(data)))
}

// Saved notes that the player on a connection has made a blueprint.
func (b *Builder) Saved(origin *Origin, blueprint int64) {
	if blueprint != 0 {
		b.saved[blueprint] = b.character(origin)
	}
}

// Packet applies a packet that Wants or Overhears.
func (b *Builder) Packet(origin *Origin, id packet.ID, data []byte) {
	message, isMessage := id.Message()
	if !isMessage {
		if c := b.clients[origin.Connection]; c != nil {
			c.leave(origin.Time)
		}
		return
	}
	body, target := b.decode(origin, message, data), packet.Addressee(data)
	foreign := message == gamemsg.IDDownloadPropertyData && isForeign(origin, body)
	concerned := isPropertyMessage(message) && !foreign
	if !concerned && !isBehaviorMessage(message) && b.worlds[origin.World] == nil {
		return
	}
	w, c := b.world(origin), b.client(origin)
	w.IsProperty = w.IsProperty || concerned
	if _, isList := body.(*gamemsg.GetModelsOnProperty); isList {
		w.noteListed(c)
	}
	event := Event{Moment: origin.Moment, Kind: Behavior, Message: message, ToServer: origin.FromClient}
	switch {
	case origin.FromClient:
		event.Doer = b.character(origin)
		w.request(origin, c, body, event.Doer)
	case w.isEcho(origin, maphash.Bytes(b.seed, data)):
		return
	case !foreign && !b.answer(origin, w, body, target):
		return
	}
	switch message {
	case gamemsg.IDPropertyEditorBegin:
		w.emit(Event{Moment: origin.Moment, Kind: Editing, Doer: event.Doer})
		w.editor = &Act{origin.Moment, event.Doer}
	case gamemsg.IDPropertyEditorEnd:
		w.emit(Event{Moment: origin.Moment, Kind: StoppedEditing, Doer: event.Doer})
	}
	if control, isControl := body.(*gamemsg.ControlBehaviors); isControl {
		event.Command, target = control.Command.Value, cmp.Or(objectOf(control.Args.Get("objectID")), target)
	}
	event.Model = w.present[target]
	if event.Model != nil || isBehaviorMessage(message) {
		w.emit(event)
	}
}

// decode is nil for a message whose parameters do not matter, or do not read.
func (b *Builder) decode(origin *Origin, message uint16, data []byte) wire.Layout {
	if !isPropertyMessage(message) && !isRequest(message) && message != gamemsg.IDControlBehaviors {
		return nil
	}
	direction := wire.ToClient
	if origin.FromClient {
		direction = wire.ToServer
	}
	if decoded, status := b.decoder.Decode(data, direction); status == wire.Exact || b.decoder.Failure() == nil {
		return decoded.Body
	}
	return nil
}

// isForeign reports whether property data is about another place. Stock always writes clone 0.
func isForeign(origin *Origin, body wire.Layout) bool {
	data, read := body.(*gamemsg.DownloadPropertyData)
	here := origin.World
	return here.Zone != 0 && (!read || data.MapID != here.Zone || data.CloneID != 0 && here.Clone != 0 && data.CloneID != here.Clone)
}

func objectOf(value *amf3.Value) (object int64) {
	switch {
	case value == nil:
	case value.Type == amf3.Integer:
		object = int64(value.Integer)
	case value.Type == amf3.String:
		if id, err := strconv.ParseInt(value.Text.Value, 10, 64); err == nil {
			object = id
		}
	}
	return object
}

func (w *world) request(origin *Origin, c *client, body wire.Layout, doer int64) {
	switch m := body.(type) {
	case *gamemsg.DeleteModelFromClient:
		if m.ModelID.Value != 0 {
			request := &Request{Index: origin.Index, Reason: m.Reason.Value, client: c, Object: m.ModelID.Value, time: origin.Time}
			w.requests[request.Object], w.lastRequest = request, request
		}
	case *gamemsg.RequestUse:
		if model := w.present[m.ObjectID]; model != nil {
			model.use(&Act{origin.Moment, doer})
		}
	case *gamemsg.UpdateModelFromClient:
		w.placer, w.placerAt, w.lastRequest = doer, m.Position, nil
	case *gamemsg.UpdatePropertyOrModelForFilterCheck:
		if m.IsProperty {
			w.renamer = doer
		}
	case *gamemsg.SetPropertyAccess:
		w.publisher = doer
	}
}

// answer applies a message of the server. It reports false for property data that says nothing new.
func (b *Builder) answer(origin *Origin, w *world, body wire.Layout, addressee int64) bool {
	switch m := body.(type) {
	case *gamemsg.DownloadPropertyData:
		return w.inform(origin, m)
	case *gamemsg.GetModelsOnProperty:
		w.list(origin, m.Models)
	case *gamemsg.PlaceModelResponse:
		b.placement(origin, w, &m.ModelPlacement, m.Rotation.Value, addressee)
	case *gamemsg.ShortPlaceModelResponse:
		b.placement(origin, w, &m.ModelPlacement, wire.Quat{}, addressee)
	}
	return true
}

func (b *Builder) placement(origin *Origin, w *world, m *gamemsg.ModelPlacement, rotation wire.Quat, addressee int64) {
	request := w.takeOpenRequest(origin.Time)
	if request != nil && m.Response.Value == modelTakenOff {
		w.removeUnsent(origin, request)
	}
	if m.Response.Value != gamemsg.ModelPlaced {
		return
	}
	// Stock turns down the picking up of a brick model with the answer to a placement.
	if request != nil && w.present[request.Object] != nil && w.present[request.Object].LOT == BrickModelLOT {
		delete(w.requests, request.Object)
		return
	}
	event := Event{Moment: origin.Moment, Kind: Placed, Pose: Pose{m.Position.Value, rotation}}
	switch {
	case w.placer != 0 && w.placerAt == m.Position.Value:
		event.Doer, w.placer = w.placer, 0
	case b.roster.NameOf(addressee) != "":
		event.Doer = addressee
	default:
		event.Doer = b.character(origin)
	}
	w.place(event)
}

// takeOpenRequest is the request to take a model away that an answer can be to, unless it has had its effect.
func (w *world) takeOpenRequest(time int64) *Request {
	request := w.lastRequest
	w.lastRequest = nil
	if request == nil || w.requests[request.Object] != request || time-request.time >= answerTime {
		return nil
	}
	return request
}

// removeUnsent tells the removal of a model whose construction is not in the capture, so that no destruction will.
func (w *world) removeUnsent(origin *Origin, request *Request) {
	if w.present[request.Object] != nil {
		return
	}
	event := Event{Moment: origin.Moment, Kind: Removed, Request: request}
	if request.client != nil {
		event.Doer = request.client.character
	}
	delete(w.requests, request.Object)
	w.emit(event)
}

func (w *world) inform(origin *Origin, m *gamemsg.DownloadPropertyData) (news bool) {
	data := Data{
		PropertyID: m.PropertyID, OwnerID: m.OwnerID, Name: m.Name.Value, Description: m.Description.Value,
		OwnerName: m.OwnerName.Value, RejectionReason: m.RejectionReason.Value, Access: m.AccessType,
		Moderation: m.ModerationStatus, Reputation: m.Reputation, Template: m.TemplateID, Map: m.MapID, Clone: m.CloneID,
		MaxBuildHeightBits: math.Float32bits(m.MaxBuildHeight),
	}
	old := data
	if n := len(w.Infos); n > 0 {
		old = w.Infos[n-1].Data
		if old == data {
			return false
		}
	}
	w.Infos = append(w.Infos, Info{origin.Moment, data})
	if old.OwnerID == 0 && data.OwnerID != 0 {
		w.emit(Event{Moment: origin.Moment, Kind: Claimed, Doer: data.OwnerID})
	}
	if old.Name != data.Name {
		w.emit(Event{Moment: origin.Moment, Kind: Renamed, Doer: w.renamer})
		w.renamer = 0
	}
	if old.Access != data.Access {
		w.emit(Event{Moment: origin.Moment, Kind: PrivacyChanged, Doer: w.publisher})
		w.publisher = 0
	}
	return true
}

// noteListed takes nil for a broadcast.
func (w *world) noteListed(c *client) {
	if c != nil {
		c.listed = true
		return
	}
	for _, c := range w.clients {
		c.listed = true
	}
}

// list settles by the server's list what constructions and destructions have left open.
func (w *world) list(origin *Origin, models []gamemsg.PropertyModelIDs) {
	if n := len(w.Counts); n == 0 || w.Counts[n-1].Models != len(models) {
		w.Counts = append(w.Counts, Count{origin.Moment, len(models)})
	}
	before := w.listed
	w.listed = make(map[int64]bool, len(models))
	for _, ids := range models {
		w.listed[ids.Model] = true
		if !w.sent[ids.Model] {
			w.sent[ids.Model] = false
		}
		w.pardon(ids.Model)
		if model := w.present[ids.Model]; model != nil && model.awaited {
			model.awaited = false
			model.guess = 1 + w.emit(Event{Moment: origin.Moment, Kind: Appeared, Model: model})
		}
	}
	for object := range before {
		if at, found := w.unasked[object]; found && !w.listed[object] {
			w.Events[at].Model.missed = false
		}
	}
	byAge := func(a, b *Model) int { return a.Made.Index - b.Made.Index }
	for _, model := range sorting.SortedFunc(maps.Keys(w.unseen), byAge) {
		switch {
		case w.listed[model.Object]:
			model.missed = false
		case model.missed && before[model.Object]:
			w.remove(origin, model)
		case len(model.watchers) == 0:
			w.end(model, origin.Time) // it went while nobody was here
		}
		if len(model.watchers) > 0 {
			delete(w.unseen, model)
		}
	}
}
