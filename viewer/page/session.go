// Package page answers the web page's requests. It is plain Go, so that it can be tested without a browser;
// static/src/engine/protocol.ts is generated from its Operations. It is not public API and may change.
//
// Times in messages are seconds since the capture's first record. An "index" is a record's place on the timeline,
// and a "row" its place in the filtered list.
package page

import (
	"bytes"
	"errors"
	"io"

	"brickshark/bundle"
	"brickshark/bundle/format"
	"brickshark/viewer/game"
	"brickshark/viewer/index"
	"brickshark/viewer/page/stage"
	"brickshark/viewer/page/userdata"
)

// Session is one browser tab: its game data and its open captures.
type Session struct {
	// NewFile gives a job somewhere to write. NewSession's keeps it in memory.
	NewFile func() io.Writer

	games      *game.Set
	gameData   *userdata.Files
	canvas     stage.Canvas
	captures   map[int]*capture
	comparison comparison
	inspected  packetPair
}

// NewSession needs the games, somewhere to remember game data, and a way to get a GL context.
func NewSession(games *game.Set, store userdata.Store, newScreen func() (stage.Screen, error)) *Session {
	return &Session{
		NewFile: func() io.Writer { return &bytes.Buffer{} },
		games:   games, gameData: userdata.New(games, store), canvas: stage.Canvas{NewScreen: newScreen}, captures: map[int]*capture{},
	}
}

func identify(c call, file *io.SectionReader) (format.Recognized, error) {
	return format.Recognize(file, c.session.games.Games)
}

func (s *Session) open(id int, file *io.SectionReader) (Summary, error) {
	return s.openWith(id, file, "")
}

// openWith takes the payload of the clip link that the file came from, if it did.
func (s *Session) openWith(id int, file *io.SectionReader, clip string) (Summary, error) {
	x, err := index.Open(file, file.Size(), s.games, s.gameData.Data(clip != "")...)
	if err != nil {
		return Summary{}, err
	}
	fingerprint, err := fingerprintOfBundle(file, x.Metadata())
	if err != nil {
		return Summary{}, err
	}
	s.captures[id] = &capture{
		Index: x, file: file, openedSize: file.Size(), fingerprint: fingerprint, linkName: fingerprint, clip: clip, anchors: map[any]int{},
		Stage: stage.New(x, &s.canvas, s.gameData.Client),
	}
	s.captures[id].Grounds = s.gameData
	if clip == "" { // a clip's IDs are stand-ins
		s.captures[id].SavedFile = s.gameData.Saved
	}
	return s.captures[id].summary(), nil
}

// openModel shows a dropped model on the stage of a capture without records.
func (s *Session) openModel(id int, file *io.SectionReader) (Summary, error) {
	opener, found := game.First[stage.ModelOpener](s.games)
	if !found {
		return Summary{}, errors.New("no game has models")
	}
	actor, models, err := opener.OpenModel(file)
	if err != nil {
		return Summary{}, err
	}
	if err := s.openEmpty(id, opener); err != nil {
		return Summary{}, err
	}
	s.captures[id].ShowModel(actor, models)
	return s.captures[id].summary(), nil
}

// openEmpty opens a capture without records.
func (s *Session) openEmpty(id int, of game.Game) error {
	metadata := bundle.Metadata{}
	if key := of.Terms().Key; key != "" {
		metadata[game.MetadataKey] = key
	}
	var empty bytes.Buffer
	writer, err := bundle.NewWriter(&empty, metadata)
	if err != nil {
		return err
	}
	if err := writer.Flush(); err != nil {
		return err
	}
	_, err = s.open(id, inMemory(empty.Bytes()))
	return err
}

func inMemory(file []byte) *io.SectionReader {
	return io.NewSectionReader(bytes.NewReader(file), 0, int64(len(file)))
}

func closeCapture(c call, _ nothing) (bool, error) {
	c.capture.stopJob()
	c.session.comparison.forget(c.capture)
	delete(c.session.captures, c.number)
	return true, nil
}

func (s *Session) gameDataStatus() (userdata.GameData, error) { return s.gameData.Status(), nil }

func (s *Session) recheckGameData() (userdata.GameData, error) { return s.gameData.Recheck(), nil }

func (s *Session) useGameData(request userdata.ImportedFile) (userdata.GameData, error) {
	if isSaved, err := s.gameData.UseSaved(request); isSaved {
		return s.gameData.Status(), err
	}
	return s.withGameData(s.gameData.Use(request))
}

func (s *Session) useEarlyGameData(request userdata.ImportedFile) (userdata.GameData, error) {
	used, err := s.gameData.UseEarly(request)
	if !used {
		return s.gameData.Status(), err
	}
	return s.withGameData(s.gameData.Status(), nil)
}

func (s *Session) hasGameData(request userdata.Origin) (bool, error) {
	return s.gameData.Has(request), nil
}

func (s *Session) closeSaved() (userdata.GameData, error) { return s.gameData.CloseSaved(), nil }

func useClient(c call, request userdata.ClientRequest) (userdata.GameData, error) {
	return c.session.gameData.UseClient(request, c.files)
}

func (s *Session) forgetGameData() (userdata.GameData, error) {
	return s.withGameData(s.gameData.Forget())
}

// withGameData has the open captures start over after the game data changed.
func (s *Session) withGameData(status userdata.GameData, err error) (userdata.GameData, error) {
	if err != nil {
		return userdata.GameData{}, err
	}
	for _, c := range s.captures {
		c.stopJob()
		c.UseGameData(s.gameData.Data(c.clip != "")...)
		clear(c.anchors)
	}
	return status, nil
}
