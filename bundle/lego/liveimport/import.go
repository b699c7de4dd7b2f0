// Package liveimport turns the community's captures of the original game, zips with one file a packet, into portable
// bundles. It is not public API and may change.
//
// The zips have no packet times. Records get invented or estimated ones: see Times.
package liveimport

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"strings"

	"brickshark/bundle"
	"brickshark/bundle/estimated"
	"brickshark/bundle/fingerprint"
	"brickshark/bundle/format"
	"brickshark/bundle/lego/scrub"
	"brickshark/decode/lego/packet"
	"brickshark/decode/wire"
)

// Result says what was converted.
type Result struct {
	Zips, Packets, Characters int
	Skipped                   int              // entries that are no whole packet, are damaged, or hold secrets and do not read
	Unread                    int              // packets with bits that have no layout
	Problems                  []format.Problem // the rest was converted all the same
}

// WhatRemains tells whoever passes on imported bundles what is still in them.
func WhatRemains(unread int) string {
	return fmt.Sprintf("Not anonymous: names, chat and other players' IDs remain. The captured character's ID is replaced, but may "+
		"remain in padding, or in a form that is not looked for in skill streams and the %d packet(s) not decoded to their end.", unread)
}

const authPort = 1001

// Import writes the zips of one play session as a portable bundle, with invented times.
func Import(out io.Writer, scenario string, zips []format.TrafficZip) (Result, error) {
	return ImportWith(out, scenario, zips, Invented)
}

// ImportWith is Import with a choice of times.
func ImportWith(out io.Writer, scenario string, zips []format.TrafficZip, times Times) (Result, error) {
	return convert(out, metadataOf(scenario), zips, times, scrub.Options{})
}

// View is ImportWith for a bundle that is only looked at, in which characters have the IDs that the zips have.
// linkName may be empty.
func View(out io.Writer, scenario string, zips []format.TrafficZip, times Times, linkName string) (Result, error) {
	metadata := metadataOf(scenario)
	if linkName != "" {
		metadata[fingerprint.MetadataKey] = linkName
	}
	return convert(out, metadata, zips, times, scrub.Options{KeepIDs: true})
}

// LinkName is what links and bookmarks call a session. Users hold the fingerprint of its portable bundle as the first
// release wrote it, so that is written again.
func LinkName(scenario string, zips []format.TrafficZip) (string, error) {
	var first fingerprint.Writer
	_, err := convert(&first, metadataOf(scenario), zips, Invented, scrub.Options{BinaryIDsOnly: true})
	return first.Sum(), err
}

func metadataOf(scenario string) bundle.Metadata {
	return bundle.Metadata{
		"format": 1, "origin": bundle.OriginLive, "scenario": scenario, "server": map[string]string{"version": "LEGO Universe live servers"},
	}
}

// openAll returns the zips that can be used, in play order.
func (r *Result) openAll(zips []format.TrafficZip) (usable []*archive) {
	var opened []*archive
	for _, source := range zips {
		if a, err := openArchive(source); err != nil {
			r.Problems = append(r.Problems, format.Problem{Zip: source.Name, Reason: err.Error()})
		} else {
			opened = append(opened, a)
		}
	}
	slices.SortStableFunc(opened, comparePlayOrder)
	for _, a := range opened {
		if at := slices.IndexFunc(usable, a.isCopyOf); at >= 0 {
			r.Problems = append(r.Problems, format.Problem{Zip: a.given, Reason: "it holds the same packets as " + usable[at].given + ", and is left out"})
			continue
		}
		usable = append(usable, a)
		r.Zips++
		r.Skipped += a.skipped
	}
	return usable
}

func convert(out io.Writer, metadata bundle.Metadata, zips []format.TrafficZip, times Times, options scrub.Options) (result Result, err error) {
	archives := result.openAll(zips)
	if len(archives) == 0 {
		return result, format.ErrNoZip
	}
	var estimate *timing
	if times == Estimated {
		estimate = newTiming(metadata[fingerprint.MetadataKey] != nil)
		metadata[estimated.Key] = &estimate.statement
	}
	var s session
	summary, err := scrub.Export(out, metadata, func(visit func(*bundle.Record) error) error {
		s = session{estimate: estimate, damage: map[*archive][]error{}}
		return s.playAll(archives, visit)
	}, options)
	if errors.Is(err, format.ErrNoZip) {
		result.Problems = append(result.Problems, format.Problem{Zip: archives[0].given, Reason: "its packets hold secrets and do not read, so none was kept"})
	}
	for _, a := range archives {
		if damage := s.damage[a]; damage != nil {
			reason := fmt.Sprintf("damaged entries were skipped (%d); the first is %q", len(damage), damage[0])
			result.Problems = append(result.Problems, format.Problem{Zip: a.given, Reason: reason})
		}
	}
	result.Packets, result.Characters, result.Skipped = summary.Records, summary.Characters, result.Skipped+s.skipped
	result.Unread = summary.Unread
	return result, err
}

// session makes up the headers that a recording server would have written.
type session struct {
	redactor scrub.Redactor
	decoder  packet.Decoder
	estimate *timing // nil for invented times
	time     int64   // the invented one
	seq      uint32
	skipped  int
	damage   map[*archive][]error
}

func (s *session) playAll(archives []*archive, visit func(*bundle.Record) error) error {
	if s.estimate != nil {
		s.estimate.beginWalk()
	}
	for _, a := range archives {
		if err := s.play(a, visit); err != nil {
			return err
		}
	}
	if s.seq == 0 {
		return format.ErrNoZip
	}
	if s.estimate != nil {
		s.estimate.endWalk()
	}
	return nil
}

func (s *session) play(a *archive, visit func(*bundle.Record) error) error {
	var zone packet.ZoneID
	var character int64
	for _, e := range a.entries {
		data, err := e.read()
		if err != nil {
			s.damage[a] = append(s.damage[a], err)
		}
		record := bundle.Record{Source: bundle.SourceWorld, Data: data, Bits: uint32(8 * min(e.file.UncompressedSize64, math.MaxUint32/8))}
		// The server's port is the lower.
		if e.to >= e.from {
			record.Direction = bundle.Sent
		}
		if strings.HasPrefix(a.name, "auth") || min(e.from, e.to) == authPort {
			record.Source = bundle.SourceAuth
		}
		if e.file.UncompressedSize64 > bundle.MaxPacketSize {
			record.Flags = bundle.Cut
		}
		if err != nil || !s.redactor.Redact(&record) {
			s.skipped++
			continue
		}
		s.follow(record.Data, &zone, &character)
		s.time, s.seq = max(s.time+estimated.Step, e.time()), s.seq+1
		record.Time, record.Seq, record.Character = s.time, s.seq, character
		record.Zone, record.Instance, record.Clone = zone.Map, zone.Instance, zone.Clone
		if s.estimate != nil {
			s.estimate.take(int(s.seq-1), &record, a, e.number)
		}
		if err := visit(&record); err != nil {
			return err
		}
	}
	return nil
}

// follow notes the zone and the character as the server names them.
func (s *session) follow(data []byte, zone *packet.ZoneID, character *int64) {
	if id := packet.Identify(data); id != packet.IDLoadStaticZone && id != packet.IDCreateCharacter {
		return
	}
	p, _ := s.decoder.Decode(data, wire.ToClient)
	if s.decoder.Failure() != nil {
		return
	}
	switch body := p.Body.(type) {
	case *packet.LoadStaticZone:
		*zone = body.Zone
	case *packet.CreateCharacter:
		id, _ := body.Character()
		*character = cmp.Or(id, *character)
	}
}
