package e2e

import (
	"slices"
	"testing"

	"brickshark/bundle"
	"brickshark/bundle/bundletest"
)

func TestAnUnexplainedPickupLeadsToItsMoment(t *testing.T) {
	t.Parallel()
	const pickup = 3224
	records := bundletest.Run("two-players")
	file := bundletest.File(bundle.Metadata{"origin": bundle.OriginLive}, slices.Insert(records, pickup, records[pickup]))
	b := openPage(t)
	b.drop("ready", writeFile(t, "twice.bundle", file), database)
	b.pause()
	b.reachTab("problems")
	b.awaitText("#problems .feed-footer", "1 unexplained")
	b.awaitText("#unjudged", "invented or estimated")
	b.click("#problems .unexplained", 0.5)
	b.await(`Math.abs($("#timeline").ariaValueNow - 97.68) < 0.01`)
}
