package page_test

import (
	"bytes"
	"fmt"
	"io"
	"strings"
	"testing"

	"brickshark/bundle/format"
	"brickshark/decode/fixtures"
	"brickshark/decode/lego/gamedata/nif/niftest"
)

func oneTriangle() *io.SectionReader {
	var f niftest.File
	file := f.Bytes(f.Shape(niftest.Place{}, niftest.Vertices{Positions: niftest.Corners}))
	return io.NewSectionReader(bytes.NewReader(file), 0, int64(len(file)))
}

func TestADroppedMeshOpensOnItsOwn(t *testing.T) {
	tab := newTab(nil)
	kind := fixtures.Must(tab.Handle("identify", []byte("{}"), oneTriangle())).(format.Recognized).Kind
	fixtures.Must(tab.Handle("openModel", []byte("{}"), oneTriangle()))
	summary := tab.finish()
	if facts, _ := tab.inspect(0, "The mesh"); kind != format.KindModel || !summary.Model || !strings.Contains(fmt.Sprint(facts), "[Shape 1 triangle") {
		t.Errorf("got %v, %v", kind, facts)
	}
}

func TestGameDataStoredWithoutAssetsAsksForTheDatabaseAgain(t *testing.T) {
	const stored = `{"name":"CDServer.sqlite","tables":{"version":2,"components":{"30001":[2,3,17,73]},"objectNames":{"30001":"Marlo"}}}`
	tab := newTab(memoryStore{"database": stored}).open(fixtures.Read("two-players.bundle"))
	asksAgain := func() bool { return strings.Contains(fmt.Sprint(tab.frame(16, 0).Notices), "To see meshes, drop") }
	if asksAgain() {
		t.Error("it asks although there is no client to take meshes from")
	}
	fixtures.Must(tab.Handle("useClient", []byte(`{"name":"Game","paths":["res/mesh/invented/obj_30001.nif"]}`), oneTriangle()))
	if !asksAgain() || label(tab.frame(16, 0), "Marlo") == nil {
		t.Errorf("got %+v", tab.frame(16, 0))
	}
	tab.useDatabase()
	tab.finish()
	if facts, _ := tab.inspect(16, "Guide Marlo"); asksAgain() || !strings.Contains(fmt.Sprint(facts), "[Shape mesh/invented/obj_30001.nif]") {
		t.Errorf("with the database again, the NPC has %v", facts)
	}
}
