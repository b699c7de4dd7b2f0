package pairing_test

import (
	"fmt"
	"slices"
	"testing"

	"brickshark/bundle"
	"brickshark/bundle/asheron/pcapimport/pcaptest"
	"brickshark/bundle/bundletest"
	"brickshark/decode/asheron/message"
	"brickshark/decode/fixtures"
	"brickshark/viewer/diff"
	"brickshark/viewer/game/asheron/asherontest"
	"brickshark/viewer/index"
	"brickshark/viewer/index/indextest"
)

const cell, a, b, c = 0xDA550001, 0x80000001, 0x80000002, 0x80000003

func capture(answers ...[]byte) *index.Index {
	var records []bundle.Record
	for n, data := range answers {
		records = append(records, bundle.Record{Time: int64(n), Account: 1, Source: bundle.SourceWorld, Zone: 1, Direction: bundle.Sent, Data: data})
	}
	return indextest.Open(bundletest.File(bundle.Metadata{"game": message.Game}, records))
}

func thing(id uint32, name string, x float32) []byte {
	return asherontest.Create(id, name, 0, 0, asherontest.At(cell, x, 1))
}

func moved(id uint32, x float32, sequence uint16) []byte {
	return asherontest.Report(id, asherontest.At(cell, x, 1), sequence, 0)
}

func setInt(key, value uint32) []byte {
	return slices.Concat(pcaptest.Words(0x02CD), []byte{1}, pcaptest.Words(key, value))
}

// appraisal has integer properties, as keys and values.
func appraisal(entries ...uint32) []byte {
	return append(pcaptest.Words(0xF7B0, 0x50000001, 1, 0x00C9, 0x70000001, 1, 1, 8<<16|uint32(len(entries)/2)), pcaptest.Words(entries...)...)
}

func TestWhatDiffersAndWhatDoesNot(t *testing.T) {
	type answers = [][]byte
	for name, test := range map[string]struct {
		was, now answers
		want     []string
	}{
		"like objects swap their IDs, and counters differ": {
			answers{thing(a, "Rat", 1), thing(b, "Rat", 2), moved(a, 5, 1)}, answers{thing(a, "Rat", 2), thing(b, "Rat", 1), moved(b, 5, 9)}, nil,
		},
		"the other of them moves": {
			answers{thing(a, "Rat", 1), thing(b, "Rat", 2), moved(a, 5, 1)}, answers{thing(a, "Rat", 2), thing(b, "Rat", 1), moved(a, 5, 1)},
			[]string{"extra UPDATE_POSITION []", "missing UPDATE_POSITION []"},
		},
		"messages overtake each other": {
			answers{thing(a, "Rat", 1), moved(a, 5, 1), moved(a, 6, 2)}, answers{moved(c, 6, 2), moved(c, 5, 1), thing(c, "Rat", 1)}, nil,
		},
		"one step of many is missing": {
			answers{moved(a, 4, 1), moved(a, 5, 2), moved(a, 6, 3)}, answers{moved(a, 5, 1), moved(a, 6, 2)}, []string{"missing UPDATE_POSITION []"},
		},
		"a new name and ID": {
			answers{thing(a, "Rat", 1)}, answers{thing(b, "Cat", 1)}, []string{"differing CREATE_OBJECT [weenieDescription.name]"},
		},
		"an ID is given to something else, and the object's later messages are no cause": {
			answers{thing(a, "Rat", 1), moved(a, 5, 1)}, answers{thing(a, "Apple", 9)}, []string{"extra CREATE_OBJECT []", "missing CREATE_OBJECT []"},
		},
		"clocks":                    {answers{setInt(125, 7), appraisal(98, 5)}, answers{appraisal(98, 6)}, nil},
		"a table in another order":  {answers{appraisal(1, 10, 2, 20)}, answers{appraisal(2, 20, 1, 10)}, nil},
		"a value in such a table":   {answers{appraisal(1, 10, 2, 20)}, answers{appraisal(2, 21, 1, 10)}, []string{"differing GAME_EVENT IDENTIFY_OBJECT_RESPONSE [intProperties[*].value]"}},
		"a message with no layout":  {answers{pcaptest.Words(0xABCD, 1)}, answers{pcaptest.Words(0xABCD, 2)}, []string{"differing 0xABCD [bytes]"}},
		"a message that is cut off": {answers{{1, 2}}, answers{{1, 3}}, []string{"differing TRUNCATED [bytes]"}},
	} {
		var got []string
		for _, cause := range fixtures.Must(diff.Compare(capture(test.was...), capture(test.now...), nil)).Report().Causes {
			got = append(got, fmt.Sprint(cause.Kind, " ", cause.Name, " ", cause.Fields))
		}
		if slices.Sort(got); !slices.Equal(got, test.want) {
			t.Errorf("%s: got %q, want %q", name, got, test.want)
		}
	}
}

// BenchmarkCompare has like objects under other IDs, and one long stream in which every answer differs.
func BenchmarkCompare(bench *testing.B) {
	for _, size := range []uint32{10_000, 100_000} {
		bench.Run(fmt.Sprint(size), func(bench *testing.B) {
			var sides [2][][]byte
			for side := range uint32(2) {
				for n := range size / 2 {
					sides[side] = append(sides[side], thing(a+n+side*size, "Rat", 1), setInt(25, 2*n+side))
				}
			}
			was, now := capture(sides[0]...), capture(sides[1]...)
			for bench.Loop() {
				fixtures.Must(diff.Compare(was, now, nil))
			}
		})
	}
}
