// Package effects finds the casts and hits in a stretch of time. It is not public API and may change.
package effects

import (
	"brickshark/viewer/index"
	"brickshark/world3d"
)

// Between is all of a world's effects from one time up to but not including another. The caller must not change them.
func Between(_ *index.Index, world *world3d.World, from, to int64) world3d.Effects {
	return world.Effects.Between(from, to)
}
