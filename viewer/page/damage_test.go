package page_test

import (
	"bytes"
	"testing"

	"brickshark/bundle/bundletest"
	"brickshark/viewer/page"
)

func TestDamageInMidFileIsAProblem(t *testing.T) {
	records := bundletest.Run("first-login")
	file := bundletest.File(nil, records)
	copy(file[len(bundletest.File(nil, records[:60])):], bytes.Repeat([]byte{0xFF}, 52))
	opened := newTab(memoryStore{}).open(file)
	var found page.Problems
	for !found.Done {
		found = ask[page.Problems](opened, "problems", `"count":100`)
	}
	for _, problem := range found.Items {
		if problem.Rule == "damaged" && problem.Record == 60 && found.Errors == 1 {
			return
		}
	}
	t.Errorf("%+v", found)
}
