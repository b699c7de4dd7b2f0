package e2e

import (
	"path/filepath"
	"testing"

	"github.com/chromedp/chromedp"

	"brickshark/decode/fixtures"
)

func TestAPlayersStoryIsUnderTheLadder(t *testing.T) {
	b := openWorld(t)
	b.drop("ready", fixtures.Must(filepath.Abs("../../../viewer/rules/testdata/sent-to-localhost.bundle")))
	b.do(chromedp.KeyEvent("5"))
	b.awaitText("#show-connections", "2 failed")
	b.click("#show-connections", 0.5)
	b.awaitText(".ladder .story .shown", "sent to localhost:43100, and never arrived")
}
