package benchtest

import (
	"bytes"
	"maps"
	"os"
	"slices"
	"testing"

	"brickshark/bundle"
	"brickshark/bundle/bundletest"
	"brickshark/bundle/lego/stream"
	"brickshark/bundle/minecraft/sessiontest"
	"brickshark/decode/asheron/message"
	"brickshark/decode/fixtures"
	"brickshark/decode/lego/gamedata/load"
	"brickshark/decode/lego/gamemsg"
	lego "brickshark/decode/lego/packet"
	"brickshark/decode/lego/replica"
	minecraft "brickshark/decode/minecraft/packet"
	"brickshark/decode/wire"
	"brickshark/viewer/game"
	"brickshark/viewer/game/asheron/asherontest"
)

func realDatabase(t testing.TB) string {
	return fixtures.Outside(t, "real-game/real-client/res/CDServer.sqlite")
}

func readOutside(t testing.TB, name string) []byte {
	return fixtures.Must(os.ReadFile(fixtures.Outside(t, name)))
}

// playOf has the metadata of the first bundle.
func playOf(files ...[]byte) play {
	p := play{metadata: fixtures.Must(bundle.NewReader(bytes.NewReader(files[0]), int64(len(files[0])))).Metadata()}
	for _, file := range files {
		p.recordings = append(p.recordings, bundletest.Records(file))
	}
	return p
}

func realPlay(t testing.TB) play {
	var files [][]byte
	for _, name := range []string{"1100-avant-gardens", "1203-race", "1200-live-replayed", "1000-odd-objects"} {
		files = append(files, readOutside(t, "real-game/recordings/"+name+".bundle"))
	}
	p, tables := playOf(files...), fixtures.Must(load.Path(realDatabase(t)))
	p.metadata["startedAt"] = startTime / 1_000_000
	p.newRecoder = func() recoder {
		reader := stream.NewStream(tables.Components, replica.Dialect{Stock: true, ExactBits: true})
		return func(record *bundle.Record, editor *wire.Editor) {
			original := record.Data
			record.Data = bytes.Clone(original) // editing can change the bytes that were read
			if decoded := reader.Read(record); decoded.Status == wire.Exact {
				reencode(record, original, decoded.Layout(), editor)
			}
		}
	}
	p.lap = func(records []bundle.Record) (from, to int) {
		loaded := lego.MessageID(wire.ToServer, gamemsg.IDPlayerLoaded)
		return after(records, func(data []byte) bool { return lego.Identify(data) == loaded }), len(records) - 1
	}
	p.undo = undoReplicas
	return p
}

// undoReplicas destroys the objects that a lap has left, and constructs again those that it has destroyed.
func undoReplicas(before, lap []bundle.Record) (undoing []bundle.Record) {
	was := followReplicas(map[uint16]*bundle.Record{}, before)
	is := followReplicas(maps.Clone(was), lap)
	for _, id := range slices.Sorted(maps.Keys(is)) {
		if destruction := *is[id]; is[id] != was[id] {
			data, bits, err := wire.Encode(&replica.Packet{Op: replica.Destruction, NetworkID: id})
			destruction.Data, destruction.Bits = fixtures.Must(data, err), uint32(bits)
			undoing = append(undoing, destruction)
		}
	}
	for _, id := range slices.Sorted(maps.Keys(was)) {
		if is[id] != was[id] {
			undoing = append(undoing, *was[id])
		}
	}
	for i := range undoing {
		undoing[i].Time = lap[len(lap)-1].Time
	}
	return undoing
}

// followReplicas keeps the construction of each object that exists, by network ID.
func followReplicas(existing map[uint16]*bundle.Record, records []bundle.Record) map[uint16]*bundle.Record {
	var codec wire.Codec
	for i := range records {
		var p replica.Packet
		switch {
		case !stream.Tracked(&records[i]) || !p.Glance(&codec, records[i].Data):
		case p.Op == replica.Construction:
			existing[p.NetworkID] = &records[i]
		case p.Op == replica.Destruction:
			delete(existing, p.NetworkID)
		}
	}
	return existing
}

func asheronPlay(t testing.TB) play {
	town, _ := asherontest.Town(t)
	p := playOf(
		asherontest.Bundle(asherontest.Play().Pcap()),
		asherontest.Bundle(town.Pcap()),
		asherontest.Bundle(readOutside(t, "asherons-call/equip-session.pcap")),
	)
	p.newRecoder = func() recoder {
		var decoder message.Decoder
		return func(record *bundle.Record, editor *wire.Editor) {
			if m, status := decoder.Decode(bytes.Clone(record.Data), game.DirectionOf(record)); status == wire.Exact {
				reencode(record, record.Data, m, editor)
			}
		}
	}
	p.lap = func(records []bundle.Record) (from, to int) {
		from = after(records, func(data []byte) bool {
			id := message.Identify(data)
			return id == message.IDPlayerCreate || id == message.IDLoginComplete
		})
		to = slices.IndexFunc(records, func(r bundle.Record) bool { return message.Identify(r.Data) == message.IDLogOff })
		if to < 0 {
			to = len(records)
		}
		return from, to
	}
	return p
}

func minecraftPlay() play {
	p := playOf(sessiontest.Bundle("meadow"), sessiontest.Bundle("seabed"))
	for i, recording := range p.recordings {
		p.recordings[i] = withFewerColumns(recording)
	}
	p.newRecoder = func() recoder {
		var decoder minecraft.Decoder
		return func(record *bundle.Record, editor *wire.Editor) {
			if isColumn(record) {
				return // it names no one, and is slow to pack again
			}
			if decoded, status := decoder.Decode(bytes.Clone(record.Data)); status == wire.Exact {
				wire.Edit(decoded.Body, editor)
				record.Data, record.Bits = fixtures.Must(minecraft.Records(decoded.Body))[0], 0
			}
		}
	}
	p.lap = func(records []bundle.Record) (from, to int) {
		from = after(records, func(data []byte) bool { return minecraft.Identify(data).Name() == "named_entity_spawn" })
		return from, from + (len(records)-from)*19/20
	}
	return p
}

func isColumn(record *bundle.Record) bool {
	return minecraft.Identify(record.Data).Name() == "map_chunk"
}

// withFewerColumns keeps one in 25 of each connection's. The sessions are so short that with all of them, a million
// records would be 4 GB.
func withFewerColumns(records []bundle.Record) []bundle.Record {
	sent := map[uint32]int{}
	return slices.DeleteFunc(records, func(record bundle.Record) bool {
		if !isColumn(&record) {
			return false
		}
		sent[record.Account]++
		return sent[record.Account]%25 != 1
	})
}

// after is the index that follows the last match, or 0.
func after(records []bundle.Record, matches func(data []byte) bool) int {
	for i, record := range slices.Backward(records) {
		if matches(record.Data) {
			return i + 1
		}
	}
	return 0
}

// reencode shares the original bytes where editing changed none. Edits add only whole bytes.
func reencode(record *bundle.Record, original []byte, layout wire.Layout, editor *wire.Editor) {
	wire.Edit(layout, editor)
	data, _, err := wire.Encode(layout)
	if bytes.Equal(fixtures.Must(data, err), original) {
		data = original
	}
	record.Bits = uint32(record.DataBits() + 8*(len(data)-len(original)))
	record.Data = data
}
