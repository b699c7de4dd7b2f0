package registry_test

import (
	"encoding/json"
	"os"
	"testing"

	"brickshark/decode/fixtures"
	"brickshark/decode/minecraft/prismarine"
	"brickshark/decode/minecraft/registry"
)

func TestTheNamesAreThoseOfMinecraftData(t *testing.T) {
	type entry struct {
		ID, Metadata      int
		DisplayName, Type string
		Variations        []entry
	}
	each := func(file string, name func(entry) string) {
		var entries []entry
		text := fixtures.Must(os.ReadFile(prismarine.Path(t, "minecraft-data/minecraft-data/data/pc/1.8/"+file+".json")))
		if err := json.Unmarshal(text, &entries); err != nil || len(entries) == 0 {
			t.Fatal(file, err)
		}
		for _, e := range entries {
			if got := name(e); got != e.DisplayName {
				t.Errorf("%s: %d is %q, want %q", file, e.ID, got, e.DisplayName)
			}
		}
	}
	each("blocks", func(e entry) string { return registry.Item(e.ID, -1) })
	each("effects", func(e entry) string { return registry.Effect(e.ID) })
	each("enchantments", func(e entry) string { return registry.Enchantment(e.ID) })
	each("entities", func(e entry) string {
		if e.Type == "mob" {
			return registry.Mob(e.ID)
		}
		return registry.Object(e.ID)
	})
	each("items", func(e entry) string {
		const firstItem, spawnEgg = 256, 383
		for _, v := range e.Variations {
			if got := registry.Item(e.ID, v.Metadata); got != v.DisplayName && e.ID != spawnEgg {
				t.Errorf("item %d:%d is %q, want %q", e.ID, v.Metadata, got, v.DisplayName)
			}
		}
		if e.ID < firstItem {
			return e.DisplayName // it has its block's name
		}
		return registry.Item(e.ID, -1)
	})
}

func TestHowABlockLiesAndHowWornAToolIsAreNoVariants(t *testing.T) {
	for _, c := range [][2]string{
		{registry.Block(17, 9), "Spruce Wood"}, {registry.Block(44, 9), "Sandstone Slab"}, {registry.Block(53, 2), "Oak Wood Stairs"},
		{registry.Block(276, 0), ""}, {registry.Item(383, 50), "Creeper Spawn Egg"},
		{registry.Templates()[registry.ItemTemplate(276, 900)], "Diamond Sword"}, {registry.Templates()[registry.ItemTemplate(35, 14)], "Red Wool"},
		{registry.Templates()[registry.MobTemplate(50)], "Creeper"}, {registry.Templates()[registry.ObjectTemplate(50)], "Primed TNT"},
	} {
		if c[0] != c[1] {
			t.Errorf("got %q, want %q", c[0], c[1])
		}
	}
	if family, number, variant := registry.Split(registry.ItemTemplate(351, 15)); family != registry.Items || number != 351 || variant != 15 {
		t.Errorf("bone meal splits into %v, %d, %d", family, number, variant)
	}
}
