package page

import (
	"io"
	"slices"
	"time"

	"brickshark/viewer/export/clip"
	"brickshark/viewer/game"
	"brickshark/viewer/index"
	"brickshark/viewer/page/stage"
	"brickshark/viewer/page/userdata"
	"brickshark/viewer/progress"
	"brickshark/world3d"
)

// capture is an open capture and the part of the view that is too large or too busy to send back and forth.
type capture struct {
	*index.Index
	*stage.Stage
	file        *io.SectionReader
	openedSize  int64       // the file is longer once it has grown
	fingerprint string      // as it was opened
	linkName    string      // what links call it
	clip        string      // the payload, if it came in a link
	anchors     map[any]int // the record by which links name a player or an actor
	job         *job
	jobs        int // started so far
	filter      filtering
	features    map[any]feature // by the type of their state
}

// sliceTime is how long work goes on before other requests get their turn. Tests shorten it.
var sliceTime = 25 * time.Millisecond

// The page paints after each slice of indexing, which at sliceTime costs about as much as the indexing.
var indexSliceTime = 80 * time.Millisecond

// headStart is how many records the game reads before the rest are listed, so that there is something to see meanwhile.
var headStart = 16_000

// Summary is what is known of a capture so far.
type Summary struct {
	Done          bool     `json:"done"`
	Progress      float64  `json:"progress"`
	Listed        bool     `json:"listed"`     // to the end, so that Records and Duration are final
	UnreadFrom    *float64 `json:"unreadFrom"` // from this time on, records are only listed so far
	Records       int      `json:"records"`
	Duration      float64  `json:"duration"`
	StartMs       float64  `json:"startMs"` // Unix
	Model         bool     `json:"model"`   // a dropped model, not a capture
	Demo          bool     `json:"demo"`
	Clip          bool     `json:"clip"`       // it came in a link
	SceneClip     string   `json:"sceneClip"`  // what a scene clip is, for the panes that it leaves empty; otherwise ""
	HasPackets    bool     `json:"hasPackets"` // recorded ones, which can be passed on
	InventedTimes bool     `json:"inventedTimes"`
	Estimated     bool     `json:"estimatedTimes"` // the invented times are worked out from the packets
	LacksDatabase bool     `json:"lacksDatabase"`
	UsesFiles     bool     `json:"usesFiles"` // the game has any use for the user's game files
	HasBooks      bool     `json:"hasBooks"`  // it follows what players own
	Template      string   `json:"template"`  // what the game calls an object's class
	Notices       []string `json:"notices"`
	Lead          int      `json:"lead"`        // the player to follow at first, or -1
	LeadAppears   float64  `json:"leadAppears"` // when there is first something to see
	LostPackets   uint64   `json:"lostPackets"`
	Tick          float64  `json:"tick"` // the length of the game's tick, or 0 if it has no fixed one
	Fingerprint   string   `json:"fingerprint"`
}

// work indexes for one slice: it lists the whole file, and then has the game read it.
// The page asks again until the answer is done, and cancels by not asking.
func (c *capture) work() (Summary, error) {
	slice := indexSliceTime
	if c.Len() == 0 {
		slice = sliceTime // the first rows are waited for
	}
	for start := time.Now(); !c.Done() && time.Since(start) < slice; {
		step := c.Step
		if c.Len() >= headStart && !c.AllListed() {
			step = c.List
		}
		if err := step(); err != nil {
			return Summary{}, err
		}
	}
	return c.summary(), nil
}

func (c *capture) summary() Summary {
	s := Summary{
		Done: c.Done(), Progress: c.Progress(), Listed: c.AllListed(), Records: c.Listed(), Duration: c.Seconds(c.End()),
		StartMs:       float64(c.Start()) / 1000,
		InventedTimes: c.HasInventedTimes(), Estimated: c.HasEstimatedTimes(), Template: c.Game().Terms().Template,
		LacksDatabase: c.LacksDatabase(),
		Notices:       c.Notices(), Lead: -1, Model: c.ShowsModel(), Clip: c.clip != "", Fingerprint: c.fingerprint,
	}
	if unread, found := c.UnreadFrom(); found {
		s.UnreadFrom = new(c.Seconds(unread))
	}
	_, s.UsesFiles = c.Game().(userdata.ClientOpener)
	_, s.HasBooks = c.Game().(progress.Bookkeeper)
	s.HasPackets = clip.HasPackets(c.Index)
	if scene := c.SceneClip(); scene != nil {
		s.SceneClip = scene.About()
		s.Notices = slices.DeleteFunc(s.Notices, func(notice string) bool { return notice == s.SceneClip })
	}
	if demonstrator, is := c.Game().(game.Demonstrator); is {
		s.Demo = demonstrator.IsDemo(c.Metadata())
	}
	if ticker, is := c.Game().(game.Ticker); is {
		s.Tick = ticker.TickLength().Seconds()
	}
	for _, gap := range c.Gaps() {
		s.LostPackets += uint64(gap.Lost)
	}
	if lead := c.lead(); lead != nil {
		s.Lead, s.LeadAppears = lead.Number, c.Seconds(lead.Stays[0].Time)
		if figure := lead.Stays[0].World.FigureOf(lead); figure != nil {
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
