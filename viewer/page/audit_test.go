package page_test

import (
	"bytes"
	"io"
	"slices"
	"strings"
	"testing"

	"brickshark/bundle"
	"brickshark/bundle/bundletest"
	"brickshark/decode/fixtures"
	"brickshark/viewer/game"
	"brickshark/viewer/page"
)

func (t tab) problems() (found page.Problems) {
	for !found.Done {
		found = ask[page.Problems](t, "problems", `"count":100`)
	}
	return found
}

func TestProblemsBeginWithTheAuditAndFollowAGrowingFile(t *testing.T) {
	const pickup = 4035
	records := bundletest.Run("two-players")
	records = slices.Insert(records, pickup, records[pickup])
	opened := newTab(memoryStore{}).open(bundletest.File(nil, records[:pickup+1]))
	if found := opened.problems(); found.Unexplained != 0 || len(found.Unjudged) != 0 {
		t.Errorf("before the second pickup: %+v", found)
	}
	whole := bundletest.File(nil, records)
	fixtures.Must(opened.Handle("grow", []byte("{}"), io.NewSectionReader(bytes.NewReader(whole), 0, int64(len(whole)))))
	opened.finish()
	found := opened.problems()
	if first := found.Items[0]; found.Unexplained != 1 || first.Severity != game.Unexplained || first.Rule != "loot" ||
		first.Record != pickup+1 || int(first.Seconds) != 121 {
		t.Errorf("%+v", found)
	}
}

func TestProblemsSayWhatTheAuditDidNotJudge(t *testing.T) {
	file := bundletest.File(bundle.Metadata{"origin": bundle.OriginLive}, bundletest.Run("first-login"))
	if found := newTab(memoryStore{}).open(file).problems(); len(found.Unjudged) != 1 || !strings.Contains(found.Unjudged[0], "invented") {
		t.Errorf("%+v", found.Unjudged)
	}
}
