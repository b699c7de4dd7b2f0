package index_test

import (
	"bytes"
	"testing"

	"brickshark/bundle/bundletest"
	"brickshark/decode/fixtures"
	"brickshark/viewer/game/lego/reading"
	"brickshark/viewer/index/indextest"
)

func TestAFileThatStartsEmptyStillVotesOnItsDialect(t *testing.T) {
	records := bundletest.Run("first-login")
	for i := range records {
		records[i].Bits = 0 // rounded up to bytes, against the first guess
	}
	whole := bundletest.File(nil, records)
	x := indextest.Open(bundletest.File(nil, nil))
	guess := reading.Of(x).Dialect
	x.Grow(bytes.NewReader(whole), int64(len(whole)))
	fixtures.Must(0, x.Finish())
	if want := reading.Of(indextest.Open(whole)).Dialect; reading.Of(x).Dialect != want || want == guess || x.Len() != len(records) {
		t.Errorf("got %+v after guessing %+v, want %+v", reading.Of(x).Dialect, guess, want)
	}
}
