// Package viewlink reads and writes the fragment of a link to a view; docs/formats.md describes the format. Links
// that users hold must keep working, but this package is not public API and may change.
package viewlink

import (
	"errors"
	"fmt"
	"hash/crc32"
	"math"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"brickshark/world3d/render"
)

const (
	// Demo stands in place of a fingerprint for the demo of the game without a key. A demo needs no file.
	Demo = "demo"
	// None is no record.
	None = -1
	// MaxRecords is how many selected records a link holds.
	MaxRecords = 16
	// MaxFilter is the longest filter in a link, in bytes.
	MaxFilter = 2000

	version   = "1"
	maxLength = 1 << 20
	maxTime   = 1e10

	recordBits, offsetBits = 31, 48
)

// DemoOf is what links call the demo of the game with a key. No fingerprint has a dot.
func DemoOf(key string) string { return strings.TrimSuffix(Demo+"."+key, ".") }

// IsDemo reports whether a link's Capture is any game's demo.
func IsDemo(capture string) bool { return capture == Demo || strings.HasPrefix(capture, Demo+".") }

// Layers are the names of what a view can hide.
var Layers = []string{"labels", "trails", "volumes", "terrain", "scenery", "spawns", "paths"}

// These are added to the map and the picture if a link shows them.
const (
	Walks  = "walks"
	Deaths = "deaths"
)

// Link is one view. It names things by records, whose numbers do not depend on the reader's game data.
type Link struct {
	Capture string // a fingerprint, or from DemoOf; "" with a clip
	Size    int64  // of the file that has the fingerprint, which a longer one may start with; 0 if unknown
	Clip    string // the payload of a link that carries its capture
	Time    float64
	Records []int // the selected ones, the one in the detail first

	// Moment is None unless Time is an estimate. It is then the last record up to that time, plus the part of the way
	// to the next, which means the same on any clock.
	Moment float64

	// FirstEnd is set in a link made while following a file. Each record is then named by the offset at which it ends
	// in the file, and this is the one from which Time counts.
	FirstEnd int64

	Object    int  // a record about the selected object
	Player    int  // a record on the followed player's connection
	Bystander int  // in its place, a record about the followed player's figure
	Free      bool // the camera does not stay on that player

	Camera render.Camera
	Hidden []string
	Shown  []string // of Walks and Deaths
	Cut    render.Cut
	Filter string
}

// Empty is a link with no capture, and everything else as it is when one is opened.
func Empty() Link {
	return Link{Moment: None, Object: None, Player: None, Bystander: None, Camera: render.NewCamera()}
}

// Renumber replaces every record that the link names. One that becomes None is left out.
func (l *Link) Renumber(renumber func(record int) int) {
	for _, record := range []*int{&l.Object, &l.Player, &l.Bystander} {
		if *record != None {
			*record = renumber(*record)
		}
	}
	var records []int
	for _, record := range l.Records {
		if renumbered := renumber(record); renumbered != None {
			records = append(records, renumbered)
		}
	}
	l.Records = records
}

// recordKey keeps offsets out of the keys that earlier releases read as record numbers.
func (l *Link) recordKey(key string) string {
	if l.FirstEnd != 0 {
		return key + "end"
	}
	return key
}

// String is the fragment, without "#".
func (l *Link) String() string {
	values, parts := url.Values{}, []string{}
	add := func(key, value string) {
		if value != "" {
			values.Set(key, value)
			parts = append(parts, key+"="+strings.ReplaceAll(url.QueryEscape(value), "%2C", ","))
		}
	}
	record := func(key string, i int) {
		if i != None {
			add(l.recordKey(key), strconv.Itoa(i))
		}
	}
	offset := func(key string, bytes int64) {
		if bytes != 0 {
			add(key, strconv.FormatInt(bytes, 10))
		}
	}
	add("v", version)
	add("c", l.Capture)
	offset("size", l.Size)
	offset("first", l.FirstEnd)
	add("t", strconv.FormatFloat(math.Round(l.Time*1e6)/1e6, 'f', -1, 64))
	if l.Moment != None {
		add("at", strconv.FormatFloat(l.Moment, 'f', -1, 64))
	}
	add(l.recordKey("r"), join(l.Records[:min(len(l.Records), MaxRecords)], strconv.Itoa))
	record("o", l.Object)
	record("p", l.Player)
	record("b", l.Bystander)
	if l.Free {
		add("free", "1")
	}
	camera := l.Camera.Bounded()
	numbers := cameraNumbers(&camera)
	if !l.Free && (l.Player != None || l.Bystander != None) {
		numbers = numbers[:3] // the target follows from the player
	}
	add("cam", string(camera.Mode)+","+join(numbers, func(n *float32) string { return strconv.FormatFloat(float64(*n), 'f', -1, 32) }))
	add("hide", strings.Join(l.Hidden, ","))
	add("show", strings.Join(l.Shown, ","))
	add("cut", string(l.Cut))
	add("q", l.Filter)
	add("clip", l.Clip)
	return strings.Join(parts, "&") + "&sum=" + checksum(values)
}

