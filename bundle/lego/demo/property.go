package demo

import (
	"math"
	"slices"

	"brickshark/bundle"
	"brickshark/decode/lego/amf3"
	"brickshark/decode/lego/gamemsg"
	"brickshark/decode/lego/ldf"
	"brickshark/decode/lego/packet"
	"brickshark/decode/lego/replica"
	"brickshark/decode/wire"
)

// property is the part of a world that its owner builds on.
type property struct {
	*world
	owner     *player
	models    []*object // by blueprint; those that stand are also in the world's objects
	arrivedAt int
}

// brickModel is what an object of BrickModelLOT has besides.
type brickModel struct {
	*blueprint
	blueprintID, itemID int64
	behaviors           uint32
}

// The owner's script, in ticks from arriving and then from the last save.
const (
	editAt    = 20
	saveEvery = 6

	pickUpAt   = 15
	putDownAt  = 35
	behaviorAt = 45
	finishAt   = 55
)

const (
	idPlayEmote             = 41
	idEmotePlayed           = 371
	idUpdateModelFromClient = 793
	idBBBSaveRequest        = 1001
)

// Players keep to a ring around the house; the tree and the balloon stand outside it.
const innerPath, outerPath = 12.5, 18

var (
	treeFirstPlace  = wire.Vec3{-4, floor, -22.4}
	treeSecondPlace = wire.Vec3{-20.8, floor, -8}
	balloonPlace    = wire.Vec3{17.6, floor, -16}
)

func (g *generator) newProperty(number int, owner *player) *property {
	p := &property{world: g.newWorld(propertyZone, uint16(2*maxParties+number+1)), owner: owner}
	p.clone, p.property = uint32(7000+number), p
	all := blueprints()
	for i := range all {
		id := 1<<60 | int64(number+1)<<20 | int64(2*i)
		p.models = append(p.models, &object{
			lot: replica.BrickModelLOT, model: &brickModel{blueprint: &all[i], blueprintID: id, itemID: id + 1},
		})
	}
	return p
}

func toClient(message uint16) packet.ID { return packet.MessageID(wire.ToClient, message) }
func toServer(message uint16) packet.ID { return packet.MessageID(wire.ToServer, message) }

func (p *property) standing() []*object {
	return slices.DeleteFunc(slices.Clone(p.objects), func(o *object) bool { return o.model == nil })
}

func saveResponse(localID int64, models ...*object) *packet.BlueprintSaveResponse {
	response := &packet.BlueprintSaveResponse{LocalID: localID}
	for _, o := range models {
		response.Models = append(response.Models, packet.Blueprint{ID: o.model.blueprintID, Data: o.model.local})
	}
	return response
}

var idBlueprintSaveResponse = packet.IDOf(packet.Client, 21)

// welcome tells someone who arrives whose property it is, and what the models on it look like.
func (p *property) welcome(t talk) {
	if t.player == p.owner {
		p.arrivedAt = t.g.tick
	}
	if standing := p.standing(); len(standing) > 0 {
		t.receive(idBlueprintSaveResponse, saveResponse(0, standing...))
	}
	const edge, public = 28, 2
	t.receive(toClient(gamemsg.IDDownloadPropertyData), &gamemsg.DownloadPropertyData{
		PropertyID: 1<<60 | int64(p.clone)<<32, TemplateID: propertyZone, MapID: propertyZone, VendorMapID: harborZone, CloneID: p.clone,
		Name: wire.NewText("Wrenchley Cottage"), Description: wire.NewText("Mind the flowers"),
		OwnerName: wire.NewText(p.owner.name), OwnerID: p.owner.id, MaxBuildHeight: 128, AccessType: public,
		PathPositions: []wire.Vec3{{-edge, floor, -edge}, {edge, floor, -edge}, {edge, floor, edge}, {-edge, floor, edge}},
	})
	p.listModels(t)
}

