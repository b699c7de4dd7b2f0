package clip

import (
	"errors"
	"slices"

	"brickshark/bundle"
	"brickshark/viewer/export/excerpt"
	"brickshark/viewer/sceneclip"
	"brickshark/world3d"
)

// radii are the sizes of terrain that a clip may have, in blocks.
var radii = []int{6, 8, 12, 16, 20, 24, 28, 32, 40, 48, sceneclip.MaxRadius}

// modestRadius is what a clip of packets has. A scene clip that has no room for it gives up precision and things first.
const modestRadius = 24

// withTerrain gives a source the widest terrain that fits beside all that stands on it. If that is not even a modest one,
// the terrain gets half of the room.
func (f *fitter) withTerrain(source sceneclip.Source, mason Mason) sceneclip.Source {
	landscape, sources := source.Landscape(mason.IsOpaque), map[int]sceneclip.Source{}
	within := func(i int) sceneclip.Source {
		if _, isCut := sources[i]; !isCut {
			near := source
			if terrain, err := landscape.Cut(radii[i]); terrain != nil && err == nil {
				near.Terrain, near.Reach = terrain, radii[i]
			}
			sources[i] = near
		}
		return sources[i]
	}
	widest := most(0, len(radii), func(i int) bool {
		survey, err := sceneclip.Look(within(i))
		return err == nil && survey.Terrain != nil && f.fits(survey, len(survey.Things), sceneclip.Precisions[0])
	})
	if radii[widest] < modestRadius {
		widest = most(widest, slices.Index(radii, modestRadius)+1, func(i int) bool {
			terrain := within(i).Terrain
			return f.err == nil && terrain != nil && sealedLength(len(terrain.Packed)) <= f.room/2
		})
	}
	if _, err := sceneclip.Look(within(widest)); errors.Is(err, sceneclip.ErrNothingSeen) {
		source.Terrain = within(widest).Terrain // a free camera over empty land
		return source
	}
	return within(widest)
}

// terrainAround packs the blocks around the players who have records in a clip of packets, or gives nil.
func terrainAround(selection *excerpt.Selection, records []bundle.Record, mason Mason) ([]byte, error) {
	const mostGlances, shortestGlance = 3000, 200_000
	// Half a millisecond later, so that a change comes at the time to which its packet's is rounded.
	landscape := sceneclip.Landscape{From: records[0].Time + 500, To: selection.End, Step: 1, IsOpaque: mason.IsOpaque}
	var players []*world3d.Player
	for i := range records {
		if player := selection.Index.PlayerOf(int(records[i].Seq)); player != nil && !slices.Contains(players, player) {
			players = append(players, player)
		}
	}
	glance := max((selection.End-selection.Start)/mostGlances, shortestGlance)
	for _, player := range players {
		for time := selection.Start; time <= selection.End; time += glance {
			world, at := (&Shot{Followed: player}).focus(time)
			landscape.Spots = append(landscape.Spots, sceneclip.Spot{World: world, At: at})
		}
	}
	for radius := modestRadius; radius >= radii[0]; radius /= 2 {
		switch terrain, err := landscape.Cut(radius); {
		case errors.Is(err, sceneclip.ErrTooLarge):
		case err != nil || terrain == nil:
			return nil, err
		default:
			return terrain.Packed, nil
		}
	}
	return nil, ErrTooLarge
}
