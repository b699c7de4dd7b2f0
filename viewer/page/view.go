package page

import (
	"fmt"
	"slices"

	"brickshark/viewer/filter"
	"brickshark/viewer/page/stage"
	"brickshark/viewer/viewlink"
	"brickshark/world3d"
	"brickshark/world3d/render"
)

// View is what a link restores, in the page's terms.
type View struct {
	Time     float64           `json:"time"`
	Record   int               `json:"record"`
	Marked   []int             `json:"marked"` // all selected records, if there are several
	Actor    int               `json:"actor"`
	Follow   int               `json:"follow"`
	Tracking bool              `json:"tracking"`
	Camera   render.Mode       `json:"camera"`
	Hidden   map[string]bool   `json:"hidden"`
	Shown    stage.ExtraLayers `json:"shown"`
	Cut      render.Cut        `json:"cut"`
	Filter   string            `json:"filter"`
}

// ViewLink is the fragment for a view.
type ViewLink struct {
	Fragment  string   `json:"fragment"` // without a filter that could be private
	Whole     string   `json:"whole"`
	Omissions []string `json:"omissions"` // what not even the whole one has room for
}

func (c *capture) viewLink(view View) (ViewLink, error) {
	link, omissions := c.linkOf(view), []string{}
	if text := c.filterForLink(view.Filter); len(text) <= viewlink.MaxFilter {
		link.Filter = text
	} else {
		omissions = append(omissions, "without the filter, which is too long")
	}
	if len(link.Records) > viewlink.MaxRecords {
		omissions = append(omissions, fmt.Sprintf("with only %d of the selected packets", viewlink.MaxRecords))
	}
	whole := link.String()
	var names []string
	for _, player := range c.Scene().Players {
		names = append(names, player.Name)
	}
	isPlain := func(words string) bool { return viewlink.IsPlainFilter(words, names, c.Games()) }
	if parsed, err := filter.Parse(link.Filter, c.Games()); err != nil || !parsed.IsImpersonal(isPlain) {
		link.Filter = ""
	}
	return ViewLink{Fragment: link.String(), Whole: whole, Omissions: omissions}, nil
}

// linkOf leaves the filter out.
func (c *capture) linkOf(view View) viewlink.Link {
	link := viewlink.Empty()
	link.Time, link.Free, link.Camera = max(view.Time, 0), !view.Tracking, c.Camera
	link.Camera.SetMode(view.Camera)
	link.Cut = view.Cut
	if view.Record >= 0 {
		link.Records = append([]int{view.Record}, slices.DeleteFunc(view.Marked, func(i int) bool { return i == view.Record })...)
	}
	link.Object = c.recordAbout(c.Scene().Actor(view.Actor))
	if player := c.Scene().Player(view.Follow); player != nil {
		link.Player = c.recordOn(player)
		if link.Player == viewlink.None && len(player.Stays) > 0 {
			link.Bystander = c.recordAbout(player.Stays[0].World.FigureOf(player))
		}
	}
	for _, layer := range viewlink.Layers {
		if view.Hidden[layer] {
			link.Hidden = append(link.Hidden, layer)
		}
	}
	if view.Shown.Walks {
		link.Shown = append(link.Shown, viewlink.Walks)
	}
	if view.Shown.Deaths {
		link.Shown = append(link.Shown, viewlink.Deaths)
	}
	c.address(&link)
	return link
}

// anchor remembers a search through the records, since the address bar asks again and again.
func (c *capture) anchor(thing any, search func() int) int {
	i, known := c.anchors[thing]
	if !known {
		i = search()
		if c.Done() {
			c.anchors[thing] = i
		}
	}
	return i
}

// recordAbout prefers an actor's first record: a construction names its object even if the rest does not read.
func (c *capture) recordAbout(actor *world3d.Actor) int {
	if actor == nil {
		return viewlink.None
	}
	if c.SceneClip() != nil { // it has no records, and its actors' numbers do not depend on game data
		return int(actor.Number)
	}
	return c.anchor(actor, func() int {
		if len(actor.Spans) > 0 {
			if i := c.LatestAbout(actor, actor.Spans[0].From); i >= 0 {
				return i
			}
		}
		return c.LatestAbout(actor, c.End())
	})
}

// A player's login is looked for among this many records before it first enters a world. Any later record does as well.
const loginSearch = 50_000

func (c *capture) recordOn(player *world3d.Player) int {
	if !player.Captured {
		return viewlink.None
	}
	return c.anchor(player, func() int {
		from := 0
		if len(player.Stays) > 0 {
			from = max(c.Search(player.Stays[0].Time)-loginSearch, 0)
		}
		for i := from; i < c.Len(); i++ {
			if c.PlayerOf(i) == player {
				return i
			}
		}
		return viewlink.None
	})
}

type linkRequest struct{ Fragment string }

// linkKind says where the capture of a link comes from.
type linkKind string

const (
	toFile linkKind = "file"
	toDemo linkKind = "demo"
	toClip linkKind = "clip"
)

func (*Session) kindOfLink(request linkRequest) (linkKind, error) {
	switch link, err := viewlink.Parse(request.Fragment); {
	case err != nil:
		return "", err
	case link.Clip != "":
		return toClip, nil
	case viewlink.IsDemo(link.Capture):
		return toDemo, nil
	}
	return toFile, nil
}

// Arrival is where a link leads. The pose goes back with the next frame, so that none under way can undo it.
type Arrival struct {
	View View          `json:"view"`
	Pose render.Camera `json:"pose"`
}

// resolve gives nil for a link to another capture. What this one does not have is not selected.
func (c *capture) resolve(request linkRequest) (*Arrival, error) {
	link, err := viewlink.Parse(request.Fragment)
	if err != nil {
		return nil, err
	}
	if isToThis, err := c.adopt(&link); !isToThis {
		return nil, err
	}
	view := View{
		Time: min(link.Time, c.Seconds(c.End())), Record: -1, Marked: []int{}, Actor: -1, Follow: -1,
		Tracking: !link.Free, Camera: link.Camera.Mode, Hidden: map[string]bool{}, Cut: link.Cut, Filter: c.filterFromLink(link.Filter),
	}
	if records := slices.DeleteFunc(link.Records, func(i int) bool { return i >= c.Len() }); len(records) > 0 {
		view.Record = records[0]
		if len(records) > 1 {
			view.Marked = slices.Compact(slices.Sorted(slices.Values(records)))
		}
	}
	if actor := c.actorAt(link.Object); actor != nil {
		view.Actor = int(actor.Number)
	}
	player := c.lead()
	if link.Player >= 0 && link.Player < c.Len() && c.PlayerOf(link.Player) != nil {
		player = c.PlayerOf(link.Player)
	} else if figure := c.actorAt(link.Bystander); figure != nil && figure.Player != nil {
		player = figure.Player
	}
	if player != nil {
		view.Follow = player.Number
	}
	for _, layer := range link.Hidden {
		view.Hidden[layer] = true
	}
	view.Shown.Walks, view.Shown.Deaths = slices.Contains(link.Shown, viewlink.Walks), slices.Contains(link.Shown, viewlink.Deaths)
	return &Arrival{view, link.Camera}, nil
}

func (c *capture) actorAt(i int) *world3d.Actor {
	if c.SceneClip() != nil {
		return c.Scene().Actor(i)
	}
	if i < 0 || i >= c.Len() {
		return nil
	}
	record, err := c.At(i)
	if err != nil {
		return nil
	}
	return c.ActorOf(i, &record)
}