func (p *property) listModels(t talk) {
	var list gamemsg.GetModelsOnProperty
	for _, o := range p.standing() {
		list.Models = append(list.Models, gamemsg.PropertyModelIDs{Model: o.id, Item: o.model.itemID})
	}
	t.receive(toClient(gamemsg.IDGetModelsOnProperty), &list)
}

// build takes the owner's next step.
func (p *property) build(g *generator) {
	if p.owner.world != p.world {
		return
	}
	t, count := talk{g, p.server, p.owner}, len(p.models)
	tree, balloon := p.models[count-2], p.models[count-1]
	editing := g.tick - p.arrivedAt - editAt
	switch saved := editing - count*saveEvery; {
	case editing < 0:
	case editing == 0:
		t.send(toServer(gamemsg.IDPropertyEditorBegin), &gamemsg.PropertyEditorBegin{})
		for _, o := range p.standing() { // left from the last visit, in a long capture
			p.pickUp(t, o)
		}
	case saved <= 0 && editing%saveEvery == 0:
		p.save(t, p.models[editing/saveEvery-1])
	case saved == pickUpAt:
		p.pickUp(t, tree)
		p.listModels(t)
	case saved == putDownAt:
		p.putDown(t, tree, treeSecondPlace)
	case saved == behaviorAt:
		balloon.model.behaviors = 1
		t.sendTo(balloon, toServer(gamemsg.IDControlBehaviors), flyingBehavior())
	case saved == finishAt:
		t.send(toServer(gamemsg.IDPropertyEditorEnd), &gamemsg.None{})
		p.listModels(t)
	case saved > finishAt:
		p.fly(g, balloon, float64(saved-finishAt)*tick/1e6)
	}
}

func (p *property) save(t talk, o *object) {
	localID := int64(t.g.tick)
	t.send(toServer(idBBBSaveRequest), &gamemsg.BBBSaveRequest{LocalID: localID, Model: o.model.world, TimeTakenMS: saveEvery * tick / 1000})
	p.tellAll(t.g, &packet.Packet{ID: idBlueprintSaveResponse, Body: saveResponse(localID, o)})
	p.stand(t.g, o, o.model.position)
}

func (p *property) stand(g *generator, o *object, position wire.Vec3) {
	o.home, o.position, o.heading, o.model.behaviors = position, position, 0, 0
	p.objects = append(p.objects, o)
	p.spawn(g, o)
}

func (p *property) pickUp(t talk, o *object) {
	t.send(toServer(gamemsg.IDDeleteModelFromClient), &gamemsg.DeleteModelFromClient{ModelID: wire.Some(o.id)})
	p.objects = slices.DeleteFunc(p.objects, func(other *object) bool { return other == o })
	p.tellAll(t.g, o.packet(t.g, replica.Destruction))
	t.receive(toClient(gamemsg.IDPlaceModelResponse), &gamemsg.PlaceModelResponse{
		ModelPlacement: gamemsg.ModelPlacement{Response: wire.Some[int32](gamemsg.ModelTakenOff)},
	})
}

func (p *property) putDown(t talk, o *object, position wire.Vec3) {
	t.send(toServer(idUpdateModelFromClient), &gamemsg.UpdateModelFromClient{ModelID: o.model.itemID, Position: position})
	p.stand(t.g, o, position)
	t.receive(toClient(gamemsg.IDPlaceModelResponse), &gamemsg.PlaceModelResponse{
		ModelPlacement: gamemsg.ModelPlacement{Position: wire.Some(position), Response: wire.Some[int32](gamemsg.ModelPlaced)},
	})
	p.listModels(t)
}

const flyingHeight = 13

// fly lifts a model over the tree, and then drifts it around the house.
func (p *property) fly(g *generator, o *object, seconds float64) {
	const climbSeconds, radiansPerSecond = 3, 0.2
	o.heading = -radiansPerSecond * max(0, seconds-climbSeconds)
	sin, cos := math.Sincos(o.heading)
	x, z := float64(o.home[0]), float64(o.home[2])
	o.position = wire.Vec3{float32(x*cos + z*sin), floor + flyingHeight*float32(min(1, seconds/climbSeconds)), float32(z*cos - x*sin)}
	p.tellAll(g, o.packet(g, replica.Update))
}

