package world3d

import (
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
)

func TestEffectsBetweenIncludesOnlyItsStart(t *testing.T) {
	all := Effects{{Time: 1}, {Time: 2}, {Time: 2}, {Time: 3}}
	if got := all.Between(2, 3); !slices.Equal(got, all[1:3]) {
		t.Errorf("got %v", got)
	}
}

func TestDeathsAreWhereTheActorWas(t *testing.T) {
	walker := &Actor{Track: Track{{Time: 0}, {Time: 1_000_000, Position: mgl32.Vec3{10, 0, 0}}}}
	placeless := &Actor{}
	walker.Do(Deed{Time: 500_000, Kind: Died, Other: placeless})
	walker.Do(Deed{Time: 900_000, Kind: Revived})
	placeless.Do(Deed{Time: 500_000, Kind: Died})
	world := World{Actors: []*Actor{walker, placeless}}
	if got := world.Deaths(); !slices.Equal(got, []Death{{500_000, walker, placeless, mgl32.Vec3{5, 0, 0}}}) {
		t.Errorf("got %v", got)
	}
}
