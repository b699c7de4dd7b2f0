package page_test

import (
	"bytes"
	"math"
	"slices"
	"strings"
	"testing"
	"time"

	"brickshark/bundle/bundletest"
	"brickshark/bundle/estimated"
	"brickshark/bundle/format"
	"brickshark/bundle/lego/liveimport"
	"brickshark/decode/fixtures"
	"brickshark/viewer/page"
)

// droppedZips opens two zips whose files' timestamps are four seconds apart, so that the invented clock leaps.
func droppedZips(estimate bool) tab {
	session, records := format.Session{Name: "dropped files", Linked: true, EstimateTimes: estimate}, bundletest.Run("first-login")
	for name, content := range map[string][]byte{
		"char_traffic.zip":  bundletest.TrafficZip(records[8:18]),
		"world_traffic.zip": bundletest.TrafficZipAt(bundletest.ZipTime.Add(4*time.Second), records[18:]),
	} {
		session.Zips = append(session.Zips, format.TrafficZip{Name: name, File: bytes.NewReader(content), Size: int64(len(content))})
	}
	var file bytes.Buffer
	fixtures.Must(liveimport.Importer{}.ImportZips(&file, session))
	return newTab(nil).open(file.Bytes())
}

func (t tab) timeOf(record int) float64 {
	return ask[page.Detail](t, "detail", `"index":%d`, record).Time
}

func TestTheFirstReleasesLinksToTrafficZipsLandOnTheSamePacket(t *testing.T) {
	paced, kept := droppedZips(true), droppedZips(false)
	if walk := paced.timeOf(90) - paced.timeOf(60); walk < 2 {
		t.Fatalf("the walk takes %v s", walk)
	}
	for _, link := range []struct {
		fragment              string // as the first release made it
		after, before, record int    // the playhead is halfway between two records, or at one
	}{
		{"v=1&c=E2_LNQEGBxPJ&t=0.005&r=5&p=0&cam=orbit,0.6,0.36,72&sum=a81d064a", 5, 5, 5},
		{"v=1&c=E2_LNQEGBxPJ&t=4.05&r=60&p=0&cam=orbit,0.6,0.36,72&sum=9f5a4730", 60, 60, 60},
		{"v=1&c=E2_LNQEGBxPJ&t=4.0655&p=0&cam=orbit,0.6,0.36,72&sum=66fa7405", 75, 76, -1},
		{"v=1&c=E2_LNQEGBxPJ&t=4.08&r=30&p=0&cam=orbit,0.6,0.36,72&sum=7ae53092", 90, 90, 30},
		{"v=1&c=E2_LNQEGBxPJ&t=4.1&p=0&cam=orbit,0.6,0.36,72&sum=f6cfa6a4", 110, 110, -1},
	} {
		for _, recipient := range []tab{paced, kept} {
			arrival, want := recipient.resolve(link.fragment), (recipient.timeOf(link.after)+recipient.timeOf(link.before))/2
			if arrival == nil || math.Abs(arrival.View.Time-want) > 2e-6 || arrival.View.Record != link.record {
				t.Errorf("%s leads to %+v, want %v s", link.fragment, arrival, want)
			}
		}
	}
}

func TestALinkToTrafficZipsLandsOnItsPacketOnEitherClock(t *testing.T) {
	tabs := []tab{droppedZips(true), droppedZips(false)}
	for n, sender := range tabs {
		for record := range sender.finish().Records {
			link := ask[page.ViewLink](sender, "viewLink", `"time":%v,"record":-1,"actor":-1,"follow":-1`, sender.timeOf(record))
			if strings.Contains(link.Fragment, "&at=") != (n == 0) {
				t.Fatalf("%s does not tell its clock", link.Fragment)
			}
			for _, recipient := range tabs {
				if got, want := recipient.resolve(link.Fragment).View.Time, recipient.timeOf(record); got != want {
					t.Fatalf("%s leads to %v s, want %v", link.Fragment, got, want)
				}
			}
		}
	}
}

func TestEstimatedTimesAreLabelledInClipsToo(t *testing.T) {
	isLabelled := func(t tab) bool {
		summary := t.finish()
		return summary.Estimated && summary.InventedTimes && slices.Contains(summary.Notices, estimated.Notice)
	}
	for _, estimate := range []bool{true, false} {
		sender := droppedZips(estimate)
		if isLabelled(sender) != estimate {
			t.Errorf("with estimate %v: %+v", estimate, sender.finish())
		}
		for _, isScene := range []bool{true, false} {
			clip, _ := sender.sendClip(`"from":0,"to":%v,"scene":%v,"view":{"follow":-1}`, sender.finish().Duration, isScene)
			if isLabelled(clip) != estimate {
				t.Errorf("with estimate %v and isScene %v: %+v", estimate, isScene, clip.finish())
			}
		}
	}
}
