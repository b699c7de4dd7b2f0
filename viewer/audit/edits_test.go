package audit_test

import (
	"slices"

	"brickshark/bundle"
	"brickshark/bundle/bundletest"
	"brickshark/bundle/lego/stream"
	"brickshark/decode/fixtures"
	"brickshark/decode/lego/gamemsg"
	"brickshark/decode/lego/packet"
	"brickshark/decode/lego/replica"
	"brickshark/decode/wire"
	"brickshark/viewer/index/indextest"
)

// In two-players both are GMs. OrrinVale walks a figure of eight in zone 1100 from 0:26 to 1:26, and then loots twice.
const (
	orrin  = 1152921504606846978
	bexley = 1152921504606846981

	firstItemDrop, firstCoinDrop, firstItem, firstCoins     = 3128, 3129, 3224, 3226
	secondItemDrop, secondCoinDrop, secondItem, secondCoins = 4026, 4027, 4035, 4037
)

// run is two-players, being edited. Times are seconds from its start.
type run struct {
	metadata bundle.Metadata
	records  []bundle.Record
}

func twoPlayers() *run { return &run{records: bundletest.Run("two-players")} }

func (r *run) file() []byte { return bundletest.File(r.metadata, r.records) }

func (r *run) seconds(i int) float64 { return float64(r.records[i].Time-r.records[0].Time) / 1e6 }

func (r *run) packet(i int) *packet.Packet {
	p, _ := new(packet.Decoder).Decode(r.records[i].Data, stream.Direction(&r.records[i]))
	return p
}

func (r *run) set(i int, layout wire.Layout) {
	data, bits, err := wire.Encode(layout)
	r.records[i].Data, r.records[i].Bits = fixtures.Must(data, err), uint32(bits)
}

func edit[Body any](r *run, i int, change func(*Body)) {
	p := r.packet(i)
	change(any(p.Body).(*Body))
	r.set(i, p)
}

// updates lists a player's position updates in a span of time.
func (r *run) updates(who int64, from, to float64) (found []int) {
	for i := range r.records {
		record := &r.records[i]
		if record.Character == who && packet.Identify(record.Data) == packet.IDPositionUpdate && r.seconds(i) >= from && r.seconds(i) < to {
			found = append(found, i)
		}
	}
	return found
}

func (r *run) each(who int64, from, to float64, change func(seconds float64, update *packet.PositionUpdate)) {
	for _, i := range r.updates(who, from, to) {
		edit(r, i, func(update *packet.PositionUpdate) { change(r.seconds(i), update) })
	}
}

const theEnd = 1000

// shift moves the rest of a player's way.
func (r *run) shift(who int64, from float64, by float32) {
	r.each(who, from, theEnd, func(_ float64, update *packet.PositionUpdate) { update.Position[0] += by })
}

// drift adds a speed for a while.
func (r *run) drift(who int64, from, to, speed float64) {
	r.each(who, from, theEnd, func(now float64, update *packet.PositionUpdate) {
		update.Position[2] += float32((min(now, to) - from) * speed)
	})
}

// copyOf inserts a copy of a record at a time, and returns its place.
func (r *run) copyOf(i int, seconds float64) int {
	record := r.records[i]
	record.Time = r.records[0].Time + int64(seconds*1e6)
	at := slices.IndexFunc(r.records, func(other bundle.Record) bool { return other.Time > record.Time })
	r.records = slices.Insert(r.records, at, record)
	return at
}

// send inserts a game message on a player's connection in zone 1100.
func (r *run) send(who int64, seconds float64, direction wire.Direction, message uint16, body wire.Layout) int {
	i := r.copyOf(r.updates(who, 30, theEnd)[0], seconds)
	if direction == wire.ToClient {
		r.records[i].Direction = bundle.Sent
	}
	r.set(i, &packet.Packet{ID: packet.MessageID(direction, message), Object: who, Body: body})
	return i
}

func (r *run) command(who int64, seconds float64, line string) {
	r.send(who, seconds, wire.ToServer, 850, &gamemsg.ParseChatMessage{Command: wire.Text{Value: line}})
}

// describe inserts an update of OrrinVale's own figure.
func (r *run) describe(seconds float64, change func(*replica.Packet)) {
	x := indextest.Open(r.file())
	for i := range r.records {
		record := &r.records[i]
		if about, _ := x.About(i); about == orrin && record.Character == orrin && r.seconds(i) > 27 && replica.Op(record.Data[0]) == replica.Update {
			layout, _ := x.Decode(i, record)
			change(layout.(*replica.Packet))
			r.set(r.copyOf(i, seconds), layout)
			return
		}
	}
	panic("OrrinVale is never updated")
}

func (r *run) gap(seconds float64, zone uint16) {
	i := r.copyOf(firstItem, seconds)
	r.records[i] = bundle.Record{Time: r.records[i].Time, Source: bundle.SourceWorld, Flags: bundle.Gap, Zone: zone, Instance: r.records[i].Instance, Bits: 9}
}

func (r *run) remove(i int) { r.records = slices.Delete(r.records, i, i+1) }
