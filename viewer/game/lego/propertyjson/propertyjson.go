// Package propertyjson writes what happened on players' properties as the JSON of DarkflameServer's capture tools.
package propertyjson

import (
	"bytes"
	"cmp"
	"encoding/json"
	"io"
	"math"
	"slices"
	"strconv"

	"brickshark/decode/lego/gamemsg"
	"brickshark/decode/lego/serverdb"
	"brickshark/decode/wire"
	"brickshark/viewer/game/lego/reading"
	"brickshark/viewer/index"
	"brickshark/world3d"
	"brickshark/world3d/lego/property"
)

// Properties is the worlds that are a player's property or have models.
type Properties struct {
	index  *index.Index
	worlds []*property.World
	saved  *serverdb.Saved // or nil
}

// Of returns each property's data, models and events, by zone, instance and clone.
func Of(x *index.Index) Properties {
	worlds := slices.DeleteFunc(slices.Clone(reading.Of(x).Properties.Worlds), func(w *property.World) bool { return !w.Shown() })
	slices.SortFunc(worlds, func(a, b *property.World) int {
		return cmp.Or(cmp.Compare(a.ID.Zone, b.ID.Zone), cmp.Compare(a.ID.Instance, b.ID.Instance), cmp.Compare(a.ID.Clone, b.ID.Clone))
	})
	return Properties{index: x, worlds: worlds}
}

// NeedsDatabase reports whether there are worlds whose models cannot be placed without the game's database.
func (p Properties) NeedsDatabase() bool {
	return len(p.worlds) > 0 && reading.Of(p.index).Tables().Components == nil
}

type jsonObject = map[string]any

// MarshalJSON is Write without indentation.
func (p Properties) MarshalJSON() ([]byte, error) {
	var text bytes.Buffer
	err := p.Write(&text, "")
	return text.Bytes(), err
}

// Write writes {"worlds": [...]} and a newline, in pieces of whole characters. Events of kinds that DarkflameServer's
// tools lack are under "otherEvents".
func (p Properties) Write(out io.Writer, indent string) error {
	s := newStream(out, indent)
	s.value(outline{"worlds": listOf(p.worlds, p.world)}, "")
	s.text.WriteByte('\n')
	s.flush()
	return s.err
}

func (p Properties) world(w *property.World) outline {
	events := func(others bool) list {
		return listOf(w.Events, func(event *property.Event) jsonObject {
			if event.Withdrawn || (event.Kind > property.Behavior) != others {
				return nil
			}
			return p.event(w, event)
		})
	}
	world := outline{
		"zone": w.ID.Zone, "instance": w.ID.Instance, "clone": w.ID.Clone, "zoneName": p.index.ZoneName(w.ID.Zone),
		"t": p.seconds(w.Since), "property": w.IsProperty,
		"info": listOf(w.Infos, p.info), "counts": listOf(w.Counts, p.count), "models": listOf(w.Models, p.model),
		"events": events(false), "otherEvents": events(true),
		"missing": w.Missing(reading.Of(p.index).Tables().Components != nil),
	}
	if p.saved != nil {
		world["saved"] = p.savedProperty(w)
	}
	return world
}

func (p Properties) count(count property.Count) jsonObject {
	return jsonObject{"t": p.seconds(count.Time), "i": count.Index, "count": count.Models}
}

func (p Properties) info(info property.Info) jsonObject {
	object := jsonObject{
		"t": p.seconds(info.Time), "i": info.Index, "propertyId": strconv.FormatInt(info.PropertyID, 10),
		"name": info.Name, "description": info.Description, "ownerName": info.OwnerName,
		"ownerId": strconv.FormatInt(info.OwnerID, 10), "accessType": info.Access, "moderationStatus": info.Moderation,
		"rejectionReason": info.RejectionReason, "reputation": strconv.FormatUint(info.Reputation, 10),
		"templateId": info.Template, "mapId": info.Map, "cloneId": info.Clone,
		"maxBuildHeight": json.RawMessage(wire.AppendFloat(nil, float64(math.Float32frombits(info.MaxBuildHeightBits)))),
	}
	if name := info.ModerationName(); name != "" {
		object["moderation"] = name
	}
	return object
}

func (p Properties) span(span property.Span) jsonObject {
	return jsonObject{
		"from": p.seconds(span.Time), "to": p.seconds(span.To), "i": span.Index,
		"position": floats(span.Position[:]), "rotation": floats(span.Rotation[:]),
	}
}

func (p Properties) model(model *property.Model) outline {
	object := outline{
		"object": optionalID(model.Object), "lot": model.LOT, "name": p.index.TemplateName(model.LOT),
		"spawner": optionalID(model.Spawner), "ugcId": optionalID(model.Blueprint), "behaviors": nil,
		"spans": listOf(model.Spans, p.span),
	}
	if model.Behaviors.Set {
		object["behaviors"] = model.Behaviors.Value
	}
	return object
}

// doer is nil if that is unknown.
func (p Properties) doer(w *property.World, event *property.Event) jsonObject {
	if event.Doer == 0 {
		return nil
	}
	by := jsonObject{"character": optionalID(event.Doer), "name": reading.Of(p.index).Properties.DoerName(w, event), "owner": nil}
	if role := w.RoleOf(event); role != property.UnknownRole {
		by["owner"] = role == property.Owner
	}
	return by
}

func (p Properties) event(w *property.World, event *property.Event) jsonObject {
	object := jsonObject{"kind": event.Kind.String(), "t": p.seconds(event.Time), "i": event.Index, "by": p.doer(w, event)}
	model := event.Model
	if model != nil {
		object["object"], object["lot"], object["name"] = optionalID(model.Object), model.LOT, p.index.TemplateName(model.LOT)
	}
	switch event.Kind {
	case property.Placed:
		object["position"], object["rotation"] = floats(event.Pose.Position[:]), nil
		if model != nil {
			object["made"] = model.Made.Index
		}
		// Stock's answer for a turned model has no rotation, but the model has.
		if event.Pose.Rotation != (wire.Quat{}) {
			object["rotation"] = floats(event.Pose.Rotation[:])
		} else if model != nil && len(model.Spans) > 0 {
			object["rotation"] = floats(model.Spans[0].Rotation[:])
		}
	case property.Moved:
		object["position"] = floats(event.Pose.Position[:])
		if event.Cause != property.UnknownCause {
			object["cause"] = event.Cause.String()
		}
		if start := event.Start(); start != nil {
			object["started"], object["startedBy"] = start.Index, p.doer(w, start)
		}
	case property.Removed:
		if event.Request != nil {
			object["object"] = optionalID(event.Request.Object)
			object["asked"], object["reason"] = event.Request.Index, event.Request.ReasonName()
		}
	case property.Behavior:
		object["message"], object["toServer"] = event.MessageName(), event.ToServer
		if event.Message == gamemsg.IDControlBehaviors {
			object["command"] = event.Command
		}
	}
	return object
}

func (p Properties) seconds(time int64) any {
	if time == world3d.Forever {
		return nil
	}
	return json.RawMessage(wire.AppendFloat(nil, p.index.Seconds(time)))
}

func optionalID(id int64) string {
	if id == 0 {
		return ""
	}
	return strconv.FormatInt(id, 10)
}

func floats(values []float32) json.RawMessage { return wire.AppendFloats(nil, values) }
