package client

import (
	"errors"
	"math"
	"time"

	"github.com/go-gl/mathgl/mgl64"

	"brickshark/decode/asheron/message"
	"brickshark/decode/wire"
)

const (
	speed    = 4 // metres a second: a run without any skill
	stepTime = 250 * time.Millisecond

	landblockSide, cellSide = 192, 24 // metres
	mapSide                 = 255 * landblockSide
	firstIndoors            = 0x100 // of a landblock's cells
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
	goal := onMap(own.position).Add(way)
	switch {
	case own.position.Cell&0xFFFF >= firstIndoors:
		return errors.New("the character is indoors, where walking needs the game's data files")
	case !(goal[0] >= 0 && goal[0] < mapSide && goal[1] >= 0 && goal[1] < mapSide && math.Abs(goal[2]) < mapSide):
		return errors.New("the place is beyond the map")
	case own.walk != nil:
		own.walk.goal = goal
		return nil
	}
	own.walk = &walk{goal}
	own.face(way)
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
	from := onMap(own.position)
	way := own.walk.goal.Sub(from)
	stride := speed * stepTime.Seconds()
	own.face(way)
	if way.Len() > stride {
		own.moveTo(from.Add(way.Normalize().Mul(stride)))
		return c.sendPosition(message.IDAutonomousPosition)
	}
	own.moveTo(own.walk.goal)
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

// onMap is metres east, north and up from the map's corner.
func onMap(p message.Position) mgl64.Vec3 {
	return mgl64.Vec3{
		float64(p.Cell>>24)*landblockSide + float64(p.Origin[0]),
		float64(p.Cell>>16&0xFF)*landblockSide + float64(p.Origin[1]),
		float64(p.Origin[2]),
	}
}

func (f *figure) moveTo(place mgl64.Vec3) {
	const cellsPerSide = landblockSide / cellSide
	east, north := uint32(place[0]/landblockSide), uint32(place[1]/landblockSide)
	x, y := math.Mod(place[0], landblockSide), math.Mod(place[1], landblockSide)
	f.position.Cell = east<<24 | north<<16 | (uint32(x/cellSide)*cellsPerSide + uint32(y/cellSide) + 1)
	f.position.Origin = wire.Vec3{float32(x), float32(y), float32(place[2])}
}

// face turns about z. With no rotation a figure faces north.
func (f *figure) face(way mgl64.Vec3) {
	if way[0] != 0 || way[1] != 0 {
		sin, cos := math.Sincos(math.Atan2(-way[0], way[1]) / 2)
		f.position.Rotation = wire.Quat{0, 0, float32(sin), float32(cos)}
	}
}
