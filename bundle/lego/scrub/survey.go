package scrub

import (
	"encoding/hex"
	"strconv"
	"strings"

	"brickshark/bundle"
	"brickshark/bundle/lego/stream"
	neutral "brickshark/bundle/scrub"
	"brickshark/decode/lego/markup"
	"brickshark/decode/lego/packet"
	"brickshark/decode/lego/replica"
	"brickshark/decode/lego/skill"
	"brickshark/decode/wire"
)

// survey is what the first pass learns, which the metadata needs before any record can be written.
type survey struct {
	stream    *stream.Stream
	anonymise bool
	editor    wire.Editor
	idsIn     func(*bundle.Record) ([]int, bool) // Options.StreamIDs
	streamIDs []int                              // in the packet at hand

	captured neutral.Ordered[int64] // the characters whose connections were recorded
	seen     neutral.Ordered[int64] // every ID that is, or may be, a character's
	certain  map[int64]bool         // those of seen that are
	others   map[int64]bool         // IDs known to be something else's
	names    neutral.Ordered[string]
	owners   stream.Owners

	saves    map[int64]stream.SetupCharacter
	zones    map[string]uint32
	checksum any
}

func newSurvey(metadata bundle.Metadata, options Options) *survey {
	s := &survey{
		stream: stream.NewStream(options.Registry, *options.Dialect), anonymise: options.Anonymise, idsIn: options.StreamIDs,
		certain: map[int64]bool{}, others: map[int64]bool{}, saves: map[int64]stream.SetupCharacter{}, zones: map[string]uint32{},
	}
	s.editor = wire.Editor{
		Integer: func(kind wire.Kind, value *uint64) { s.noteID(kind, int64(*value)) },
		Text:    func(kind wire.Kind, text *wire.Text) { s.noteText(kind, text.Value) },
		Bytes:   s.noteBytes,
	}
	for _, id := range options.Characters {
		s.noteID(wire.CharacterID, id)
	}
	for _, character := range stream.Setup(metadata) {
		s.noteID(wire.CharacterID, character.Placeholder)
	}
	return s
}

func (s *survey) add(record *bundle.Record) error {
	decoded := s.stream.Read(record)
	s.owners.Note(record, decoded.Connection)
	if namesCharacter(record, &decoded) {
		s.captured.Add(record.Character)
	}
	if decoded.Stopped {
		s.noteID(wire.ObjectID, decoded.Packet.Object)
	}
	layout := decoded.Layout()
	if layout == nil {
		return nil
	}
	if s.anonymise {
		if s.idsIn != nil {
			s.streamIDs, _ = s.idsIn(record)
		}
		wire.Edit(layout, &s.editor)
	}
	if decoded.Packet != nil {
		s.notePacket(decoded.Packet, decoded.Connection)
	} else if header := &decoded.Replica.Header; s.anonymise && decoded.Replica.Op == replica.Construction {
		kind := wire.StoredID
		if header.LOT == replica.PlayerLOT {
			kind = wire.CharacterID
		}
		s.noteID(kind, header.ID)
	}
	return nil
}

// namesCharacter reports whether a record's header does. A chat server puts bytes 8 to 15 of each packet there,
// which may as well be a team's ID or text.
func namesCharacter(record *bundle.Record, decoded *stream.Decoded) (found bool) {
	if record.Character == 0 || record.Source != bundle.SourceChat {
		return record.Character != 0
	}
	if decoded.Packet == nil {
		return false
	}
	wire.Edit(decoded.Packet, &wire.Editor{
		Integer: func(kind wire.Kind, value *uint64) {
			isCharacter := kind == wire.CharacterID || kind == wire.ObjectID && *value&wire.StoredBit != 0
			found = found || isCharacter && int64(*value) == record.Character
		},
		Text:  func(wire.Kind, *wire.Text) {},
		Bytes: func(wire.Kind, *[]byte) {},
	})
	return found
}

func (s *survey) notePacket(p *packet.Packet, connection int) {
	switch body := p.Body.(type) {
	case *packet.LoadStaticZone:
		s.zones[strconv.Itoa(int(body.Zone.Map))] = body.Checksum
	case *packet.Validation:
		s.owners.Name(connection, body.Username.Value)
		s.checksum = wire.Str32.Display(body.Checksum.Value)
		if raw, isRaw := s.checksum.([]byte); isRaw {
			s.checksum = map[string]string{"hex": hex.EncodeToString(raw)}
		}
	case *packet.CreateCharacter:
		id, name := body.Character()
		if id == 0 {
			return
		}
		s.captured.Add(id)
		if body.Data.Entries.Find("xmlData") != nil {
			s.saves[id] = stream.SetupCharacter{Name: name, XML: body.Data.Entries.Find("xmlData").Text.Value}
		}
	}
}

// noteID takes any stored ID for a character's until it is known to be something else's, since a capture that starts
// in mid-play never introduces its bystanders.
func (s *survey) noteID(kind wire.Kind, id int64) {
	switch {
	case id <= 0:
	case kind == wire.CharacterID:
		s.seen.Add(id)
		s.certain[id] = true
	case kind == wire.ObjectID && id&wire.StoredBit != 0:
		s.seen.Add(id)
	case kind == wire.StoredID && id&wire.StoredBit != 0:
		s.others[id] = true
	}
}

// noteBytes finds the bystanders that only a skill's stream names.
func (s *survey) noteBytes(kind wire.Kind, data *[]byte) {
	if kind == wire.SkillStream {
		skill.MapIDs(*data, s.streamIDs, func(id int64) int64 {
			s.noteID(wire.ObjectID, id)
			return id
		})
	}
}

func (s *survey) noteText(kind wire.Kind, text string) {
	switch {
	case kind == wire.PlayerName && neutral.FoldName(text) != "":
		s.names.Add(neutral.FoldName(text))
	case kind == wire.Document:
		_, _ = markup.Edit(text, func(value markup.Value) string { // the second pass cuts one that is broken
			s.noteText(value.Kind, value.Text)
			return value.Text
		})
	case kind == wire.GameText || kind == wire.Command:
		wire.MapIDsInText(text, func(id int64) int64 {
			s.noteID(wire.ObjectID, id)
			return id
		})
	case kind.IsID():
		id, _ := strconv.ParseInt(strings.TrimRight(text, "\x00"), 10, 64)
		s.noteID(kind, id)
	}
}
