package scrub

import (
	"cmp"
	"encoding/hex"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"

	"brickshark/bundle"
	"brickshark/bundle/link"
	"brickshark/decode/packet"
	"brickshark/decode/replica"
	"brickshark/decode/wire"
)

// PlaceholderBase plus k stands for the k-th lowest character ID, from 1.
const PlaceholderBase = 0x1FEDC00000000000

// survey is what the first pass learns, which the metadata needs before any record can be written.
type survey struct {
	decoder     packet.Decoder
	connections bundle.Connections
	tracker     *replica.Tracker

	symbols  map[int64]int // character ID to its number, in order of appearance
	accounts map[uint32]uint32
	saves    map[int64]save
	zones    map[string]uint32
	checksum any
}

type save struct{ name, xml string }

func newSurvey(registry replica.Registry) *survey {
	return &survey{
		tracker: replica.NewTracker(registry, replica.Dialect{}),
		symbols: map[int64]int{}, accounts: map[uint32]uint32{}, saves: map[int64]save{}, zones: map[string]uint32{},
	}
}

func (s *survey) add(record *bundle.Record) error {
	if record.Character != 0 && s.symbols[record.Character] == 0 {
		s.symbols[record.Character] = len(s.symbols) + 1
	}
	if record.Account != 0 && s.accounts[record.Account] == 0 {
		s.accounts[record.Account] = uint32(len(s.accounts) + 1)
	}
	connection := s.connections.Of(record)
	if _, final := s.tracker.Verdict(); !final && link.Tracked(record) {
		s.tracker.Read(link.Of(record, connection), record.Data, record.DataBits())
	}
	if id := packet.Identify(record.Data); id != packet.IDLoadStaticZone && id != packet.IDValidation && id != packet.IDCreateCharacter {
		return nil
	}
	p, _ := s.decoder.Decode(record.Data, link.Direction(record))
	if s.decoder.Failure() != nil {
		return nil
	}
	switch body := p.Body.(type) {
	case *packet.LoadStaticZone:
		s.zones[strconv.Itoa(int(body.Zone.Map))] = body.Checksum
	case *packet.Validation:
		s.checksum = wire.Str32.Display(body.Checksum.Value)
		if raw, isRaw := s.checksum.([]byte); isRaw {
			s.checksum = map[string]string{"hex": hex.EncodeToString(raw)}
		}
	case *packet.CreateCharacter:
		if id, name := body.Character(); body.Data.Entries.Find("xmlData") != nil {
			s.saves[id] = save{name, body.Data.Entries.Find("xmlData").Text.Value}
		}
	}
	return nil
}

func (s *survey) placeholders() map[int64]int64 {
	placeholders := map[int64]int64{}
	for k, id := range slices.Sorted(maps.Keys(s.symbols)) {
		placeholders[id] = PlaceholderBase + int64(k) + 1
	}
	return placeholders
}

type setupCharacter struct {
	Symbol      string `json:"symbol"`
	Placeholder int64  `json:"placeholder,string"`
	Name        string `json:"name"`
	XML         string `json:"xml"`
}

var accountAttribute = regexp.MustCompile(` acct="[0-9]+"`)

// metadata adds the keys of a portable bundle, as DarkflameServer writes them.
func (s *survey) metadata(base bundle.Metadata, ids *idMap) (metadata bundle.Metadata, characters int) {
	entries, setup := map[string]any{}, []setupCharacter{}
	for id, number := range s.symbols {
		symbol, placeholder := fmt.Sprint("char#", number), ids.placeholders[id]
		entries[symbol] = map[string]any{"kind": "character", "placeholder": strconv.FormatInt(placeholder, 10)}
		if save, known := s.saves[id]; known {
			setup = append(setup, setupCharacter{symbol, placeholder, save.name, ids.inText(accountAttribute.ReplaceAllString(save.xml, ""))})
		}
	}
	for _, number := range s.accounts {
		entries[fmt.Sprint("account#", number)] = map[string]any{"kind": "account", "placeholder": number}
	}
	slices.SortFunc(setup, func(a, b setupCharacter) int { return cmp.Compare(a.Symbol, b.Symbol) })

	metadata = bundle.Metadata{}
	maps.Copy(metadata, base)
	metadata["portable"], metadata["ids"], metadata["zones"] = true, entries, s.zones
	if metadata["setup"] = map[string]any{"characters": setup}; s.checksum != nil {
		metadata["fdbChecksum"] = s.checksum
	}
	return metadata, len(setup)
}
