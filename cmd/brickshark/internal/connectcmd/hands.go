package connectcmd

import (
	"errors"
	"sync/atomic"

	"github.com/go-gl/mathgl/mgl64"

	"brickshark/cmd/brickshark/internal/asheron/client"
	"brickshark/viewer/watch"
)

// hands carries out the plugins' actions. Plugins start before the login, so that a wrong command costs none.
type hands struct{ session atomic.Pointer[client.Client] }

func (h *hands) do(action func(*client.Client) error) error {
	session := h.session.Load()
	if session == nil {
		return errors.New("the character is not in the world")
	}
	return action(session)
}

// Move turns the events' axes, where y is up and north is -z, into the game's.
func (h *hands) Move(from, to watch.Place) error {
	way := mgl64.Vec3{float64(to[0] - from[0]), float64(from[2] - to[2]), float64(to[1] - from[1])}
	return h.do(func(session *client.Client) error { return session.WalkBy(way) })
}

func (h *hands) Say(text string) error {
	return h.do(func(session *client.Client) error { return session.Say(text) })
}

func (h *hands) Tell(name, text string) error {
	return h.do(func(session *client.Client) error { return session.Tell(name, text) })
}
