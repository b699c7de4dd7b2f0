package index

import (
	"errors"
	"maps"

	"brickshark/decode/names"
	"brickshark/viewer/sceneclip"
)

var errClipWithRecords = errors.New("the bundle holds both a scene clip and records, which no bundle of Brickshark does")

// SceneClip is what a bundle holds in place of records, or nil. The scene, the names and the times are then the clip's. The
// reading has seen nothing, and knows only the user's game data.
func (x *Index) SceneClip() *sceneclip.Opened { return x.clip }

// ClipTerrain is what a clip of packets holds in place of their blocks, or nil. The worlds get it once all records are read.
func (x *Index) ClipTerrain() *sceneclip.Terrain { return x.terrain }

func overlay(under, over names.Names) names.Names {
	both := names.Names{Templates: map[int32]string{}, Worlds: map[int32]string{}}
	for _, layer := range []names.Names{under, over} {
		maps.Copy(both.Templates, layer.Templates)
		maps.Copy(both.Worlds, layer.Worlds)
	}
	return both
}
