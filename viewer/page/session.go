// Package page answers the web page's requests. It is plain Go, so that it can be tested without a browser;
// static/src/engine/protocol.ts declares the same messages for the page. It is not public API and may change.
//
// Times in messages are seconds since the capture's first record. An "index" is a record's place on the timeline,
// and a "row" its place in the filtered list.
package page

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"

	"brickshark/bundle"
	"brickshark/bundle/lego/demo"
	"brickshark/decode/lego/gamedata"
	"brickshark/decode/lego/gamedata/lxfml"
	"brickshark/decode/lego/gamedata/sd0"
	"brickshark/viewer/game"
	"brickshark/viewer/index"
	"brickshark/viewer/viewlink"
	"brickshark/world3d/render"
)

// Session is one browser tab: its game data and its open captures.
type Session struct {
	// NewFile gives a job somewhere to write. NewSession's keeps it in memory.
	NewFile func() io.Writer

	games      *game.Set
	library    library
	stage      stage
	captures   map[int]*capture
	comparison comparison
	specimens  specimens
}

// NewSession needs the games, somewhere to remember game data, and a way to get a GL context.
func NewSession(games *game.Set, store Store, newScreen func() (Screen, error)) *Session {
	return &Session{
		NewFile: func() io.Writer { return &bytes.Buffer{} },
		games:   games, library: library{store: store}, stage: stage{newScreen: newScreen}, captures: map[int]*capture{},
	}
}

// Handle answers one request. files are those that came with it.
func (s *Session) Handle(op string, arguments []byte, files ...*io.SectionReader) (any, error) {
	var named struct{ Capture int }
	if err := json.Unmarshal(arguments, &named); err != nil {
		return nil, err
	}
	switch op {
	case "identify":
		return identify(files[0])
	case "open":
		return s.open(named.Capture, files[0])
	case "openSecond":
		return s.openSecond(named.Capture, files[0])
	case "openModel":
		return s.openModel(named.Capture, files[0])
	case "openClip":
		return s.openClip(named.Capture, files[0])
	case "useClient":
		return call(arguments, func(request clientRequest) (GameData, error) { return s.library.useClient(request, files) })
	case "demo":
		return s.openDemo(named.Capture)
	case "fingerprint":
		return fingerprintOf(files[0])
	case "linkKind":
		return call(arguments, linkKind)
	case "paste":
		return call(arguments, s.paste)
	case "compareSpecimens":
		return s.specimens.compare()
	case "copySpecimen":
		return call(arguments, s.specimens.copy)
	case "gameData":
		return s.library.status(), nil
	case "recheckGameData":
		return s.library.recheck(), nil
	case "useGameData":
		return s.withGameData(call(arguments, s.library.use))
	case "forgetGameData":
		return s.withGameData(s.library.forget())
	}
	c := s.captures[named.Capture]
	if c == nil {
		return nil, fmt.Errorf("capture %d is not open", named.Capture)
	}
	switch op {
	case "close":
		c.stopJob()
		s.comparison.forget(c)
		delete(s.captures, named.Capture)
		return true, nil
	case "grow":
		return c.grow(files[0])
	case "index":
		return c.work()
	case "job":
		return call(arguments, c.continueJob)
	case "cancelJob":
		return call(arguments, c.cancelJob)
	case "between":
		return call(arguments, c.between)
	case "filter":
		return call(arguments, c.setFilter)
	case "rows":
		return call(arguments, c.rows)
	case "locate":
		return call(arguments, c.locate)
	case "detail":
		return call(arguments, c.detail)
	case "traffic":
		return call(arguments, c.traffic)
	case "roster":
		return call(arguments, c.roster)
	case "property":
		return call(arguments, c.property)
	case "tick":
		return call(arguments, c.tick)
	case "characters":
		return c.characters(), nil
	case "export":
		return call(arguments, func(request exportRequest) (int, error) { return s.export(c, request) })
	case "makeClip":
		return call(arguments, func(request clipRequest) (int, error) { return s.makeClip(c, request) })
	case "compare":
		return call(arguments, func(request compareRequest) (int, error) { return s.comparison.start(c, request) })
	case "pairs":
		return call(arguments, s.comparison.window)
	case "pair":
		return call(arguments, s.comparison.find)
	case "viewLink":
		return call(arguments, c.viewLink)
	case "resolve":
		return call(arguments, c.resolve)
	case "frame":
		return call(arguments, func(request frameRequest) (Frame, error) { return s.stage.draw(c, request) })
	case "pick":
		return call(arguments, func(request pickRequest) (picked, error) { return s.stage.pick(c, request), nil })
	}
	if answer := requests[op]; answer != nil {
		return answer(s, c, arguments)
	}
	return nil, fmt.Errorf("there is no request %q", op)
}

