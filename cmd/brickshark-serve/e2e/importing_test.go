package e2e

import (
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"brickshark/bundle/bundletest"
	"brickshark/bundle/format"
	"brickshark/bundle/lego/liveimport"
	"brickshark/decode/fixtures"
	"brickshark/viewer/game/asheron/asherontest"
)

func TestTheImportersOfZipsAndADatabaseTakeTurns(t *testing.T) {
	t.Parallel()
	b, content := openPage(t), string(bundletest.TrafficZip(bundletest.Run("first-login")[18:]))
	evaluate[bool](b, `window.running = window.workers = 0; window.Worker = class extends Worker {
		constructor(url) { super(url); workers = Math.max(workers, ++running) }
		terminate() { super.terminate(); running-- } }; true`)
	b.drop("ready", writeFile(t, "world_traffic.zip", []byte(content)), database)
	b.awaitText("#row-count", "101 records")
	b.awaitText("#side .game-data", "CDServer.sqlite")
	if workers := evaluate[int](b, "workers"); workers != 1 {
		t.Errorf("%d workers ran at once", workers)
	}

	zips := []format.TrafficZip{{Name: "world_traffic.zip", File: strings.NewReader(content), Size: int64(len(content))}}
	b.await("location.hash.includes(%q)", "c="+fixtures.Must(liveimport.LinkName("dropped files", zips)))
	b.fill("#filter", "name == CREATE_CHARACTER and character == "+
		strconv.FormatInt(fixtures.Expect("first-login").Accounts[0].CharacterID, 10))
	b.awaitText("#row-count", "1 of 101")
}

func TestFoldersAndZipsOpenTheCaptureInThem(t *testing.T) {
	t.Parallel()
	const model = `<LXFML versionMajor="5"><Bricks><Brick designID="3001"><Part designID="3001" materials="21">` +
		`<Bone transformation="1,0,0,0,1,0,0,0,1,0,0,0"/></Part></Brick></Bricks></LXFML>`
	b, login := openPage(t), fixtures.Read("first-login.bundle")
	for _, test := range []struct {
		name, opened string
		content      []byte
	}{
		{"play.pcap", "play.pcap", asherontest.Play().Pcap()},
		{"monday.gz", "monday", gzipped(login)},
		{"house.lxfml", "house.lxfml", []byte(model)},
		{"shed.lxf", "shed.lxf", bundletest.Zip("IMAGE100.PNG", "a picture", "IMAGE100.LXFML", model)},
		{"tuesday.zip", "tuesday", bundletest.Zip("a.bundle", string(login))},
		{"world_traffic (1).zip", "world_traffic (1).zip", bundletest.TrafficZip(bundletest.Run("first-login")[18:])},
		{"renamed.zip", "renamed.zip", bundletest.TrafficZip(bundletest.Run("first-login")[8:])},
	} {
		folder := filepath.Dir(writeFile(t, test.name, test.content))
		fixtures.Must(0, os.WriteFile(filepath.Join(folder, "._"+test.name), []byte("no capture"), 0o600))
		b.do(chromedp.SetUploadFiles(chromedp.CSS("#folder"), []string{folder}, chromedp.NodeReady))
		b.await(`document.title.includes(%q) && document.body.dataset.state === "ready"`, test.opened)
	}
}
