package page

import (
	"io"
	"math"
	"time"

	"brickshark/bundle"
	"brickshark/bundle/lego/demo"
	"brickshark/viewer/index"
	"brickshark/world3d"
	"brickshark/world3d/render"
)

// capture is an open capture and the part of the view that is too large or too busy to send back and forth.
type capture struct {
	*index.Index
	file        *io.SectionReader
	openedSize  int64       // the file is longer once it has grown
	fingerprint string      // as it was opened
	linkName    string      // what links call it
	clip        string      // the payload, if it came in a link
	anchors     map[any]int // the record by which links name a player or an actor
	job         *job
	jobs        int // started so far
	library     *library
	workshop    workshop
	level       *level // of the zone on screen
	levels      levelNumbers
	solo        *world3d.World // a dropped model, in place of a capture's worlds
	filter      filtering
	features    map[any]feature
	camera      render.Camera
	framed      *world3d.WorldID // the world that the camera was last aimed in
}

type feature struct{ edition, state any }

// stateOf is what a feature keeps for a capture. It starts over from zero when the index does.
func stateOf[State any](c *capture) *State {
	key := (*State)(nil)
	if c.features == nil {
		c.features = map[any]feature{}
	}
	if c.features[key].edition != c.Edition() {
		c.features[key] = feature{c.Edition(), new(State)}
	}
	return c.features[key].state.(*State)
}

// sliceTime is how long work goes on before other requests get their turn. Tests shorten it.
var sliceTime = 25 * time.Millisecond

// The page paints after each slice of indexing, which at sliceTime costs about as much as the indexing.
const indexSliceTime = 80 * time.Millisecond

// Summary is what is known of a capture so far.
type Summary struct {
	Done          bool     `json:"done"`
	Progress      float64  `json:"progress"`
	Records       int      `json:"records"`
	Duration      float64  `json:"duration"`
	StartMs       float64  `json:"startMs"` // Unix
	Model         bool     `json:"model"`   // a dropped model, not a capture
	Demo          bool     `json:"demo"`
	Clip          bool     `json:"clip"` // it came in a link
	InventedTimes bool     `json:"inventedTimes"`
	LacksDatabase bool     `json:"lacksDatabase"`
	Template      string   `json:"template"` // what the game calls an object's class
	Notices       []string `json:"notices"`
	Lead          int      `json:"lead"`        // the player to follow at first, or -1
	LeadAppears   float64  `json:"leadAppears"` // when there is first something to see
	LostPackets   uint64   `json:"lostPackets"`
	Fingerprint   string   `json:"fingerprint"`
}

// work indexes for one slice. The page asks again until the answer is done, and cancels by not asking.
func (c *capture) work() (Summary, error) {
	slice := indexSliceTime
	if c.Len() == 0 {
		slice = sliceTime // the first rows are waited for
	}
	for start := time.Now(); !c.Done() && time.Since(start) < slice; {
		if err := c.Step(); err != nil {
			return Summary{}, err
		}
	}
	return c.summary(), nil
}

func (c *capture) summary() Summary {
	s := Summary{
		Done: c.Done(), Progress: c.Progress(), Records: c.Len(), Duration: c.Seconds(c.End()),
		StartMs: float64(c.Start()) / 1000, Demo: c.Metadata()["origin"] == demo.Origin,
		InventedTimes: c.Metadata()["origin"] == bundle.OriginLive, Template: c.Game().Terms().Template,
		LacksDatabase: c.LacksDatabase(),
		Notices:       c.Notices(), Lead: -1, Model: c.solo != nil, Clip: c.clip != "", Fingerprint: c.fingerprint,
	}
	for _, gap := range c.Gaps() {
		s.LostPackets += uint64(gap.Lost)
	}
	if lead := c.lead(); lead != nil {
		s.Lead, s.LeadAppears = lead.Number, c.Seconds(lead.Stays[0].Time)
		if figure := figureOf(lead, lead.Stays[0].World); figure != nil {
			s.LeadAppears = c.Seconds(figure.Track[0].Time)
		}
	}
	return s
}

// lead is the first captured player to enter a world, or failing that the first bystander.
func (c *capture) lead() (lead *world3d.Player) {
	for _, player := range c.Scene().Players {
		if len(player.Stays) > 0 && (lead == nil || player.Captured && !lead.Captured) {
			lead = player
		}
	}
	return lead
}

// figureOf is a player's actor in a world, if it has a place there at any time.
func figureOf(player *world3d.Player, world *world3d.World) *world3d.Actor {
	for _, actor := range world.Actors {
		if actor.Player == player && len(actor.Track) > 0 {
			return actor
		}
	}
	return nil
}

// time turns the page's seconds into the capture's clock.
func (c *capture) time(seconds float64) int64 {
	return c.Start() + int64(math.Round(max(-1, min(seconds, c.Seconds(c.End())+1))*1e6))
}

func (c *capture) player(number int) *world3d.Player { return element(c.Scene().Players, number) }

func (c *capture) actor(number int) *world3d.Actor {
	switch {
	case c.solo != nil:
		return element(c.solo.Actors, number)
	case number >= firstLevelActor && c.level != nil:
		return element(c.level.actors, number-c.level.first)
	}
	return element(c.Scene().Actors, number)
}

func element[T any](list []*T, i int) *T {
	if i < 0 || i >= len(list) {
		return nil
	}
	return list[i]
}
