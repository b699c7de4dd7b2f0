package propertyjson

import (
	"strconv"

	"brickshark/decode/lego/serverdb"
	"brickshark/world3d/lego/property"
)

// WithSaved gives each world the key "saved", which sets the server's database beside the end of the capture.
func (p Properties) WithSaved(saved *serverdb.Saved) Properties {
	p.saved = saved
	return p
}

// NotSaved has a sentence for each property that the server's database lacks.
func (p Properties) NotSaved() (sentences []string) {
	for _, w := range p.worlds {
		if p.saved != nil && w.IsProperty && w.SavedIn(p.saved) == nil {
			sentences = append(sentences, w.WhyNotSaved())
		}
	}
	return sentences
}

// savedProperty is nil if the database lacks it.
func (p Properties) savedProperty(w *property.World) jsonObject {
	saved := w.SavedIn(p.saved)
	if saved == nil {
		return nil
	}
	comparison := w.Compare(saved, p.index.End())
	models, onlyCaptured := []any{}, []any{}
	for _, pair := range comparison.Pairs {
		if pair.Saved == nil {
			onlyCaptured = append(onlyCaptured, optionalID(pair.Captured.Object))
			continue
		}
		model := jsonObject{
			"id": optionalID(pair.Saved.ID), "lot": pair.Saved.LOT, "name": p.index.TemplateName(pair.Saved.LOT),
			"ugcId": optionalID(pair.Saved.Blueprint), "position": floats(pair.Saved.Position[:]), "rotation": floats(pair.Saved.Rotation[:]),
			"object": "", "change": "added",
		}
		if pair.Captured != nil {
			model["object"], model["change"] = optionalID(pair.Captured.Object), "none"
		}
		if pair.Change == property.Elsewhere {
			model["change"] = "moved"
		}
		models = append(models, model)
	}
	return jsonObject{
		"id": strconv.FormatInt(saved.ID, 10), "name": saved.Name, "description": saved.Description, "accessType": saved.Privacy,
		"ownerId": strconv.FormatInt(saved.Owner, 10), "ownerName": p.index.CharacterName(saved.Owner), "lastSaved": saved.LastSaved,
		"models": models, "removed": onlyCaptured, "doubts": comparison.Doubts,
	}
}
