package render

import (
	"brickshark/world3d"
	"brickshark/world3d/mesh"
)

// Level is what never changes in a zone. Its actors belong to no World, and have one sample.
type Level struct {
	Terrain         []mesh.Heightfield
	Paths           []Path
	Scenery, Spawns []*world3d.Actor
}

// ground is the Level that is on the GPU.
type ground struct {
	terrainProgram, pathProgram int
	level                       *Level
	terrain, paths              []int
	busySpawns                  map[int64]bool // scratch: the Spawner of each actor in the picture
}

func (g *ground) upload(gl GL, level *Level) {
	if level == g.level {
		return
	}
	release(gl, &g.terrain)
	release(gl, &g.paths)
	g.level = level
	if level == nil {
		return
	}
	if vertices, indices := mesh.Terrain(level.Terrain); len(indices) > 0 {
		g.terrain = append(g.terrain, gl.Mesh(vertices, indices, make([]float32, InstanceFloats)))
	}
	if legs := pathLegs(level.Paths); legs != nil {
		g.paths = append(g.paths, gl.Mesh(mesh.Tile(), nil, legs))
	}
}

// addScenery gives markers only to what is near the camera's target, since a zone has thousands of objects.
func (r *Renderer) addScenery(view *View, colors *theme) {
	if view.Level == nil {
		return
	}
	target, reach := &view.Camera.Target, 80+2*view.Camera.Distance
	addMarker := func(actor *world3d.Actor, look *look) {
		at := &actor.Track[0].Position
		if x, z := at[0]-target[0], at[2]-target[2]; x*x+z*z < reach*reach {
			if pose, known := actor.Track.At(view.Time); known {
				r.addActor(view, colors, actor, &pose, look)
			}
		}
	}
	if !view.Hidden.Scenery {
		for i, actor := range view.Level.Scenery {
			if !r.addLevelProp(view, colors, i) {
				addMarker(actor, &sceneryLook)
			}
		}
	}
	if !view.Hidden.Spawns {
		busy := r.busySpawns()
		for _, actor := range view.Level.Spawns {
			if !busy[actor.Spawner] || actor == view.Selected {
				addMarker(actor, &spawnLook)
			}
		}
	}
}

// busySpawns tells which spawn points have made something in the picture, through which their markers would stick.
func (r *Renderer) busySpawns() map[int64]bool {
	if r.ground.busySpawns == nil {
		r.ground.busySpawns = map[int64]bool{}
	}
	clear(r.ground.busySpawns)
	for i := range r.shown {
		if spawner := r.shown[i].Actor.Spawner; spawner != 0 {
			r.ground.busySpawns[spawner] = true
		}
	}
	return r.ground.busySpawns
}
