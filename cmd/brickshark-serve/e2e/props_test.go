package e2e

import (
	"bytes"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/chromedp/chromedp"

	"brickshark/bundle"
	"brickshark/bundle/bundletest"
	"brickshark/decode/fixtures"
	"brickshark/decode/lego/gamedata"
	"brickshark/decode/lego/gamedata/nif/niftest"
	"brickshark/decode/lego/replica"
	"brickshark/decode/wire"
)

// checks is a DXT1 texture of magenta and green blocks.
func checks(side int) []byte {
	header := [31]uint32{0: 124, 2: uint32(side), 3: uint32(side), 18: 32, 19: 4, 20: 0x31545844}
	file := niftest.Pack([]byte("DDS "), header)
	for block := range side * side / 16 {
		color := [...]uint16{0xF81F, 0x07E0}[(block+block/(side/4))%2]
		file = append(file, niftest.Pack(color, color, 0)...)
	}
	return file
}

// tube is upright, 6 wide and 4 high.
func tube(f *niftest.File, foot float32, sides int, properties ...int32) int32 {
	vertices := niftest.Vertices{UVSets: make([][][2]float32, 1)}
	var triangles [][3]uint16
	for side := range sides + 1 {
		share := float32(side) / float32(sides)
		sin, cos := math.Sincos(2 * math.Pi * float64(share))
		x, z, first := 3*float32(sin), 3*float32(cos), uint16(2*side)
		vertices.Positions = append(vertices.Positions, [3]float32{x, foot, z}, [3]float32{x, foot + 4, z})
		vertices.UVSets[0] = append(vertices.UVSets[0], [2]float32{4 * share, 1}, [2]float32{4 * share, 0})
		if side < sides {
			triangles = append(triangles, [3]uint16{first, first + 2, first + 3}, [3]uint16{first, first + 3, first + 1})
		}
	}
	return f.Shape(niftest.Place{Properties: properties}, vertices, triangles...)
}

// tower has three levels of detail, each of two tubes with a texture of its own. In every tenth kind, the upper is
// see-through.
func tower(kind int) []byte {
	var f niftest.File
	const repeats, blends = 0x3000, uint16(0xED)
	lower := []int32{f.Texture(fmt.Sprintf("lower%d.dds", kind), niftest.None, repeats)}
	upper := []int32{f.Texture(fmt.Sprintf("upper%d.dds", kind), niftest.None, repeats)}
	if kind%10 == 9 {
		upper = append(upper, f.Material([3]float32{1, 1, 1}, 0.5), f.Property("NiAlphaProperty", blends, uint8(0)))
	}
	var levels []int32
	for _, sides := range []int{500, 100, 20} {
		levels = append(levels, f.Node(niftest.Place{}, tube(&f, 0, sides, lower...), tube(&f, 4, sides, upper...)))
	}
	return f.Bytes(f.Levels([][2]float32{{0, 55}, {55, 85}, {85, 1e6}}, levels...))
}

// writeTown makes a client with a zone of towers, and a capture of figures that walk there for ten seconds. All are in
// the picture.
func writeTown(t testing.TB, towers, kinds, figures, textureSide int) (client, capture string) {
	const firstLOT, zone = 1000, 1150
	files := map[string][]byte{"maps/ledge.luz": fixtures.Must(os.ReadFile("../../../decode/lego/gamedata/zone/testdata/ledge/ledge.luz"))}
	assets, texture := map[int32]gamedata.Asset{}, checks(textureSide)
	for kind := range kinds {
		file := fmt.Sprintf("mesh/tower%d.nif", kind)
		assets[int32(firstLOT+kind)], files[file] = gamedata.Asset{File: file}, tower(kind)
		files[fmt.Sprintf("mesh/lower%d.dds", kind)], files[fmt.Sprintf("mesh/upper%d.dds", kind)] = texture, texture
	}
	level := bytes.NewBuffer(niftest.Pack([]byte("CHNK"), 1000, 0, 0, 20, 41, 0, 0, 36, []byte("CHNK"), 2001, 0, 0, 56, towers))
	sinYaw, cosYaw := math.Sincos(0.6) // the camera's at first
	for i := range towers {
		ahead := 6 + 160*float64(i)/float64(towers)
		aside := math.Cos(float64(i)*2.4) * (ahead + 60) / 4
		at := [3]float32{float32(aside*cosYaw - ahead*sinYaw), -3, float32(-aside*sinYaw - ahead*cosYaw)}
		level.Write(niftest.Pack(int64(i), firstLOT+i%kinds, 0, 0, at, [4]float32{1}, float32(1), 0, 0))
	}
	files["maps/ledge.lvl"] = level.Bytes()
	client = filepath.Join(t.TempDir(), "Game")
	for name, content := range files {
		path := filepath.Join(client, "res", name)
		fixtures.Must(0, os.MkdirAll(filepath.Dir(path), 0o700))
		fixtures.Must(0, os.WriteFile(path, content, 0o600))
	}
	fixtures.Must(0, os.WriteFile(filepath.Join(client, "res", "cdclient.fdb"), fixtures.Read("cdclient.fdb"), 0o600))

	var stage bundletest.Stage
	for tick := range 100 {
		stage.Time = int64(tick) * 100_000
		for i := range figures {
			sin, cos := math.Sincos(float64(i) + float64(tick)/40)
			op, radius := map[bool]replica.Op{true: replica.Construction, false: replica.Update}[tick == 0], float64(i)/15
			stage.Place(op, i+1, replica.PlayerLOT, wire.Vec3{float32(sin * radius), 0, float32(cos * radius)})
		}
	}
	tables := gamedata.New()
	tables.Assets, tables.ZoneFiles = gamedata.LazyOf(assets), map[int32]string{zone: "ledge.luz"}
	metadata := bundle.Metadata{gamedata.MetadataKey: tables}
	return client, writeFile(t, "town.bundle", bundletest.File(metadata, stage.Records))
}

