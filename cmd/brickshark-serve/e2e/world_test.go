package e2e

import (
	"io/fs"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"brickshark/bundle/bundletest"
	"brickshark/decode/fixtures"
	"brickshark/decode/wire"
)

// withWorkerPrefix serves the site with some script of ours at the start of its worker.
func withWorkerPrefix(t testing.TB, site http.Handler, script string) http.Handler {
	files := builtSite(t)
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		at := strings.Index(r.URL.Path, "assets/worker")
		if at < 0 {
			site.ServeHTTP(w, r)
			return
		}
		w.Header().Set("Content-Type", "text/javascript")
		_, _ = w.Write(append([]byte(script), fixtures.Must(fs.ReadFile(files, r.URL.Path[at:]))...))
	})
}

func TestAModelAppearsAndVanishesSeekingBothWaysAndSurvivesALostContext(t *testing.T) {
	t.Parallel()
	const loseOnRequest = `{
		const getContext = OffscreenCanvas.prototype.getContext, channel = new BroadcastChannel("lose");
		OffscreenCanvas.prototype.getContext = function (...args) {
			const gl = getContext.apply(this, args);
			channel.onmessage = () => { gl.getExtension("WEBGL_lose_context").loseContext(); channel.postMessage(gl.isContextLost()) };
			return gl;
		};
	}`
	b := openTab(t, withWorkerPrefix(t, servedSite(t), loseOnRequest), "/", softwareGL...).still()
	b.drop("ready", fixtures.Path("property.bundle"), database)
	b.pause()
	// The owner stands still while the brick-built model is saved, at 22.8 s.
	seconds := 1 / evaluate[float64](b, `Number($("#timeline").ariaValueMax)`)
	before, after := 22.3*seconds, 23.8*seconds
	b.seek(before)
	without := b.picture()
	b.seek(after)
	with := b.picture()
	b.awaitText("#objects", "Brick-built model")
	b.awaitText("#property-facts", "WrenHollow")
	b.seek(before)
	b.await(`!$("#objects").textContent.includes("Brick-built model")`)
	if appeared, left := differences(without, with), differences(without, b.picture()); appeared < 1500 || left != 0 {
		t.Errorf("%d pixels change as it appears, and %d stay changed after seeking back", appeared, left)
	}

	if !evaluate[bool](b, `new Promise((done) => { const c = new BroadcastChannel("lose"); c.onmessage = (e) => done(e.data); c.postMessage(0) })`) {
		t.Fatal("the context was not lost")
	}
	b.seek(after)
	if changed := differences(with, b.picture()); changed > 50 {
		t.Errorf("after losing the context, %d pixels differ", changed)
	}

	evaluate[bool](b, `[...document.querySelectorAll(".event")].find((e) => e.textContent.includes("put away")).click(); true`)
	b.awaitText("#detail-name", "DELETE_MODEL_FROM_CLIENT")
}

func TestADroppedModelIsDrawn(t *testing.T) {
	t.Parallel()
	b := openWorld(t)
	const brightRed = 21
	model := bundletest.LXFML(4, func(i int) (int, int, wire.Vec3) { return 3001, brightRed, wire.Vec3{0, 0.96 * float32(i), 0} })
	b.drop("ready", writeFile(t, "tower.lxfml", []byte(model)))
	b.await(`Number($("#scene").dataset.drawCalls) > 1`)
	if red := pixels(b.picture(), func(_, _, r, g, b int) bool { return r > 2*g && r > 2*b }); red < 5000 {
		t.Errorf("only %d pixels are red", red)
	}
}

func TestAClientFolderBringsItsDatabaseAndLevelsAsLayers(t *testing.T) {
	t.Parallel()
	client := filepath.Join(t.TempDir(), "Game")
	fixtures.Must(0, os.CopyFS(filepath.Join(client, "RES", "Maps", "Invented"), os.DirFS("../../../decode/lego/gamedata/zone/testdata")))
	fixtures.Must(0, os.WriteFile(filepath.Join(client, "RES", "CDClient.fdb"), fixtures.Read("cdclient.fdb"), 0o600))
	b := openWorld(t)
	b.do(chromedp.SetUploadFiles(chromedp.CSS("#folder"), []string{client}, chromedp.NodeReady))
	b.awaitText("#welcome .game-data", "CDClient.fdb, Game")
	b.drop("ready", twoPlayers)
	b.awaitText("#world-notices", "Pebble Dock: The client's folder has no maps/invented/dock/dock.luz")
	b.pause()
	b.seek(0.3)
	b.await(`!$("#layers").classList.contains("no-level")`)
	b.awaitText("#world-name", "Thimble Meadow")
	evaluate[bool](b, `$("#layers [name=spawns]").click(); true`)
	b.seek(0.3)
	all := b.picture()
	evaluate[bool](b, `$("#layers [name=scenery]").click(); $("#layers [name=spawns]").click(); true`)
	b.seek(0.3)
	if changed := differences(all, b.picture()); changed < 20 {
		t.Errorf("hiding the level's objects changes %d pixels", changed)
	}
}
