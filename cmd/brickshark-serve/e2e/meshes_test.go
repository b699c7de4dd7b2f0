package e2e

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"github.com/chromedp/chromedp"

	"brickshark/decode/fixtures"
	"brickshark/decode/lego/gamedata/nif/niftest"
)

func TestAClientsMeshesTakeThePlaceOfMarkers(t *testing.T) {
	t.Parallel()
	var f niftest.File
	tent := niftest.Vertices{Positions: [][3]float32{{0, 9, 0}, {0, 0, 4}, {4, 0, -3}, {-4, 0, -3}}, UVSets: [][][2]float32{make([][2]float32, 4)}}
	painted := niftest.Place{Properties: []int32{f.Texture("Magenta.dds", niftest.None, 0)}}
	mesh := f.Bytes(f.Shape(painted, tent, [3]uint16{0, 1, 2}, [3]uint16{0, 2, 3}, [3]uint16{0, 3, 1}))
	const dxt1 = 'D' | 'X'<<8 | 'T'<<16 | '1'<<24
	files := map[string][]byte{"Magenta.DDS": niftest.Pack([]byte("DDS "), [31]uint32{0: 124, 2: 4, 3: 4, 19: 4, 20: dxt1}, uint64(0xF81F))}
	for lot := 30001; lot <= 30016; lot++ {
		files[fmt.Sprintf("obj_%d.nif", lot)] = mesh
	}
	files["obj_30003.nif"] = mesh[:len(mesh)-1]
	client := filepath.Join(t.TempDir(), "Game")
	meshes := filepath.Join(client, "res", "Mesh", "Invented")
	fixtures.Must(0, os.MkdirAll(meshes, 0o700))
	for name, content := range files {
		fixtures.Must(0, os.WriteFile(filepath.Join(meshes, name), content, 0o600))
	}

	b := openWorld(t)
	b.drop("ready", twoPlayers, database)
	b.pause()
	b.do(chromedp.SetUploadFiles(chromedp.CSS("#folder"), []string{client}, chromedp.NodeReady))
	b.seek(0.3)
	b.awaitText("#world-notices", "obj_30003.nif: the mesh cannot be read")
	b.await(`((scene) => {
		const copy = new OffscreenCanvas(scene.width, scene.height).getContext("2d");
		copy.drawImage(scene, 0, 0);
		const { data } = copy.getImageData(0, 0, scene.width, scene.height);
		return data.filter((red, i) => i %% 4 === 0 && Math.min(red, data[i + 2]) > 60 + 2 * data[i + 1]).length > 300;
	})($("#scene"))`)
}
