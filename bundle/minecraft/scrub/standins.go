package scrub

import (
	"encoding/binary"
	"encoding/hex"
	"slices"
	"strconv"
	"strings"

	"brickshark/bundle"
	neutral "brickshark/bundle/scrub"
	"brickshark/decode/minecraft/chat"
	"brickshark/decode/minecraft/packet"
	"brickshark/decode/wire"
)

// standIns replaces all that is personal in a packet. Its stand-ins count in order of appearance, so none can be worked
// out from what it stands for, as an offline UUID can from its name.
type standIns struct {
	known   neutral.Ordered[string] // folded names
	names   *neutral.StandIns
	uuids   neutral.Ordered[packet.UUID]
	handles neutral.Ordered[string] // the names of teams and objectives

	withoutDates bool
	keepCommands bool
	commands     int // that were kept
}

// noSkin is base64 of {"textures":{}}, with which a skull has the game's own face.
const noSkin = "eyJ0ZXh0dXJlcyI6e319"

var gameChannels = strings.Fields(`REGISTER UNREGISTER MC|Brand MC|ItemName MC|BEdit MC|BSign MC|BOpen MC|AdvCdm MC|Beacon MC|TrSel MC|TrList`)

// survey learns the names.
func survey(metadata bundle.Metadata, records Records, options Options) (*standIns, error) {
	s := &standIns{keepCommands: options.KeepCommands, withoutDates: options.WithoutDates}
	learn := func(name string) {
		if folded := neutral.FoldName(name); folded != "" {
			s.known.Add(folded)
		}
	}
	var joiner packet.Joiner
	var decoder packet.Decoder
	err := records(func(record *bundle.Record) error {
		p, status := decoder.Decode(joiner.Add(record.Data))
		if status != wire.Exact {
			return nil
		}
		if line, is := p.Body.(*packet.Chat); is {
			speaker, _, _ := chat.Speech(line.Message.Value)
			if !strings.ContainsFunc(speaker, func(r rune) bool { return !isOfName(r) }) {
				learn(speaker)
			}
		}
		wire.EachText(p.Body, func(kind wire.Kind, text *wire.Text) {
			if kind == wire.PlayerName {
				learn(text.Value)
			}
		})
		return nil
	})
	for _, name := range options.Names {
		learn(name)
	}
	s.names = neutral.NewStandIns(s.known.Members, metadata)
	return s, err
}

func (s *standIns) count(summary *neutral.Summary) {
	summary.Names, summary.IDs, summary.Commands = len(s.known.Members), len(s.uuids.Members), s.commands
}

func (s *standIns) replaceIn(body wire.Layout) {
	switch p := body.(type) {
	case *packet.StatusServerInfo:
		p.Response.Overwrite(statusAnswer(p.Response.Value))
		return
	case *packet.ErplPlayer: // its world's name is all that tells the dimension
		defer p.World.Overwrite([]string{"world_nether", "world", "world_the_end"}[p.Dimension()+1])
		p.SkinValue, p.SkinSignature = wire.Text{}, wire.Text{}
	}
	wire.Edit(body, &wire.Editor{Integer: s.integer, Text: s.text, Bytes: s.bytes})
	switch p := body.(type) {
	case *packet.PlayerInfo:
		for i := range p.Data {
			p.Data[i].Properties = nil
		}
	case *packet.UpdateAttributes: // a plugin may name a modifier after a player
		for _, attribute := range p.Properties {
			for i := range attribute.Modifiers {
				attribute.Modifiers[i].UUID = s.uuid(attribute.Modifiers[i].UUID)
			}
		}
	case *packet.CustomPayload:
		maskChannel(&p.Channel)
	case *packet.ClientCustomPayload:
		maskChannel(&p.Channel)
	}
}

func maskChannel(channel *wire.Text) {
	if !slices.Contains(gameChannels, channel.Value) {
		channel.Overwrite(neutral.Mask(channel.Value))
	}
}

// integer keeps entity IDs, which a server counts up anew each time it starts.
func (s *standIns) integer(kind wire.Kind, value *uint64) {
	const year2000 = 946_684_800
	if kind == wire.Clock {
		if s.withoutDates && int64(*value) >= year2000 {
			*value = 0
		}
	} else if !kind.IsID() && kind != wire.Handle {
		*value = 0
	}
}

func (s *standIns) text(kind wire.Kind, text *wire.Text) {
	switch value := text.Value; kind {
	case wire.GameText:
	case wire.PlayerName:
		text.Overwrite(s.name(value))
	case wire.Document:
		text.Overwrite(s.chat(value))
	case wire.Command:
		text.Overwrite(s.command(value))
	case wire.Handle:
		if value != "" {
			text.Overwrite("name" + strconv.Itoa(s.handles.Add(value)))
		}
	case wire.Skin:
		text.Overwrite("")
		if strings.HasPrefix(value, "ey") || strings.HasPrefix(value, "ew") { // JSON, and so no signature
			text.Overwrite(noSkin)
		}
	case wire.Secret, wire.Address, wire.Hardware:
		text.Overwrite("")
	default:
		text.Overwrite(s.uuidOr(value, neutral.Mask))
	}
}

// name takes a UUID too, which some tags have in place of a name.
func (s *standIns) name(text string) string { return s.uuidOr(text, s.names.Of) }

// command keeps its slash, without which it would be chat.
func (s *standIns) command(text string) string {
	if s.keepCommands {
		s.commands++
		words := strings.Split(text, " ")
		for i, word := range words {
			words[i] = s.uuidOr(word, s.names.InWords)
		}
		return strings.Join(words, " ")
	}
	if rest, hasSlash := strings.CutPrefix(text, "/"); hasSlash {
		return "/" + neutral.Mask(rest)
	}
	return neutral.Mask(text)
}

// bytes may get a part of the record itself, and so changes nothing in place.
func (s *standIns) bytes(kind wire.Kind, data *[]byte) {
	switch {
	case kind == wire.UUID && len(*data) == len(packet.UUID{}):
		standIn := s.uuid(packet.UUID(*data))
		*data = standIn[:]
	case kind == wire.Secret:
		*data = nil
	default:
		*data = make([]byte, len(*data))
	}
}

// uuid gives 00000000-0000-4000-8000-000000000001 and so on.
func (s *standIns) uuid(real packet.UUID) (standIn packet.UUID) {
	if real != (packet.UUID{}) {
		standIn[6], standIn[8] = 0x40, 0x80
		binary.BigEndian.PutUint32(standIn[12:], uint32(s.uuids.Add(real)))
	}
	return standIn
}

// uuidOr replaces a UUID, with or without its dashes, and leaves any other text to a function.
func (s *standIns) uuidOr(text string, otherwise func(string) string) string {
	original, isUUID := packet.ParseUUID(text)
	if !isUUID {
		return otherwise(text)
	}
	standIn := s.uuid(original)
	if !strings.Contains(text, "-") {
		return hex.EncodeToString(standIn[:])
	}
	return standIn.String()
}
