package lego

import (
	"fmt"
	"io"

	"brickshark/bundle/lego/demo"
	"brickshark/viewer/game/lego/navmeshes"
	"brickshark/viewer/index"
	"brickshark/viewer/page/stage"
	"brickshark/viewer/page/userdata"
	"brickshark/world3d/mesh"
)

var (
	_ userdata.GroundReader = Game{}
	_ stage.GroundUser      = Game{}
)

func (Game) GroundNoun() (one, many string) { return "navmesh", "navmeshes" }

func (Game) ReadFloor(file io.Reader) (*mesh.Floor, error) { return navmeshes.Floor(file) }

func (Game) ReadGrounds(name string, file *io.SectionReader) ([]userdata.Ground, []string, error) {
	return navmeshes.Read(name, file)
}

func (Game) GroundAdvice(x *index.Index, zone uint16, hasClient bool) string {
	if x.Metadata()["origin"] == demo.Origin {
		return ""
	}
	if hasClient {
		return fmt.Sprintf("No ground. Drop the server's navmeshes/%d.bin.", zone)
	}
	return fmt.Sprintf("No ground. Drop the server's navmeshes/%d.bin, or your game client's folder.", zone)
}