func cameraNumbers(c *render.Camera) []*float32 {
	return []*float32{&c.Yaw, &c.Pitch, &c.Distance, &c.Target[0], &c.Target[1], &c.Target[2], &c.Floor}
}

func join[T any](list []T, text func(T) string) string {
	texts := make([]string, len(list))
	for i, item := range list {
		texts[i] = text(item)
	}
	return strings.Join(texts, ",")
}

// checksum is over the values and not their spelling, since programs that pass links on escape them differently.
func checksum(values url.Values) string {
	return fmt.Sprintf("%08x", crc32.ChecksumIEEE([]byte(values.Encode())))
}

// ErrDamaged is the error for a link whose checksum is missing or wrong.
var ErrDamaged = errors.New("the link is cut short or changed, as chat programs do to long ones; ask for it again, perhaps in a text file")

// Parse reads a fragment. Keys that it does not know are left for later releases.
func Parse(fragment string) (Link, error) {
	if len(fragment) > maxLength {
		return Link{}, errors.New("the link is far longer than any that Brickshark makes")
	}
	// The end of the sentence around a link is often taken for a part of it.
	values, err := url.ParseQuery(strings.TrimRight(fragment, ".,;:!?)]>'\" \r\n"))
	if v, notNumber := strconv.ParseUint(values.Get("v"), 10, 16); notNumber == nil && v > 1 {
		return Link{}, fmt.Errorf("the link is of version %d, and needs a newer Brickshark", v)
	}
	sum := values.Get("sum")
	values.Del("sum")
	if err != nil || values.Get("v") != version || sum != checksum(values) {
		return Link{}, ErrDamaged
	}

	l, r := Empty(), reader{values: values}
	l.Capture, l.Clip, l.Filter, l.Free = values.Get("c"), values.Get("clip"), values.Get("q"), values.Has("free")
	r.require("capture", (l.Capture == "") != (l.Clip == ""))
	r.require("filter", len(l.Filter) <= MaxFilter)
	l.Time, err = strconv.ParseFloat(values.Get("t"), 64)
	r.require("time", err == nil && l.Time >= 0 && l.Time <= maxTime)
	if values.Has("at") {
		l.Moment, err = strconv.ParseFloat(values.Get("at"), 64)
		r.require("time", err == nil && l.Moment >= 0 && l.Moment < 1<<recordBits)
	}
	for key, into := range map[string]*int64{"size": &l.Size, "first": &l.FirstEnd} {
		if values.Has(key) {
			*into = r.number("file size", values.Get(key), offsetBits)
		}
	}
	bits := recordBits
	if l.FirstEnd != 0 {
		bits = offsetBits
	}
	for _, text := range r.list(l.recordKey("r"), "selection", MaxRecords) {
		l.Records = append(l.Records, int(r.number("selection", text, bits)))
	}
	for key, into := range map[string]*int{"o": &l.Object, "p": &l.Player, "b": &l.Bystander} {
		if values.Has(l.recordKey(key)) {
			*into = int(r.number("player or object", values.Get(l.recordKey(key)), bits))
		}
	}
	r.camera(&l.Camera)
	l.Cut = render.Cut(values.Get("cut"))
	r.require("cut-away", l.Cut.IsValid())
	l.Hidden = slices.DeleteFunc(r.list("hide", "list of layers", 64), func(name string) bool { return !slices.Contains(Layers, name) })
	l.Shown = slices.DeleteFunc(r.list("show", "list of layers", 64), func(name string) bool { return name != Walks && name != Deaths })
	return l, r.err
}

// reader keeps its first failure.
type reader struct {
	values url.Values
	err    error
}

func (r *reader) require(what string, holds bool) {
	if !holds && r.err == nil {
		r.err = fmt.Errorf("the link's %s is not one that Brickshark makes", what)
	}
}

func (r *reader) list(key, what string, most int) []string {
	if !r.values.Has(key) {
		return nil
	}
	items := strings.SplitN(r.values.Get(key), ",", most+1)
	r.require(what, len(items) <= most)
	return items
}

func (r *reader) number(what, text string, bits int) int64 {
	i, err := strconv.ParseUint(text, 10, bits)
	r.require(what, err == nil)
	return int64(i)
}

func (r *reader) camera(camera *render.Camera) {
	numbers := cameraNumbers(camera)
	items := r.list("cam", "camera", 1+len(numbers))
	if r.err != nil || items == nil {
		return
	}
	camera.Mode = render.Mode(items[0])
	for i, text := range items[1:] {
		number, err := strconv.ParseFloat(text, 32)
		r.require("camera", err == nil)
		*numbers[i] = float32(number)
	}
	r.require("camera", *camera == camera.Bounded())
}
