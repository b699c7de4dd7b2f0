package page

import (
	"io"

	"brickshark/viewer/diff"
	"brickshark/viewer/page/stage"
)

//go:generate go run ./tsgen

// Operations are all that the page can ask. The page's types are generated from this table: run go generate after
// changing it, or any type that it leads to.
var Operations = map[string]Operation{
	// Files.
	"identify":    withFile(OfSession, identify),
	"fingerprint": onFile(fingerprintOf),
	"open":        opens((*Session).open),
	"openModel":   opens((*Session).openModel),
	"openGround":  opens((*Session).openGround),
	"openClip":    opens((*Session).openClip),
	"demo":        onCall(OfNewCapture, func(c call, r demoRequest) (Summary, error) { return c.session.openDemo(c.number, r) }),
	"grow":        withFile(OfCapture, func(c call, file *io.SectionReader) (grown, error) { return c.capture.grow(file) }),
	"index":       onCapture(plain((*capture).work)),
	"close":       onCall(OfCapture, closeCapture),

	// Game data.
	"gameData":         onSession(plain((*Session).gameDataStatus)),
	"recheckGameData":  onSession(plain((*Session).recheckGameData)),
	"hasGameData":      onSession((*Session).hasGameData),
	"useEarlyGameData": onSession((*Session).useEarlyGameData),
	"useGameData":      onSession((*Session).useGameData),
	"useClient":        onCall(OfSession, useClient),
	"useGround":        onCall(OfSession, useGround),
	"rememberGround":   onSession(plain((*Session).rememberGround)),
	"closeSaved":       onSession(plain((*Session).closeSaved)),
	"forgetGameData":   onSession(plain((*Session).forgetGameData)),

	// Jobs.
	"job":       onCapture((*capture).continueJob),
	"cancelJob": onCapture((*capture).cancelJob),

	// The list and the timeline.
	"filter":        onCapture((*capture).setFilter),
	"advanceFilter": onCapture(plain((*capture).advanceFilter)),
	"hides":         onCapture((*capture).hidesRecord),
	"complete":      onCapture((*capture).complete),
	"rows":          onCapture((*capture).rows),
	"between":       onCapture((*capture).between),
	"locate":        onCapture((*capture).locate),
	"detail":        onCapture((*capture).detail),
	"traffic":       onCapture((*capture).traffic),
	"tick":          onCapture((*capture).tick),

	// World 3D.
	"prepareCanvas": onSession(func(s *Session, _ nothing) (bool, error) { return s.canvas.Prepare(), nil }),
	"frame":         onCapture((*capture).Frame),
	"pick":          onCapture((*capture).Pick),
	"map":           onCapture((*capture).Map),
	"mapPick":       onCapture((*capture).MapPick),
	"roster":        onCapture((*capture).Roster),
	"property":      onCapture((*capture).Property),

	// Objects.
	"objects":    onCapture((*capture).listObjects),
	"findObject": onCapture((*capture).findObject),
	"object":     onCapture((*capture).showObject),
	"objectPlot": onCapture((*capture).plotObject),

	// A player's coins, items and missions.
	"player": onCapture((*capture).showPlayer),
	"ledger": onCapture((*capture).listLedger),

	// Events, problems and statistics.
	"events":      onBoth(listEvents),
	"hashFile":    onBoth(hashFile),
	"eventReport": onBoth(eventReport),
	"problems":    onBoth(problems),
	"connections": onBoth(connections),
	"stats":       onBoth(showStats),

	// Links and exports.
	"linkKind":   onSession((*Session).kindOfLink),
	"viewLink":   onCapture((*capture).viewLink),
	"resolve":    onCapture((*capture).resolve),
	"characters": onCapture(func(c *capture, _ nothing) ([]stage.Entry, error) { return c.characters(), nil }),
	"makeClip":   startsJob[MadeClip]((*Session).makeClip),
	"export":     startsJob[[]string]((*Session).export),
	"table":      startsJob[int]((*Session).table),
	"videoFrame": onCapture((*capture).VideoFrame),

	// Comparing two captures.
	"openSecond": opens((*Session).openSecond),
	"compare":    startsJob[diff.Report](func(s *Session, c *capture, r compareRequest) (int, error) { return s.comparison.start(c, r) }),
	"pairs":      onBoth(func(s *Session, _ *capture, r pairsRequest) (Pairs, error) { return s.comparison.window(r) }),
	"pair":       onBoth(func(s *Session, _ *capture, r pairRequest) (*FoundPair, error) { return s.comparison.find(r) }),

	// Single packets.
	"paste":            onSession((*Session).paste),
	"pin":              onBoth((*Session).pin),
	"copy":             onCapture((*capture).copyPacket),
	"copyInspected":    onSession(func(s *Session, r copyRequest) (Copied, error) { return s.inspected.copy(r) }),
	"compareInspected": onSession(func(s *Session, _ nothing) (Differences, error) { return s.inspected.compare() }),
}
