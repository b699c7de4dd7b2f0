package demo

import (
	"fmt"
	"slices"
	"sync"

	"brickshark/decode/lego/gamedata/sd0"
	"brickshark/decode/wire"
)

const (
	studPitch     = 0.8
	plateHeight   = 0.32
	bricksPerSave = 9
)

// brick is a part on a grid of studs and plates. Its cell is that of its first stud.
type brick struct {
	design, material int
	x, y, z          int
	turn             turn
}

// turn says where a part's length points. A slope that is turned east falls towards the south, which is +z.
type turn int

const (
	east turn = iota
	north
	west
	south
)

var turnAxes = [...]string{"1,0,0,0,1,0,0,0,1", "0,0,-1,0,1,0,1,0,0", "-1,0,0,0,1,0,0,0,-1", "0,0,1,0,1,0,-1,0,0"}

// blueprint is one saved model. The client sends it in world coordinates, and the server returns it in local ones.
type blueprint struct {
	position     wire.Vec3
	world, local []byte
}

// blueprints are in the order of building: the house a few bricks at a time, then the tree and the balloon.
var blueprints = sync.OnceValue(func() (all []blueprint) {
	add := func(bricks []brick, place wire.Vec3) {
		var middle wire.Vec3
		for _, b := range bricks {
			middle[0], middle[2] = middle[0]+float32(b.x), middle[2]+float32(b.z)
		}
		count := float32(len(bricks))
		middle = wire.Vec3{(middle[0]/count + 0.5) * studPitch, float32(bricks[0].y) * plateHeight, (middle[2]/count + 0.5) * studPitch}
		all = append(all, blueprint{
			position: wire.Vec3{place[0] + middle[0], place[1] + middle[1], place[2] + middle[2]},
			world:    sd0.Deflate(modelText(bricks, place)),
			local:    sd0.Deflate(modelText(bricks, wire.Vec3{-middle[0], -middle[1], -middle[2]})),
		})
	}
	for bricks := range slices.Chunk(house(), bricksPerSave) {
		add(bricks, wire.Vec3{0, floor, 0})
	}
	add(tree(), treeFirstPlace)
	add(balloon(), balloonPlace)
	return all
})

func modelText(bricks []brick, offset wire.Vec3) []byte {
	text := []byte(`<?xml version="1.0" encoding="UTF-8" standalone="no" ?>
<LXFML versionMajor="5" versionMinor="0">
<Meta><Application name="Brickshark demo" versionMajor="0" versionMinor="0"/></Meta>
<Bricks>
`)
	for i, b := range bricks {
		text = fmt.Appendf(text, `<Brick refID="%[1]d" designID="%[2]d"><Part refID="%[1]d" designID="%[2]d" materials="%[3]d">`+
			`<Bone refID="%[1]d" transformation="%[4]s,%.3[5]f,%.3[6]f,%.3[7]f"/></Part></Brick>`+"\n",
			i, b.design, b.material, turnAxes[b.turn],
			offset[0]+(float32(b.x)+0.5)*studPitch, offset[1]+float32(b.y)*plateHeight, offset[2]+(float32(b.z)+0.5)*studPitch)
	}
	return append(text, "</Bricks>\n</LXFML>\n"...)
}
