package page

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"brickshark/viewer/export/clip"
	"brickshark/viewer/export/excerpt"
	"brickshark/viewer/index"
	"brickshark/viewer/page/stage"
	"brickshark/viewer/viewlink"
	"brickshark/world3d/render"
)

type clipRequest struct {
	From, To float64 `json:",omitempty"`
	Records  []int   `json:",omitempty"` // in place of the range
	Scene    bool    `json:",omitempty"` // in place of packets
	Room     int     `json:",omitempty"` // the characters that a scene's fragment should fit, or 0
	View     View
}

// MadeClip is the result of a "makeClip" job.
type MadeClip struct {
	Fragment string      `json:"fragment"` // "" if it is too long
	Length   int         `json:"length"`   // of the fragment, even then
	Most     int         `json:"most"`     // characters in a link
	Facts    [][2]string `json:"facts"`
	Packets  [][2]string `json:"packets"` // count and name
	Cut      string      `json:"cut"`     // what a scene lost to its room, or why it is too long for that
	Fitting  float64     `json:"fitting"` // if so, how many of its first seconds would fit whole, or 0
}

func (s *Session) makeClip(c *capture, request clipRequest) (int, error) {
	choice := excerpt.Choice{From: c.TimeAt(request.From), To: c.TimeAt(request.To)}
	if request.Records != nil {
		if len(request.Records) == 0 || request.Records[0] < 0 || request.Records[0] >= c.Len() {
			return 0, errors.New("no packet is selected")
		}
		choice = excerpt.Choice{From: c.Time(request.Records[0]), Records: request.Records}
	}
	return c.startJob(func(pause func(float64) error) (Outcome, error) {
		var made clip.Clip
		var err error
		progress := func(done float64) error { return pause(done / 2) }
		if request.Scene && request.Records == nil {
			made, err = clip.MakeScene(c.Index, c.shotOf(choice, request), progress)
		} else {
			made, err = clip.Make(c.Index, choice, progress)
		}
		if err != nil {
			return Outcome{}, err
		}
		link, err := c.linkInto(&made, choice, request.View, pause)
		if err != nil {
			return Outcome{}, err
		}
		result := MadeClip{
			Most: clip.MaxPayload, Facts: previewFacts(&made.Preview, c.HasEstimatedTimes()), Packets: [][2]string{},
			Cut: made.Shortfall, Fitting: made.Fitting,
		}
		for _, kind := range made.Preview.Packets {
			result.Packets = append(result.Packets, [2]string{strconv.Itoa(kind.Count) + " ×", kind.Name})
		}
		link.Clip = cmp.Or(made.Payload, "-")
		fragment := link.String()
		result.Length = len(fragment) - len(link.Clip) + made.Length
		if made.Payload != "" {
			result.Fragment = fragment
		}
		file := s.NewFile()
		_, err = file.Write(made.Bundle)
		return Outcome{Result: result, File: file}, err
	})
}

// linkInto carries a view over to a clip, which has its own clock, records and players. The link leads to the start of
// the range, or to the chosen packets.
func (c *capture) linkInto(made *clip.Clip, choice excerpt.Choice, view View, pause func(float64) error) (viewlink.Link, error) {
	x, err := index.Open(inMemory(made.Bundle), int64(len(made.Bundle)), c.Games())
	for err == nil && !x.Done() {
		err = cmp.Or(x.Step(), pause(0.5+x.Progress()/2))
	}
	if err != nil {
		return viewlink.Link{}, err
	}
	inner := &capture{Index: x, Stage: &stage.Stage{Camera: rounded(c.Camera)}, anchors: map[any]int{}}
	carried := View{
		Time: made.Preview.LeadIn, Record: -1, Actor: -1, Follow: -1,
		Tracking: view.Tracking, Camera: view.Camera, Hidden: view.Hidden, Shown: view.Shown, Cut: view.Cut,
	}
	carried.Record, carried.Marked = selectionIn(made, choice.Records, view.Record)
	if carried.Record >= 0 {
		carried.Time = x.Seconds(x.Time(carried.Record))
	}
	if !c.isAimedAtClip(choice.From, made.Preview.Seconds-made.Preview.LeadIn, view) {
		carried.Tracking = view.Camera != render.Flying
	}
	player := inner.lead()
	if number, isIn := made.Players[view.Follow]; isIn && len(inner.Scene().Player(number).Stays) > 0 {
		player = inner.Scene().Player(number)
	}
	if player != nil {
		carried.Follow = player.Number
	}
	return inner.linkOf(carried), nil
}

// selectionIn finds the chosen packets in a clip, and among them the one to show. Of more than a link can name, only
// that one is selected.
func selectionIn(made *clip.Clip, chosen []int, shown int) (record int, marked []int) {
	record, chosen = -1, slices.Sorted(slices.Values(chosen))
	for i, source := range made.Sources {
		if _, isChosen := slices.BinarySearch(chosen, source); !isChosen {
			continue
		}
		marked = append(marked, i)
		if record < 0 || source == shown {
			record = i
		}
	}
	if len(marked) > viewlink.MaxRecords {
		marked = nil
	}
	return record, marked
}

// isAimedAtClip reports whether the camera was placed during the clip, in the world where that starts. Otherwise it
// may show nothing of it.
func (c *capture) isAimedAtClip(from int64, seconds float64, view View) bool {
	const rounding = 0.001
	since := view.Time - c.Seconds(from)
	if since < -rounding || since > seconds+rounding {
		return false
	}
	player := c.Scene().Player(view.Follow)
	return player == nil || player.WorldAt(from) == player.WorldAt(c.TimeAt(view.Time))
}

func previewFacts(p *clip.Preview, isEstimated bool) (facts [][2]string) {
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
	if p.Records == 0 {
		length = fmt.Sprintf("%.1f s, and no packets", p.Seconds)
	}
	if isEstimated {
		length = "An estimated " + length
	}
	if p.LeadIn > 0 {
		length += ", with the earlier ones that set the scene"
	}
	add("Length", "", length)
	add("Players", ", ", p.Players...)
	add("Zones", ", ", p.Zones...)
	add("Objects", ", ", counted("%d × %s", p.Objects)...)
	add("Scene", " ", p.Scene...)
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
	file, err := clip.Open(link.Clip, s.games)
	if err != nil {
		return Summary{}, err
	}
	return s.openWith(id, inMemory(file), link.Clip)
}
