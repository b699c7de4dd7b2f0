package reading

import (
	"fmt"

	"brickshark/bundle"
	"brickshark/bundle/lego/stream"
	"brickshark/decode/lego/gamemsg"
	"brickshark/decode/lego/packet"
	"brickshark/decode/wire"
	"brickshark/world3d/lego/property"
)

var (
	idSaveRequest  = packet.MessageID(wire.ToServer, 1001)
	idSaveResponse = packet.IDOf(packet.Client, 21)
)

// blueprints knows which record holds each brick-built model. The models themselves stay on disk.
type blueprints struct {
	places   map[int64]blueprintPlace
	requests map[localSave]int // records
	// The last of each kind that was read, so that a request does not push out the answer that leads to it.
	answer, request decodedModels
}

type blueprintPlace struct {
	record, number int
	inRequest      bool
}

type localSave struct {
	connection int
	localID    int64
}

type decodedModels struct {
	record int
	models [][]byte
}

func (r *Reading) noteBlueprints(origin *property.Origin, record *bundle.Record) {
	b := &r.blueprints
	decoded, _ := r.packets.Decode(record.Data, stream.Direction(record))
	// A packet that was cut still holds the models before the cut.
	whole := r.packets.Failure() == nil
	switch body := decoded.Body.(type) {
	case *gamemsg.BBBSaveRequest:
		if whole && len(body.Model) > 0 {
			b.requests[localSave{origin.Connection, body.LocalID}] = origin.Index
		}
	case *packet.BlueprintSaveResponse:
		request, asked := b.requests[localSave{origin.Connection, body.LocalID}]
		for number, model := range body.Models {
			if _, known := b.places[model.ID]; len(model.Data) > 0 {
				b.places[model.ID] = blueprintPlace{record: origin.Index, number: number}
			} else if whole && asked && !known {
				b.places[model.ID] = blueprintPlace{record: request, inRequest: true}
			}
			if whole && asked {
				r.Properties.Saved(origin, model.ID)
			}
		}
	}
}

// BlueprintCount is the number of blueprints whose models have been found so far.
func (r *Reading) BlueprintCount() int { return len(r.blueprints.places) }

// Blueprint reads the compressed model of a blueprint, or gives nil if the capture has none. The bytes must not be
// changed.
func (r *Reading) Blueprint(id int64, at func(i int) (bundle.Record, error)) (sd0 []byte, err error) {
	b := &r.blueprints
	place, found := b.places[id]
	if !found {
		return nil, nil
	}
	last := &b.answer
	if place.inRequest {
		last = &b.request
	}
	if last.models == nil || last.record != place.record {
		record, err := at(place.record)
		if err != nil {
			return nil, fmt.Errorf("reading blueprint %d: %w", id, err)
		}
		*last = decodedModels{place.record, modelsIn(&record)}
	}
	if place.number >= len(last.models) {
		return nil, fmt.Errorf("reading blueprint %d: the file has changed since it was opened", id)
	}
	return last.models[place.number], nil
}

func modelsIn(record *bundle.Record) (models [][]byte) {
	decoded, _ := new(packet.Decoder).Decode(record.Data, stream.Direction(record))
	switch body := decoded.Body.(type) {
	case *gamemsg.BBBSaveRequest:
		models = append(models, body.Model)
	case *packet.BlueprintSaveResponse:
		for _, model := range body.Models {
			models = append(models, model.Data)
		}
	}
	return models
}
