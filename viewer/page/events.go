package page

import (
	"crypto/sha256"
	"errors"
	"hash"
	"strings"

	"brickshark/viewer/events"
	"brickshark/viewer/export/clip"
	"brickshark/viewer/game"
	"brickshark/viewer/viewlink"
)

type eventScan struct {
	scan
	finder *events.Finder
	hash   hash.Hash
}

type eventsRequest struct {
	listingRequest
	Search string
}

func listEvents(_ *Session, c *capture, request eventsRequest) (Listing[game.Event], error) {
	if !c.Done() {
		return unfinished[game.Event](c, &scan{}), nil
	}
	state := stateOf[eventScan](c)
	if state.finder == nil {
		state.finder = events.NewFinder(c.Index)
	}
	if err := state.advance(c, state.finder); !state.done {
		return unfinished[game.Event](c, &state.scan), err
	}
	return listing(events.Search(state.finder.Events, request.Search), request.listingRequest), nil
}

type hashRequest struct {
	First bool
	Bytes []byte
}

var errNoEvents = errors.New("the events are still being found")

// hashFile takes the file from the page in parts. Browsers hash only what fits in memory, and only over HTTPS.
func hashFile(_ *Session, c *capture, request hashRequest) (bool, error) {
	state := stateOf[eventScan](c)
	if request.First {
		state.hash = sha256.New()
	} else if state.hash == nil {
		return false, errStopped
	}
	state.hash.Write(request.Bytes)
	return true, nil
}

type reportRequest struct {
	Name, Search string
	Made         bool
	Notices      []string
}

// eventReport comes after hashFile, unless the engine made the file itself.
func eventReport(s *Session, c *capture, request reportRequest) (_ string, err error) {
	state := stateOf[eventScan](c)
	switch {
	case !state.done:
		return "", errNoEvents
	case c.linkName == viewlink.Demo:
		state.hash = sha256.New()
		err = s.writeDemo(state.hash)
	case c.clip != "":
		var file []byte
		file, err = clip.Open(c.clip, c.Games())
		state.hash = sha256.New()
		state.hash.Write(file)
	case state.hash == nil:
		err = errStopped
	}
	if err != nil {
		return "", err
	}
	var report strings.Builder
	source := events.Source{
		Name: request.Name, SHA256: state.hash.Sum(nil), Search: request.Search, Made: request.Made || c.clip != "", Notices: request.Notices,
	}
	err = events.WriteReport(&report, c.Index, source, events.Search(state.finder.Events, request.Search))
	return report.String(), err
}
