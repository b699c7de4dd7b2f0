package pcapimport

import (
	"cmp"
	"errors"
	"slices"

	"brickshark/bundle/format"
	"brickshark/bundle/minecraft/session"
	"brickshark/bundle/pcap"
	"brickshark/decode/minecraft/packet"
	"brickshark/decode/minecraft/stream"
)

const (
	usualPort    = 25565
	maxProtocols = 8 // that the summary names
)

var errNoStart = errors.New("the connection on Minecraft's port 25565 has no handshake and does not read as protocol 47; " +
	"it may be encrypted or of another version, which a capture that starts before the player joins would show")

// survey is what a first pass finds.
type survey struct {
	roles    map[int]role // of the game's connections, by number
	summary  session.Summary
	readable int   // connections
	obstacle error // why the first of the game's other connections is not

	read, inflated int64
	onTrial        int64 // bytes of connections that may still be the game's
	snapLength     int   // to which any TCP segment was cut
	decoder        packet.Decoder
}

func surveyOf(frames format.Frames) (*survey, error) {
	s := &survey{roles: map[int]role{}, summary: session.Summary{From: session.FromPcap}}
	streams := pcap.NewStreams(func(c pcap.Connection) pcap.Receiver { return newTrial(s, c) })
	cutShort, err := frames(noProgress, func(f *format.Frame) error {
		if f.IsTCP && f.Datagram.Size > len(f.Datagram.Payload) {
			s.snapLength = max(s.snapLength, f.SnapLength)
		}
		streams.Add(f)
		return session.CheckInflation(s.read, s.inflated)
	})
	if err != nil {
		return nil, err
	}
	streams.Close()
	s.summary.CutShort = cutShort
	if s.summary.Gaps > 0 {
		s.summary.SnapLength = s.snapLength
	}
	switch {
	case s.readable > 0:
		return s, session.CheckInflation(s.read, s.inflated)
	case s.obstacle == nil && s.summary.NotJoined > 0 && s.snapLength == 0:
		return nil, errNoStart
	}
	return nil, cmp.Or(s.obstacle, format.ErrNoTraffic)
}

// add takes a connection that has ended, and the reading that fits it, if any.
func (s *survey) add(c pcap.Connection, fits *attempt, lacksStart bool) {
	if fits == nil {
		if lacksStart && (c.Ends[0].Port() == usualPort || c.Ends[1].Port() == usualPort) {
			s.summary.NotJoined++
		}
		return
	}
	s.roles[c.Number] = fits.role
	s.summary.UnreadBytes += fits.stream.Unread()
	s.summary.Gaps += fits.gaps
	if fits.role.joined {
		s.summary.Joined++
	}
	err := fits.stream.Err()
	s.obstacle = cmp.Or(s.obstacle, err)
	version, isOther := errors.AsType[stream.VersionError](err)
	switch others := s.summary.OtherProtocols; {
	case err == nil:
		s.readable++
	case !isOther:
		s.summary.Encrypted++
	case len(others) < maxProtocols && !slices.Contains(others, int32(version)):
		s.summary.OtherProtocols = append(others, int32(version))
	}
}
