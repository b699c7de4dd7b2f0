package figures_test

import (
	"encoding/json"
	"fmt"
	"math"
	"os"
	"testing"

	"brickshark/decode/fixtures"
	"brickshark/decode/minecraft/prismarine"
	"brickshark/world3d"
	"brickshark/world3d/body"
	"brickshark/world3d/minecraft/figures"
)

func build(form world3d.Form) *body.Body { return figures.NewKit().Build(form) }

func top(b *body.Body) (height float32) {
	for _, box := range b.Boxes {
		height = max(height, box.Center[1]+box.Size[1]/2)
	}
	return height
}

func TestEveryMobHasABodyOfItsOwnAtTheSizeThatMinecraftDataGives(t *testing.T) {
	var entities []struct {
		ID            uint8
		Name, Type    string
		Width, Height float32
	}
	file := fixtures.Must(os.ReadFile(prismarine.Path(t, "minecraft-data/minecraft-data/data/pc/1.8/entities.json")))
	fixtures.Must(0, json.Unmarshal(file, &entities))
	looks := map[string]string{}
	for _, entity := range entities {
		if entity.Type != "mob" || entity.Height == 0 {
			continue
		}
		b := build(world3d.Form{Body: figures.Mob(entity.ID)})
		if b.StandIn || math.Abs(float64(b.Height-entity.Height)) > 0.01 || math.Abs(float64(2*b.Radius-entity.Width)) > 0.01 {
			t.Errorf("%s is %v by %v, want %v by %v", entity.Name, 2*b.Radius, b.Height, entity.Width, entity.Height)
		}
		if share := top(b) / b.Height; share < 0.8 || share > 1.15 {
			t.Errorf("%s's boxes reach %v of its height", entity.Name, share)
		}
		look := fmt.Sprint(b.Boxes)
		if twin, taken := looks[look]; taken {
			t.Errorf("%s looks like %s", entity.Name, twin)
		}
		looks[look] = entity.Name
	}
	if len(looks) != 32 {
		t.Errorf("%d mobs, want 32", len(looks))
	}
}

func TestVariants(t *testing.T) {
	sheep, slime := figures.Mob(91), figures.Mob(55)
	white, red, shorn := build(world3d.Form{Body: sheep}), build(world3d.Form{Body: sheep, Variant: 14}), build(world3d.Form{Body: sheep, Variant: 16})
	if fleece := red.Boxes[len(red.Boxes)-1].Color; fleece>>16 < 2*(fleece>>8&0xFF) || len(shorn.Boxes) >= len(white.Boxes) {
		t.Errorf("red wool is %06x; %d boxes are left of %d after shearing", fleece, len(shorn.Boxes), len(white.Boxes))
	}
	if lamb := build(world3d.Form{Body: sheep, Young: true}); top(lamb) != top(white)/2 {
		t.Errorf("a lamb is %v high", top(lamb))
	}
	if big := build(world3d.Form{Body: slime, Variant: 4}); math.Abs(float64(top(big))-2.04) > 0.01 {
		t.Errorf("a big slime is %v high", top(big))
	}
}

func TestAnyNumbersGiveABody(t *testing.T) {
	for number := int32(-1); number < 800; number++ {
		for _, id := range []int32{0, -1, 1, 255, 298, 317, 318, 2256, math.MaxInt32, math.MinInt32} {
			item := world3d.Item{ID: id, Variant: id}
			b := build(world3d.Form{Body: number, Variant: id, Gear: [...]world3d.Item{item, item, item, item, item}})
			if len(b.Boxes) == 0 || !(b.Height > 0 && b.Height < 15) {
				t.Fatalf("body %d with item %d has %d boxes, and is %v high", number, id, len(b.Boxes), b.Height)
			}
		}
	}
	if !build(world3d.Form{}).StandIn || !build(world3d.Form{Body: figures.Object(2)}).StandIn {
		t.Error("something unknown is not marked as a stand-in")
	}
}
