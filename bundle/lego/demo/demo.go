// Package demo generates a capture with our own encoder: invented players log in, walk, chat, change world and build.
// It is not public API and may change.
package demo

import (
	"errors"
	"io"
	"math/rand/v2"

	"brickshark/bundle"
	"brickshark/decode/lego/gamedata"
	"brickshark/decode/lego/replica"
	"brickshark/decode/wire"
)

// Origin is the metadata "origin" of a generated capture.
const Origin = "brickshark-demo"

// MaxRecords is the largest capture that is generated, at about 100 bytes a record.
const MaxRecords = 200_000_000

// Options say which capture to generate.
type Options struct {
	Seed     uint64
	Records  int                // exactly this many, with as many players as suit; 0 is the short story
	Progress func(done float64) // called now and then, if Records is set
}

const (
	startTime  = 1_767_268_800 // 2026-01-01 12:00 UTC
	tick       = 100_000       // microseconds
	storyTicks = 1670
	partySize  = 4 // players who share their instances
	maxParties = 50
)

// generator runs the invented servers a tick at a time.
type generator struct {
	random   *rand.Rand
	registry replica.Registry
	tick     int
	now      int64
	servers  []*server
	auth     *server
	lobby    *server
	nextID   int64
	busy     bool // there are several parties, and their players fight
	err      error
}

// server holds its records back for a second, as real ones do, so file order is not time order.
type server struct {
	source         bundle.Source
	zone, instance uint16
	clone          uint32
	seq            uint32
	held           []bundle.Record
}

// Write generates a capture and returns its number of records.
func Write(out io.Writer, options Options) (records int, err error) {
	tables := gameData()
	writer, err := bundle.NewWriter(out, bundle.Metadata{
		"format": 1, "origin": Origin, "scenario": "Generated demo with invented players", "target": "everything",
		"startedAt": startTime, "portable": false, gamedata.MetadataKey: tables,
	})
	if err != nil {
		return 0, err
	}
	g := &generator{random: rand.New(rand.NewPCG(options.Seed, 0xB51C)), registry: tables.Components}
	g.auth, g.lobby = g.newServer(bundle.SourceAuth, 0, 0), g.newServer(bundle.SourceWorld, 0, 0)
	parties := make([]*party, min(1+options.Records/100_000, maxParties))
	g.busy = len(parties) > 1
	for i := range parties {
		parties[i] = g.newParty(i)
	}
	for done := false; !done && g.err == nil; g.tick++ {
		g.now = max(g.now, startTime*1e6+int64(g.tick)*tick)
		for _, p := range parties {
			p.advance(g)
		}
		done = options.Records == 0 && g.tick == storyTicks
		for i, s := range g.servers {
			if !done && (g.tick+i)%10 != 9 {
				continue
			}
			if options.Records > 0 {
				s.held = s.held[:min(len(s.held), options.Records-records)]
			}
			for _, record := range s.held {
				g.fail(writer.Write(record))
			}
			records, s.held = records+len(s.held), s.held[:0]
		}
		if options.Records > 0 {
			done = records == options.Records
			if options.Progress != nil {
				options.Progress(float64(records) / float64(options.Records))
			}
		}
	}
	return records, errors.Join(g.err, writer.Flush())
}

func (g *generator) fail(err error) {
	if g.err == nil {
		g.err = err
	}
}

func (g *generator) newServer(source bundle.Source, zone, instance uint16) *server {
	s := &server{source: source, zone: zone, instance: instance}
	g.servers = append(g.servers, s)
	return s
}

// encoded is a packet that may go to several players.
type encoded struct {
	data []byte
	bits int
}

func (g *generator) encode(layout wire.Layout) encoded {
	data, bits, err := wire.Encode(layout)
	g.fail(err)
	return encoded{data, bits}
}

func (g *generator) record(s *server, p *player, direction bundle.Direction, packet encoded) {
	g.now += 5 + g.random.Int64N(20)
	s.seq++
	record := bundle.Record{
		Time: g.now, Seq: s.seq, Mask: 1, Source: s.source, Direction: direction, Peer: p.peer, Account: p.account,
		Zone: s.zone, Instance: s.instance, Clone: s.clone, Bits: uint32(packet.bits), Data: packet.data,
	}
	if p.selected {
		record.Character = p.id
	}
	s.held = append(s.held, record)
}

func (g *generator) gap(s *server, lost uint32) {
	g.now++
	s.held = append(s.held, bundle.Record{
		Time: g.now, Source: s.source, Flags: bundle.Gap, Zone: s.zone, Instance: s.instance, Bits: lost,
	})
}
