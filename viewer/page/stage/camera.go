package stage

import (
	"github.com/go-gl/mathgl/mgl32"

	"brickshark/world3d"
	"brickshark/world3d/render"
)

// firstCamera shows a player at the same size in every game.
func (s *Stage) firstCamera() render.Camera {
	camera := render.NewCamera()
	camera.Distance *= s.scale
	if s.bodies != nil {
		camera.Pitch = 0.5 // over hills and trees
	}
	return camera
}

// aimAt puts the chest of whoever stands at a place in the middle of the picture.
func (s *Stage) aimAt(camera *render.Camera, foot mgl32.Vec3) {
	camera.Target, camera.Floor = foot, foot.Y()
	camera.Target[1] -= render.AimHeight * (1 - s.scale)
}

// steer applies a frame's gestures, and gives the view its camera.
func (s *Stage) steer(request FrameRequest, followed *world3d.Player, view *render.View) {
	if request.Reset {
		s.Camera, s.framed = s.firstCamera(), nil
	}
	s.Camera.SetMode(request.Camera)
	s.Camera.Orbit(request.Orbit[0], request.Orbit[1])
	s.Camera.Pan(request.Pan[0], request.Pan[1])
	if s.Camera.Mode == render.Flying {
		request.Zoom *= s.scale
	}
	s.Camera.Zoom(request.Zoom)
	switch world := view.World; {
	case world == nil:
	case request.Focus && view.Selected != nil:
		s.lookAt(view.Selected, view.Time)
	case s.framed != nil && *s.framed == world.ID && (!request.Tracking || followed == nil):
	case s.soloFloor != nil:
		s.lookAtSoloFloor()
		s.framed = &world.ID
	case s.solo != nil:
		s.lookAt(world.Actors[0], view.Time)
		s.framed = &world.ID
	default:
		s.aimInto(world, followed, view.Time)
	}
	view.Camera, view.Bodies = s.Camera, s.bodies
}

// aimInto aims at the followed player, or failing that at the first thing with a place.
func (s *Stage) aimInto(world *world3d.World, followed *world3d.Player, now int64) {
	candidates := world.Actors
	if figure := world.FigureOf(followed); figure != nil {
		candidates = []*world3d.Actor{figure}
	}
	for _, actor := range candidates {
		if target, found := footing(actor.Track, now); found {
			s.aimAt(&s.Camera, target)
			s.framed = &world.ID
			return
		}
	}
}

func (s *Stage) lookAt(actor *world3d.Actor, now int64) {
	pose, known := actor.Track.At(now)
	if !known {
		return
	}
	s.Camera.LookAt(pose.Position, 3)
	if s.bodies != nil {
		b := s.bodies.Of(actor, now)
		s.Camera.Target[1] += b.Height/2 - render.AimHeight
		s.Camera.Distance = max(5*b.Height, 8*b.Radius, 6)
	}
	frame := func(foot, size mgl32.Vec3) {
		s.Camera.LookAt(pose.Position.Add(pose.Rotation.Rotate(foot)), size.Len()*0.45)
		s.Camera.Target[1] += size[1]/2 - render.AimHeight
	}
	if box := s.shapeOf(actor).Bounds; box != nil {
		size := box.High.Sub(box.Low)
		frame(box.Low.Add(mgl32.Vec3{size[0] / 2, 0, size[2] / 2}), size)
	}
	if actor.Kind != world3d.KindModel || s.models == nil {
		return
	}
	if model := s.models.Of(actor); model != nil {
		frame(model.Bounds())
	}
}

// footing is the place on the ground under a track. It takes the lowest point nearby in time, so that the camera
// and the grid do not bob with every jump.
func footing(track world3d.Track, now int64) (mgl32.Vec3, bool) {
	if len(track) == 0 {
		return mgl32.Vec3{}, false
	}
	const window, step = 1_000_000, 125_000
	now = max(now, track[0].Time)
	pose, found := track.At(now)
	for time := now - window; time <= now+window; time += step {
		if near, known := track.At(time); known && near.Position.Sub(pose.Position).Len() < 40 {
			pose.Position[1] = min(pose.Position[1], near.Position[1])
		}
	}
	return pose.Position, found
}
