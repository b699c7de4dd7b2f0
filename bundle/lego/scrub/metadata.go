package scrub

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"strconv"

	"brickshark/bundle"
	"brickshark/bundle/estimated"
	"brickshark/bundle/fingerprint"
	"brickshark/bundle/lego/stream"
	"brickshark/decode/lego/gamedata"
	"brickshark/decode/sorting"
	"brickshark/decode/wire"
)

// metadata adds the keys of a portable bundle, as DarkflameServer writes them.
func (r *rewriter) metadata(base bundle.Metadata) bundle.Metadata {
	metadata := bundle.Metadata{"format": 1}
	if r.Anonymise {
		maps.Copy(metadata, impersonal(base))
		metadata["anonymised"] = true
	} else {
		maps.Copy(metadata, base)
		delete(metadata, stream.EndStateKey)
		delete(metadata, stream.CrashKey)
	}
	if !r.KeepIDs {
		delete(metadata, fingerprint.MetadataKey) // an export is another capture
		if estimated.LinkClock(metadata) != nil {
			metadata[estimated.Key] = estimated.State()
		}
	}
	zones := map[string]uint32{}
	var listed map[uint16]uint32
	_ = base.Decode("zones", &listed) // the packets give those that matter
	for zone, checksum := range listed {
		zones[strconv.Itoa(int(zone))] = checksum
	}
	maps.Copy(zones, r.found.zones)
	setup := r.setup(base)
	r.summary.Characters = len(setup)
	metadata["portable"], metadata["ids"], metadata["zones"] = !r.KeepIDs, r.symbols(), zones
	metadata["setup"] = map[string]any{"characters": setup}
	if r.found.checksum != nil {
		metadata["fdbChecksum"] = r.found.checksum
	}
	return metadata
}

func (r *rewriter) symbols() map[string]any {
	entries := map[string]any{}
	for i, id := range r.found.captured.Members {
		entries[fmt.Sprint("char#", i+1)] = map[string]any{"kind": "character", "placeholder": strconv.FormatInt(r.ids.of(id), 10)}
	}
	for i := range r.found.owners.Len() {
		entries[fmt.Sprint("account#", i+1)] = map[string]any{"kind": "account", "placeholder": i + 1}
	}
	return entries
}

// setup lists the captured characters that have a save: the one that the bundle came with, or its packets' last.
func (r *rewriter) setup(base bundle.Metadata) []stream.SetupCharacter {
	saves, setup := r.found.saves, []stream.SetupCharacter{}
	for _, character := range stream.Setup(base) {
		saves[character.Placeholder] = character
	}
	for i, id := range r.found.captured.Members {
		save, known := saves[id]
		if !known {
			continue
		}
		name, xml := wire.NewText(save.Name), wire.NewText(accountAttribute.ReplaceAllString(save.XML, ""))
		r.text(wire.PlayerName, &name)
		r.text(wire.Document, &xml)
		setup = append(setup, stream.SetupCharacter{Symbol: fmt.Sprint("char#", i+1), Placeholder: r.ids.of(id), Name: name.Value, XML: xml.Value})
	}
	sorting.SortFunc(setup, func(a, b stream.SetupCharacter) int { return cmp.Compare(a.Symbol, b.Symbol) })
	return setup
}

// impersonal is the keys known to say nothing of a person, each cut down to its known form.
func impersonal(base bundle.Metadata) bundle.Metadata {
	kept := bundle.Metadata{}
	keep[string](base, kept, "origin")
	keep[string](base, kept, "fdbChecksum")
	keep[int64](base, kept, "startedAt")
	keep[int64](base, kept, "exportedAt")
	keep[bool](base, kept, stream.PickedKey)
	keep[stream.StatedDialect](base, kept, stream.DialectKey)
	if estimated.In(base) {
		kept[estimated.Key] = estimated.State()
	}
	keep[struct {
		Version string `json:"version,omitempty"`
		Commit  string `json:"commit,omitempty"`
	}](base, kept, "server")
	if target, _ := base["target"].(string); target == "account" || target == "character" || target == "everything" {
		kept["target"] = target
	}
	var text json.RawMessage
	if base.Decode(gamedata.MetadataKey, &text) == nil && text != nil {
		if tables, err := gamedata.Parse(text); err == nil {
			kept[gamedata.MetadataKey] = gamedata.Merge(tables)
		}
	}
	return kept
}

func keep[T any](from, to bundle.Metadata, key string) {
	var value T
	if from[key] != nil && from.Decode(key, &value) == nil {
		to[key] = value
	}
}