// requests are those about one capture that a feature's own file has added.
var requests = map[string]func(s *Session, c *capture, arguments []byte) (any, error){}

func answers[Request, Answer any](op string, answer func(*Session, *capture, Request) (Answer, error)) {
	requests[op] = func(s *Session, c *capture, arguments []byte) (any, error) {
		return call(arguments, func(request Request) (Answer, error) { return answer(s, c, request) })
	}
}

func call[Request, Answer any](arguments []byte, answer func(Request) (Answer, error)) (any, error) {
	var request Request
	if err := json.Unmarshal(arguments, &request); err != nil {
		return nil, err
	}
	return answer(request)
}

// identify says what a dropped file is: "bundle", "foreign" (which the importer makes one of), "gameData", "zip" or "model".
func identify(file *io.SectionReader) (string, error) {
	start, err := io.ReadAll(io.LimitReader(file, gamedata.SniffSize))
	switch {
	case err != nil:
		return "", err
	case len(start) == 0:
		return "", bundle.ErrEmpty
	case bytes.HasPrefix(start, []byte(bundle.Magic)):
		return "bundle", nil
	case bytes.HasPrefix(start, []byte("PK\x03\x04")), bytes.HasPrefix(start, []byte("PK\x05\x06")):
		return "zip", nil
	case isCompressed(start), isPcap(start):
		return "foreign", nil
	case bytes.HasPrefix(start, []byte(sd0.Magic)), lxfml.Sniff(start):
		return "model", nil
	case gamedata.Sniff(start, file.Size()) != gamedata.NotGameData:
		return "gameData", nil
	}
	if inflated, _ := sd0.Inflate(start, gamedata.SniffSize); lxfml.Sniff(inflated) {
		return "model", nil
	}
	return "", errors.New("the file is not a bundle, a pcap, a traffic zip, a brick model, a CDServer.sqlite, a cdclient.fdb or a locale.xml")
}

// isCompressed knows gzip, zstd, and the skippable frame with which pzstd starts.
func isCompressed(start []byte) bool {
	return bytes.HasPrefix(start, []byte("\x1f\x8b")) || bytes.HasPrefix(start, []byte("\x28\xb5\x2f\xfd")) ||
		start[0]&0xF0 == 0x50 && bytes.HasPrefix(start[1:], []byte("\x2a\x4d\x18"))
}

// isPcap knows pcapng, and pcap in either byte order with micro- or nanoseconds. Package pcapimport is too large to ask.
func isPcap(start []byte) bool {
	magics := []string{"\x0a\x0d\x0d\x0a", "\xd4\xc3\xb2\xa1", "\xa1\xb2\xc3\xd4", "\x4d\x3c\xb2\xa1", "\xa1\xb2\x3c\x4d"}
	return slices.Contains(magics, string(start[:min(len(start), 4)]))
}

func (s *Session) open(id int, file *io.SectionReader) (Summary, error) {
	return s.openWith(id, file, "")
}

// openWith takes the payload of the clip link that the file came from, if it did.
func (s *Session) openWith(id int, file *io.SectionReader, clip string) (Summary, error) {
	x, err := index.Open(file, file.Size(), s.games, s.tablesFor(clip))
	if err != nil {
		return Summary{}, err
	}
	fingerprint, err := fingerprintOfBundle(file, x.Metadata())
	if err != nil {
		return Summary{}, err
	}
	s.captures[id] = &capture{
		Index: x, file: file, openedSize: file.Size(), fingerprint: fingerprint, linkName: fingerprint, clip: clip, anchors: map[any]int{},
		camera: render.NewCamera(), library: &s.library,
	}
	return s.captures[id].summary(), nil
}

func (s *Session) openDemo(id int) (Summary, error) {
	var file bytes.Buffer
	if _, err := demo.Write(&file, demo.Options{}); err != nil {
		return Summary{}, err
	}
	summary, err := s.open(id, inMemory(file.Bytes()))
	if err == nil {
		s.captures[id].linkName = viewlink.Demo
	}
	return summary, err
}

func inMemory(file []byte) *io.SectionReader {
	return io.NewSectionReader(bytes.NewReader(file), 0, int64(len(file)))
}

// withGameData has the open captures start over after the game data changed.
func (s *Session) withGameData(status any, err error) (any, error) {
	if err != nil {
		return nil, err
	}
	for _, c := range s.captures {
		c.stopJob()
		c.UseGameData(s.tablesFor(c.clip))
		clear(c.anchors)
	}
	return status, nil
}