func (b *tab) openTown(client, capture string) {
	b.do(chromedp.SetUploadFiles(chromedp.CSS("#folder"), []string{client}, chromedp.NodeReady))
	b.awaitText("#welcome .game-data", "Game")
	b.drop("ready", capture)
	b.pause()
	b.seek(0.5)
}

func TestATexturedMeshIsDrawnAndPickedAndComesBackOnAContextWithoutDXT(t *testing.T) {
	t.Parallel()
	const loseDXT = `{
		const gl = WebGL2RenderingContext.prototype, { getExtension, compressedTexImage2D } = gl, channel = new BroadcastChannel("lose");
		let lost = false;
		gl.getExtension = function (name) { return lost && name.includes("s3tc") ? null : getExtension.call(this, name) };
		gl.compressedTexImage2D = function (...args) {
			channel.onmessage = () => { lost = true; this.getExtension("WEBGL_lose_context").loseContext(); channel.postMessage(true) };
			compressedTexImage2D.apply(this, args);
		};
	}`
	b := openTab(t, withWorkerPrefix(t, servedSite(t), loseDXT), "/", softwareGL...).still()
	b.openTown(writeTown(t, 1, 1, 1, 16))
	magenta := func() (places [][2]float64) {
		pixels(b.picture(), func(x, y, r, g, b int) bool {
			if r > g+100 && b > g+100 {
				places = append(places, [2]float64{float64(x), float64(y)})
			}
			return false
		})
		return places
	}
	compressed := magenta()
	if len(compressed) < 500 {
		t.Fatalf("only %d pixels are magenta", len(compressed))
	}
	evaluate[bool](b, `new Promise((done) => { const c = new BroadcastChannel("lose"); c.onmessage = (e) => done(e.data); c.postMessage(0) })`)
	b.seek(0.6)
	// Decoded, the texture gets smaller levels, which blur its edges.
	if decoded := len(magenta()); decoded < len(compressed)/2 || decoded > len(compressed)*11/10 {
		t.Errorf("%d pixels are magenta, and without DXT %d", len(compressed), decoded)
	}
	at, corner := compressed[len(compressed)/2], evaluate[[2]float64](b, `const r = $("#scene").getBoundingClientRect(); [r.x, r.y]`)
	b.do(chromedp.MouseClickXY(corner[0]+at[0], corner[1]+at[1]))
	b.awaitText("#selection", "mesh/tower0.nif")
}

// The times are the engine's own for a frame, with its WebGL calls. As in the benchmark among bricks, each call is made
// with no instances.
func BenchmarkATownOfMeshesInTheBrowser(b *testing.B) {
	tab := openTab(b, withWorkerPrefix(b, servedSite(b), drawNothing), "/", softwareGL...)
	tab.openTown(writeTown(b, 3000, 300, 200, 256))
	var frames []float64
	for b.Loop() {
		for step := range 32 {
			tab.seek(0.5 + float64(step)/100)
			time.Sleep(250 * time.Millisecond)
			frames = append(frames, evaluate[float64](tab, timeOneFrame))
		}
	}
	slices.Sort(frames)
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(frames[0], "least-frame-ms")
	b.ReportMetric(frames[len(frames)/2], "median-frame-ms")
	b.ReportMetric(frames[len(frames)*9/10], "p90-frame-ms")
	b.ReportMetric(evaluate[float64](tab, `Number($("#scene").dataset.drawCalls)`), "draw-calls")
}
