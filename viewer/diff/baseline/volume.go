package baseline

import (
	"cmp"
	"fmt"
	"maps"

	"brickshark/decode/sorting"
	"brickshark/viewer/diff"
)

// volumes is how much a run sent of each kind of answer: for each LOT, and under allLOTs for all.
type volumes map[volumeKey]volume

type volumeKey struct {
	packet string
	lot    int32
}

const allLOTs = -1 << 31

type volume struct{ packets, bytes, lastRecord int }

func (v volumes) add(answer *Answer) {
	lots := []int32{allLOTs}
	if answer.Course == 0 { // how far one pet or enemy has to walk is chance
		lots = append(lots, answer.LOT)
	}
	for _, lot := range lots {
		key := volumeKey{answer.Packet, lot}
		v[key] = volume{v[key].packets + 1, v[key].bytes + answer.Bytes, answer.Record}
	}
}

func (v volumes) packets(packet string, lots []int32) (count int) {
	for _, lot := range lots {
		count += v[volumeKey{packet, lot}].packets
	}
	return count
}

// largest has the most packets and the most bytes of any run.
func (b *Baseline) largest(key volumeKey) (most volume) {
	for _, r := range b.runs {
		v := r.volumes[key]
		most = volume{packets: max(most.packets, v.packets), bytes: max(most.bytes, v.bytes)}
	}
	return most
}

// checkVolumes holds each kind of answer to the largest run's and a half. It does so for each LOT too, or a zone full of
// enemies would hide one object's flood; but not where chance decides which objects there are.
func (b *Baseline) checkVolumes(sent volumes, n *noise, out *findings) {
	reported := map[string]bool{}
	totalLast := func(a, b volumeKey) int {
		return cmp.Or(cmp.Compare(a.packet, b.packet), cmp.Compare(b.lot, a.lot))
	}
	for _, key := range sorting.SortedFunc(maps.Keys(sent), totalLast) {
		if key.lot == allLOTs && reported[key.packet] || n.drawn[key.lot] {
			continue
		}
		v := sent[key]
		most := b.largest(key)
		if most.packets == 0 && key.lot != allLOTs {
			continue
		}
		// A kind that is rare and random doubles by chance. Up to the margin, its answers are judged one by one.
		spare := 0
		if n.names[key.packet] || most.packets == 0 || key.lot != allLOTs {
			spare = 2 * leastMargin
		}
		var text string
		switch excess := v.packets - most.packets; {
		case 2*excess > most.packets && excess > spare:
			text = fmt.Sprintf("%d packets, and unchanged runs have at most %d", v.packets, most.packets)
		case 2*(v.bytes-most.bytes) > most.bytes && v.bytes-most.bytes > spare*v.bytes/v.packets:
			text = fmt.Sprintf("%d bytes, and unchanged runs have at most %d", v.bytes, most.bytes)
		default:
			continue
		}
		reported[key.packet] = true
		s := subject{Topic: diff.Topic{Name: key.packet}}
		if key.lot != allLOTs {
			s.lot = key.lot
		}
		out.add(diff.Volume, s, v.lastRecord, v.packets, text)
	}
}

// fieldCounts is how often a run sent each field.
type fieldCounts map[subject]volume

func (f fieldCounts) add(answer *Answer) {
	if answer.Course != 0 {
		return
	}
	for _, v := range answer.Values {
		key := subject{v.Topic, answer.LOT}
		f[key] = volume{packets: f[key].packets + 1, lastRecord: answer.Record}
	}
}

// checkRepeats finds state that is sent again in packets that were due anyway, which may add too few bytes to show.
func (b *Baseline) checkRepeats(sent fieldCounts, n *noise, out *findings) {
	const spare = 100
	order := func(a, b subject) int {
		return cmp.Or(cmp.Compare(a.lot, b.lot), cmp.Compare(a.Name, b.Name), cmp.Compare(a.Field, b.Field))
	}
	flooded := map[int32]bool{}
	for _, finding := range out.list {
		flooded[finding.LOT] = flooded[finding.LOT] || finding.Kind == diff.Volume
	}
	for _, key := range sorting.SortedFunc(maps.Keys(sent), order) {
		most := 0
		for _, r := range b.runs {
			most = max(most, r.fields[key].packets)
		}
		if v := sent[key]; v.packets-most > max(spare, most/2) && !n.drawn[key.lot] && !flooded[key.lot] {
			out.add(diff.Volume, key, v.lastRecord, v.packets, fmt.Sprintf("%s is sent %d times, and in unchanged runs at most %d", key.Field, v.packets, most))
		}
	}
}
