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

// eventQuery is what the list is narrowed to. An empty part keeps all.
type eventQuery struct{ Search, Kind, Player string }

func (q eventQuery) parsed() events.Query {
	query := events.Query{Search: q.Search}
	if q.Kind != "" {
		query.Kinds = []game.Topic{game.Topic(q.Kind)}
	}
	if q.Player != "" {
		query.Players = []string{q.Player}
	}
	return query
}

type eventsRequest struct {
	listingRequest
	eventQuery
}

// EventListing is a part of the folded list. Its total counts lines.
type EventListing struct {
	Listing[events.Entry]
	Events  int             `json:"events"`
	Kinds   []events.Choice `json:"kinds"`
	Players []events.Choice `json:"players"`
	Lacks   []string        `json:"lacks"`
}

func listEvents(_ *Session, c *capture, request eventsRequest) (EventListing, error) {
	answer := EventListing{Listing: unfinished[events.Entry](c, &scan{}), Kinds: []events.Choice{}, Players: []events.Choice{}, Lacks: []string{}}
	if !c.Done() {
		return answer, nil
	}
	state := stateOfWhole[eventScan](c)
	if state.finder == nil {
		state.finder = events.NewFinder(c.Index)
	}
	if err := state.advance(c, state.finder); !state.done {
		answer.Listing = unfinished[events.Entry](c, &state.scan)
		return answer, err
	}
	query := request.parsed()
	found := events.Narrow(state.finder.Events, query)
	answer.Listing, answer.Events = listing(events.Entries(found, query), request.listingRequest), len(found)
	answer.Kinds, answer.Players = events.Choices(state.finder.Events)
	answer.Lacks = append(answer.Lacks, state.finder.Lacks...)
	return answer, nil
}

type hashRequest struct {
	First bool
	Bytes []byte
}

var errNoEvents = errors.New("the events are still being found")

// hashFile takes the file from the page in parts. Browsers hash only what fits in memory, and only over HTTPS.
func hashFile(_ *Session, c *capture, request hashRequest) (bool, error) {
	state := stateOfWhole[eventScan](c)
	if request.First {
		state.hash = sha256.New()
	} else if state.hash == nil {
		return false, errStopped
	}
	state.hash.Write(request.Bytes)
	return true, nil
}

type reportRequest struct {
	eventQuery
	Name    string
	Made    bool
	Notices []string
}

// eventReport comes after hashFile, unless the engine made the file itself.
func eventReport(_ *Session, c *capture, request reportRequest) (_ string, err error) {
	state := stateOfWhole[eventScan](c)
	switch {
	case !state.done:
		return "", errNoEvents
	case viewlink.IsDemo(c.linkName):
		state.hash = sha256.New()
		err = writeDemo(c.Game(), state.hash)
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
		Name: request.Name, SHA256: state.hash.Sum(nil), Query: request.parsed(), Made: request.Made || c.clip != "",
		Notices: append(request.Notices, state.finder.Lacks...),
	}
	err = events.WriteReport(&report, c.Index, source, events.Narrow(state.finder.Events, source.Query))
	return report.String(), err
}