func flyingBehavior() *gamemsg.ControlBehaviors {
	text := func(s string) amf3.Value {
		return amf3.Value{Type: amf3.String, Text: amf3.Text{Text: wire.NewText(s)}}
	}
	number := func(n float64) amf3.Value { return amf3.Value{Type: amf3.Double, Double: n} }
	pair := func(key string, value amf3.Value) amf3.Pair { return amf3.Pair{Key: text(key).Text, Value: value} }
	named := func(pairs ...amf3.Pair) amf3.Value { return amf3.Value{Type: amf3.Array, Pairs: pairs} }
	actions := amf3.Value{Type: amf3.Array, Dense: []amf3.Value{
		named(pair("Type", text("OnStartup"))),
		named(pair("Type", text("FlyUp")), pair("Distance", number(flyingHeight))),
		named(pair("Type", text("MoveForward")), pair("Distance", number(80))),
	}}
	return &gamemsg.ControlBehaviors{Command: wire.NewText("addStrip"), Args: named(
		pair("BehaviorID", text("-1")), pair("stateID", number(0)), pair("stripID", number(0)), pair("strip", named(pair("actions", actions))),
	)}
}

func (m *brickModel) config() wire.Opt[ldf.Sized] {
	return wire.Some(ldf.Sized{Entries: ldf.Entries{
		ldf.Int("blueprintid", ldf.ID, m.blueprintID), ldf.Int("componentWhitelist", ldf.I32, 1), ldf.Int("modelType", ldf.I32, standardModel),
		ldf.Int("propertyObjectID", ldf.Bool, 1), ldf.Int("userModelID", ldf.ID, m.itemID),
	}})
}

const standardModel = 2

func (o *object) addModel(p *replica.Packet) {
	p.Item = replica.ItemData{Changed: true, Blueprint: o.model.itemID}
	p.Model = replica.ModelData{
		Changed: true, Type: standardModel, Position: o.home, Rotation: facing(0), HasBehaviors: true, Behaviors: o.model.behaviors,
	}
}

// sendTo is a message from the player about another object.
func (t talk) sendTo(o *object, id packet.ID, body wire.Layout) {
	t.g.record(t.server, t.player, bundle.Received, t.g.encode(&packet.Packet{ID: id, Object: o.id, Body: body}))
}

func (p *player) emote(t talk) {
	emote := &gamemsg.PlayEmote{EmoteID: 1 + t.g.random.Int32N(6)}
	t.send(toServer(idPlayEmote), emote)
	p.world.tellAll(t.g, &packet.Packet{ID: toClient(idEmotePlayed), Object: p.id, Body: emote})
}

// onPath is the point of the players' ring at an angle from the front door; across goes from 0 to 1.
func onPath(angle, across float64) wire.Vec3 {
	sin, cos := math.Sincos(angle)
	radius := innerPath + (outerPath-innerPath)*across
	return wire.Vec3{float32(sin * radius), floor, float32(cos * radius)}
}

// stroll walks around the house, and stops now and then to turn to it. It reports whether the player moved or turned.
func (p *player) stroll(g *generator) bool {
	x, z := float64(p.position[0]), float64(p.position[2])
	angle := math.Atan2(x, z)
	if g.tick < p.restUntil {
		return p.steer(angle + math.Pi)
	}
	if g.random.IntN(45) == 0 {
		p.restUntil = g.tick + 25 + g.random.IntN(40)
	}
	way := 1 - 2*float64(p.account%2)
	goal := onPath(angle+0.3*way, 0.2+0.2*float64(p.account%partySize)) // everyone has a lane
	heading := math.Atan2(float64(goal[0])-x, float64(goal[2])-z)
	p.steer(heading)
	if math.Cos(heading-p.heading) > 0.8 {
		p.step(p.speed * 0.7)
	}
	return true
}
