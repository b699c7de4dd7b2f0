package onepacket

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"slices"

	"brickshark/bundle"
	"brickshark/decode/wire"
	"brickshark/viewer/game"
	"brickshark/viewer/hextext"
	"brickshark/viewer/index"
)

// Way is the direction to read pasted bytes in.
type Way string

// The ways.
const (
	Guess    Way = ""
	ToServer Way = "toServer"
	ToClient Way = "toClient"
)

// Opener indexes a whole bundle, with the user's game data.
type Opener func(file io.ReaderAt, size int64) (*index.Index, error)

// Guesser is a game.Game that helps to read bytes which come without a capture.
type Guesser interface {
	OnlyServersSend(data []byte) bool
	// Dialects has a capture's metadata for each way in which servers write packets, the likeliest first.
	Dialects() []bundle.Metadata
}

// Framer is a game.Game whose records hold more than its packets' bytes, so that pasted bytes can be several records.
type Framer interface {
	// Framings has those records, each with its direction, the likeliest first.
	Framings(data []byte) []bundle.Record
}

// Paste makes a capture whose one record is the packet in a text. Bytes alone say neither their direction nor which
// server wrote them, so it takes the first reading that gets furthest. Of any game but the first, that must be exact.
func Paste(games *game.Set, text string, way Way, open Opener) (best *index.Index, err error) {
	data, err := hextext.Parse(text)
	if err != nil {
		return nil, err
	}
	var bestStatus wire.Status
	for _, direction := range directions(games, data, way) {
		record := bundle.Record{Source: bundle.SourceWorld, Direction: direction, Data: data}
		for n, g := range games.Games {
			if _, frames := g.(Framer); frames {
				continue
			}
			for _, dialect := range dialects(g) {
				metadata := bundle.Metadata{game.MetadataKey: g.Terms().Key}
				maps.Copy(metadata, dialect)
				x, err := alone(record, metadata, open)
				if err != nil {
					return nil, err
				}
				if _, status := x.Decode(0, &record); best == nil || status > bestStatus && (n == 0 || status == wire.Exact) {
					best, bestStatus = x, status
				}
			}
		}
	}
	if bestStatus == wire.Exact {
		return best, nil
	}
	for _, g := range games.Games {
		if x, err := exactFraming(g, data, way, open); x != nil || err != nil {
			return x, err
		}
	}
	return best, nil
}

// exactFraming is nil if the game is no Framer, or if none of its framings reads exactly.
func exactFraming(g game.Game, data []byte, way Way, open Opener) (*index.Index, error) {
	framer, is := g.(Framer)
	if !is {
		return nil, nil
	}
	metadata := bundle.Metadata{game.MetadataKey: g.Terms().Key}
	decoder := g.Read(metadata, nil)
	for _, record := range framer.Framings(data) {
		if way != Guess && (way == ToServer) != (record.Direction == bundle.Received) {
			continue
		}
		if _, status := decoder.Decode(game.None, &record); status == wire.Exact {
			return alone(record, metadata, open)
		}
	}
	return nil, nil
}

func directions(games *game.Set, data []byte, way Way) []bundle.Direction {
	onlyServersSend := func(g game.Game) bool {
		guesser, is := g.(Guesser)
		return is && guesser.OnlyServersSend(data)
	}
	switch {
	case way == ToServer:
		return []bundle.Direction{bundle.Received}
	case way == ToClient || slices.ContainsFunc(games.Games, onlyServersSend):
		return []bundle.Direction{bundle.Sent}
	}
	return []bundle.Direction{bundle.Received, bundle.Sent}
}

func dialects(g game.Game) []bundle.Metadata {
	if guesser, is := g.(Guesser); is {
		return guesser.Dialects()
	}
	return []bundle.Metadata{nil}
}

func alone(record bundle.Record, metadata bundle.Metadata, open Opener) (*index.Index, error) {
	var file bytes.Buffer
	writer, err := bundle.NewWriter(&file, metadata)
	if err == nil {
		err = writer.Write(record)
	}
	if err == nil {
		err = writer.Flush()
	}
	if err != nil {
		return nil, err
	}
	return open(bytes.NewReader(file.Bytes()), int64(file.Len()))
}

// TakePasted is Take for Paste's capture. Its JSON leaves out the record's header, which was made up.
func TakePasted(x *index.Index) (*Packet, error) {
	p, err := Take(x, 0)
	if err != nil {
		return nil, err
	}
	var members map[string]json.RawMessage
	if err := json.Unmarshal(p.object, &members); err != nil {
		return nil, err
	}
	var known [][]byte
	for _, key := range []string{"bytes", "fields", "gameMessage", "name", "object", "service", "skill", "status", "toServer", "unreadable"} {
		if members[key] != nil {
			known = append(known, fmt.Appendf(nil, "%q:%s", key, members[key]))
		}
	}
	p.object = fmt.Appendf(nil, "{%s}", bytes.Join(known, []byte(",")))
	if p.Cause == wire.NoConstruction {
		p.Problem = "The layout of an update depends on the object's construction, so it reads only within its capture."
	}
	return p, nil
}
