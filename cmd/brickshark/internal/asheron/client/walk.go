package client

import (
	"errors"
	"math"
	"time"

	"github.com/go-gl/mathgl/mgl64"

	"brickshark/decode/asheron/message"
)

const (
	speed    = 4 // metres a second: a run without any skill
	stepTime = 250 * time.Millisecond
)

type walk struct{ goal mgl64.Vec3 }

// WalkBy sets off in a straight line, by metres east, north and up, in place of any earlier walk. It ends at its goal, or
// when the server puts the character elsewhere.
func (c *Client) WalkBy(way mgl64.Vec3) error {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if err := c.canAct(); err != nil {
		return err
	}
	own := c.figure
	goal := mgl64.Vec3(own.position.OnMap()).Add(way)
	switch {
	case own.position.IsIndoors():
		return errors.New("the character is indoors, where walking needs the game's data files")
	case !(goal[0] >= 0 && goal[0] < message.MapSide && goal[1] >= 0 && goal[1] < message.MapSide && math.Abs(goal[2]) < message.MapSide):
		return errors.New("the place is beyond the map")
	case own.walk != nil:
		own.walk.goal = goal
		return nil
	}
	own.walk = &walk{goal}
	own.position.Face(way[0], way[1])
	go c.takeSteps(own, own.walk)
	return c.sendPosition(message.IDMoveToState)
}

func (c *Client) takeSteps(own *figure, w *walk) {
	ticker := time.NewTicker(stepTime)
	defer ticker.Stop()
	for walking := true; walking; {
		<-ticker.C
		c.mutex.Lock()
		walking = c.figure == own && own.walk == w && c.step() == nil
		c.mutex.Unlock()
	}
}

func (c *Client) step() error {
	own := c.figure
	from := mgl64.Vec3(own.position.OnMap())
	way := own.walk.goal.Sub(from)
	stride := speed * stepTime.Seconds()
	own.position.Face(way[0], way[1])
	if way.Len() > stride {
		own.position.MoveTo(from.Add(way.Normalize().Mul(stride)))
		return c.sendPosition(message.IDAutonomousPosition)
	}
	own.position.MoveTo(own.walk.goal)
	// ACE may keep a MOVE_TO_STATE's position from the others, but never this one.
	if err := c.sendPosition(message.IDAutonomousPosition); err != nil {
		return err
	}
	return c.stop()
}

func (c *Client) stop() error {
	if c.figure.walk == nil {
		return nil
	}
	c.figure.walk = nil
	return c.sendPosition(message.IDMoveToState)
}

func (c *Client) sendPosition(id message.ID) error {
	const onTheGround = 1
	own := c.figure
	return c.send(request(id, func(body *message.Move) {
		body.Position, body.ClientSequences, body.Contact = own.position, own.sequences, onTheGround
		body.SetRunning(own.walk != nil)
	}))
}
