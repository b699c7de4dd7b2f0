package figures

import (
	"github.com/go-gl/mathgl/mgl32"

	"brickshark/world3d"
	"brickshark/world3d/body"
)

// NewKit gives the game's bodies. One unit is a block.
func NewKit() *body.Kit { return &body.Kit{PlayerHeight: 1.8, Build: build} }

const (
	woolBlock       = 35
	woolBits, shorn = 15, 16
	largestSlime    = 16
	youngSize       = 0.5
)

func kindOf(number int32) *kind {
	for i := range kinds {
		if kinds[i].number == number {
			return &kinds[i]
		}
	}
	return &unknown
}

func build(form world3d.Form) *body.Body {
	if item := form.Gear[world3d.InHand]; item.ID > 0 && (form.Body == itemBody || form.Body == fallingBody) {
		return loose(item, form.Body == fallingBody)
	}
	k, size := *kindOf(form.Body), float32(1)
	d := k.design
	parts := d.parts
	switch form.Body {
	case slimeBody, magmaBody:
		size = float32(min(max(form.Variant, 1), largestSlime))
	case sheepBody:
		k.coat = blockColor(world3d.Item{ID: woolBlock, Variant: form.Variant & woolBits})
		if form.Variant&shorn != 0 {
			parts = parts[:len(parts)-fleeceParts]
		}
	}
	if form.Young {
		size *= youngSize
	}
	b := builder{unit: size * float32(k.height) / float32(d.height) / 100, colors: [...]body.Color{k.coat, k.trim, k.accent}}
	b.Gait, b.StandIn = d.gait, k.number == 0
	b.Height, b.Radius = size*float32(k.height)/100, size*float32(k.width)/200
	b.Seat = b.Height
	if d.seat != 0 {
		b.Seat = b.unit * float32(d.seat)
	}
	b.Pivots[body.Trunk], b.Pivots[body.Head] = b.at(point{0, d.hip.y, d.hip.z}), b.at(d.neck)
	b.Pivots[body.LeftArm], b.Pivots[body.RightArm] = b.at(d.shoulder), mirrored(b.at(d.shoulder))
	b.Pivots[body.LeftLeg], b.Pivots[body.RightLeg] = b.at(d.hip), mirrored(b.at(d.hip))
	b.add(parts)
	if d.wearsGear {
		b.dress(form.Gear)
	}
	return &b.Body
}

// builder turns parts into a body's boxes.
type builder struct {
	body.Body
	unit   float32       // what a hundredth of the design comes to
	colors [3]body.Color // for coat, trim and accent
	origin point         // of the parts that are added
	gear   bool          // the parts that are added are held or worn
}

func (b *builder) at(p point) mgl32.Vec3 {
	return mgl32.Vec3{float32(p.x), float32(p.y), float32(p.z)}.Mul(b.unit)
}

func mirrored(v mgl32.Vec3) mgl32.Vec3 { return mgl32.Vec3{-v[0], v[1], v[2]} }

func (b *builder) add(parts []part) {
	for _, p := range parts {
		box := body.Box{
			Center: b.at(point{p.x, p.y, p.z}).Add(b.at(b.origin)), Size: b.at(point{p.width, p.height, p.depth}),
			Color: p.color, Joint: p.joint, Gear: b.gear,
		}
		box.Center[1] += box.Size[1] / 2
		if p.color >= coat {
			box.Color = b.colors[(p.color-coat)>>24]
		}
		b.Boxes = append(b.Boxes, box)
		if p.x > 0 {
			box.Center = mirrored(box.Center)
			if p.joint == arm || p.joint == leg {
				box.Joint++
			}
			b.Boxes = append(b.Boxes, box)
		}
	}
}
