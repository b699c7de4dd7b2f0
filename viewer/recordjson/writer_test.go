package recordjson_test

import (
	"bytes"
	"slices"
	"testing"

	"brickshark/bundle"
	"brickshark/decode/fixtures"
	"brickshark/viewer/index"
	"brickshark/viewer/index/indextest"
	"brickshark/viewer/recordjson"
	"brickshark/viewer/varietytest"
)

func TestAWriterGivesWhatTheWholeTreeDoes(t *testing.T) {
	varietytest.Each(t, func(t *testing.T, captures ...*index.Index) {
		for _, x := range captures {
			var w recordjson.Writer
			fixtures.Must(0, x.Scan(nil, func(i int, record *bundle.Record) error {
				if got, want := w.Append(nil, x, i, record, nil), recordjson.Append(nil, x, i, record, nil); !bytes.Equal(got, want) {
					t.Fatalf("got  %s\nwant %s", got, want)
				}
				return nil
			}))
		}
	})
}

// The records are put in the order of their bytes, so that equal ones meet even if they are about different objects.
func TestAWriterRepeatsOnlyWhatIsTheSame(t *testing.T) {
	x := indextest.Run("two-players")
	records, order := make([]bundle.Record, x.Len()), make([]int, x.Len())
	for i := range records {
		records[i], order[i] = fixtures.Must(x.At(i)), i
	}
	slices.SortStableFunc(order, func(i, j int) int { return bytes.Compare(records[i].Data, records[j].Data) })
	var w recordjson.Writer
	repeated, lookalikes := 0, 0
	for n, i := range order {
		if got, want := w.Append(nil, x, i, &records[i], nil), recordjson.Append(nil, x, i, &records[i], nil); !bytes.Equal(got, want) {
			t.Fatalf("got  %s\nwant %s", got, want)
		}
		switch j := order[max(n-1, 0)]; {
		case i == j || !bytes.Equal(records[i].Data, records[j].Data):
		case x.Repeats(i, &records[i], j, &records[j]):
			repeated++
		case !bytes.Equal(x.Describe(i, &records[i]).Root.AppendJSON(nil), x.Describe(j, &records[j]).Root.AppendJSON(nil)):
			lookalikes++
		}
	}
	if repeated == 0 || lookalikes == 0 {
		t.Errorf("%d packets were repeated, and %d had the same bytes with another meaning; want some of each", repeated, lookalikes)
	}
}
