package page

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"math"
	"strconv"
	"strings"

	"github.com/go-gl/mathgl/mgl32"

	"brickshark/decode/gamedata"
	"brickshark/viewer/clip"
	"brickshark/viewer/excerpt"
	"brickshark/viewer/index"
	"brickshark/viewer/viewlink"
	"brickshark/world3d"
	"brickshark/world3d/render"
)

type clipRequest struct {
	From, To     float64
	Records      []int // in place of the range
	MovementOnly bool
	View         View
}

// MadeClip is the result of a "makeClip" job.
type MadeClip struct {
	Fragment string      `json:"fragment"` // "" if it is too long
	Length   int         `json:"length"`   // of the fragment, even then
	Most     int         `json:"most"`     // characters in a link
	Facts    [][2]string `json:"facts"`
	Packets  [][2]string `json:"packets"` // count and name
}

func (s *Session) makeClip(c *capture, request clipRequest) (int, error) {
	choice := excerpt.Choice{From: c.time(request.From), To: c.time(request.To)}
	if request.Records != nil {
		if len(request.Records) == 0 || request.Records[0] < 0 || request.Records[0] >= c.Len() {
			return 0, errors.New("no packet is selected")
		}
		choice = excerpt.Choice{From: c.Time(request.Records[0]), Records: request.Records}
	}
	return c.startJob(func(pause func(float64) error) (Outcome, error) {
		made, err := clip.Make(c.Index, choice, request.MovementOnly, func(done float64) error { return pause(done / 2) })
		if err != nil {
			return Outcome{}, err
		}
		link, err := c.linkInto(&made, choice.From, request.View, pause)
		if err != nil {
			return Outcome{}, err
		}
		result := MadeClip{Most: clip.MaxPayload, Facts: previewFacts(&made.Preview), Packets: [][2]string{}}
		for _, kind := range made.Preview.Packets {
			result.Packets = append(result.Packets, [2]string{strconv.Itoa(kind.Count) + " ×", kind.Name})
		}
		link.Clip = cmp.Or(made.Payload, "-")
		fragment := link.String()
		if result.Length = len(fragment) - len(link.Clip) + made.Length; made.Payload != "" {
			result.Fragment = fragment
		}
		file := s.NewFile()
		_, err = file.Write(made.Bundle)
		return Outcome{Result: result, File: file}, err
	})
}

// linkInto carries a view over to a clip whose range starts at a time. The clip has its own clock, records and IDs.
func (c *capture) linkInto(made *clip.Clip, start int64, view View, pause func(float64) error) (viewlink.Link, error) {
	x, err := index.Open(inMemory(made.Bundle), int64(len(made.Bundle)), nil)
	for err == nil && !x.Done() {
		err = cmp.Or(x.Step(), pause(0.5+x.Progress()/2))
	}
	if err != nil {
		return viewlink.Link{}, err
	}
	inner := &capture{Index: x, camera: c.camera, anchors: map[any]int{}}
	// With the playhead outside the clip, or so near its end that nothing would play, it starts from the beginning.
	// A camera aimed at another moment may show nothing of it, so it follows then.
	const leastToPlay = 0.25
	since := view.Time - c.Seconds(start)
	if since < 0 || made.Preview.LeadIn+since > made.Preview.Seconds-leastToPlay {
		since, view.Tracking = 0, view.Camera != render.Flying
	}
	carried := View{
		Time: made.Preview.LeadIn + since, Record: -1, Actor: -1, Follow: -1,
		Tracking: view.Tracking, Camera: view.Camera, Hidden: view.Hidden,
	}
	player := inner.lead()
	if place, known := placeOf(c.player(view.Follow), start+int64(since*1e6)); known {
		nearest := float32(math.Inf(1))
		for _, other := range x.Scene().Players {
			at, known := placeOf(other, inner.time(carried.Time))
			if distance := at.position.Sub(place.position).Len(); known && at.zone == place.zone && distance < nearest {
				player, nearest = other, distance
			}
		}
	}
	if player != nil {
		carried.Follow = player.Number
	}
	return inner.linkOf(carried), nil
}

type whereabouts struct {
	zone     uint16
	position mgl32.Vec3
}

// placeOf is where a player is, or before that where it first appears. It is all that anonymising leaves to know one by.
func placeOf(player *world3d.Player, now int64) (whereabouts, bool) {
	if player == nil || len(player.Stays) == 0 {
		return whereabouts{}, false
	}
	world := cmp.Or(player.WorldAt(now), player.Stays[0].World)
	figure := figureOf(player, world)
	if figure == nil {
		return whereabouts{}, false
	}
	pose, known := figure.Track.At(max(now, figure.Track[0].Time))
	return whereabouts{world.ID.Zone, pose.Position}, known
}

func previewFacts(p *clip.Preview) (facts [][2]string) {
	add := func(label, separator string, texts ...string) {
		if len(texts) > 0 {
			facts = append(facts, [2]string{label, strings.Join(texts, separator)})
		}
	}
	counted := func(format string, counts []clip.Count) (texts []string) {
		for _, c := range counts {
			texts = append(texts, fmt.Sprintf(format, c.Count, c.Name))
		}
		return texts
	}
	length := fmt.Sprintf("%.1f s, %d packets", max(p.Seconds-p.LeadIn, 0), p.Records)
	if p.LeadIn > 0 {
		length += ", with the earlier ones that set the scene"
	}
	add("Length", "", length)
	add("Players", ", ", p.Players...)
	add("Zones", ", ", p.Zones...)
	add("Objects", ", ", counted("%d × %s", p.Objects)...)
	add("Game data", ", ", counted("%[2]s (%[1]d)", p.Rows)...)
	add("Left out", " ", p.Cut...)
	return facts
}

// openClip takes a link's fragment as its file.
func (s *Session) openClip(id int, fragment *io.SectionReader) (Summary, error) {
	text, err := io.ReadAll(fragment)
	if err != nil {
		return Summary{}, err
	}
	link, err := viewlink.Parse(string(text))
	if err != nil {
		return Summary{}, err
	}
	file, err := clip.Open(link.Clip)
	if err != nil {
		return Summary{}, err
	}
	return s.openWith(id, inMemory(file), link.Clip)
}

// tablesFor leaves the user's component lists out for a clip, which must read as it did for its sender.
func (s *Session) tablesFor(clip string) *gamedata.Tables {
	tables := s.library.tables()
	if clip != "" {
		tables.Components = nil
	}
	return tables
}
