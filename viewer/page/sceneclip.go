package page

import (
	"cmp"
	"math"

	"brickshark/viewer/export/clip"
	"brickshark/viewer/export/excerpt"
	"brickshark/viewer/viewlink"
	"brickshark/world3d/render"
)

// shotOf looks where the recipient's camera will; see linkInto.
func (c *capture) shotOf(choice excerpt.Choice, request clipRequest) clip.Shot {
	view := request.View
	shot := clip.Shot{
		From: choice.From, To: choice.To, Followed: cmp.Or(c.Scene().Player(view.Follow), c.lead()),
		Target: c.Camera.Target, Distance: c.Camera.Distance, Clothes: c.Clothes(), IsInvisible: c.IsInvisible,
	}
	isTracking := view.Tracking
	if !c.isAimedAtClip(choice.From, request.To-request.From, view) {
		isTracking = view.Camera != render.Flying
	}
	if !isTracking || shot.Followed == nil {
		shot.World, _ = c.WorldOnScreen(shot.Followed, choice.From)
	}
	if request.Room > 0 {
		shot.Room = max(request.Room-c.longestView(view, shot.World != nil), 1)
	}
	return shot
}

// longestView is the most that a scene clip's fragment has beside its payload.
func (c *capture) longestView(view View, isFree bool) int {
	link := viewlink.Empty()
	link.Clip, link.Bystander, link.Free, link.Camera = "-", 999, isFree, rounded(c.Camera)
	link.Camera.SetMode(view.Camera)
	layers := c.linkOf(View{Record: -1, Actor: -1, Follow: -1, Hidden: view.Hidden, Shown: view.Shown})
	link.Hidden, link.Shown, link.Cut = layers.Hidden, layers.Shown, view.Cut
	return len(link.String()) - len(link.Clip)
}

// rounded takes fewer digits, and shows the same.
func rounded(camera render.Camera) render.Camera {
	for _, value := range []*float32{&camera.Yaw, &camera.Pitch, &camera.Distance, &camera.Floor, &camera.Target[0], &camera.Target[1], &camera.Target[2]} {
		*value = float32(math.Round(float64(*value)*100) / 100)
	}
	return camera
}
