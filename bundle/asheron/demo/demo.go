// Package demo generates a capture with our own encoder: an invented player walks through a town, meets a friend, and
// takes a portal to a cellar. It is not public API and may change.
package demo

import (
	"cmp"
	"io"

	"brickshark/bundle"
	"brickshark/decode/asheron/message"
	"brickshark/decode/asheron/transport"
	"brickshark/decode/wire"
)

// Origin is the metadata "origin" of a generated capture.
const Origin = "brickshark-demo"

const (
	startTime = 1_767_268_800 // 2026-01-01 12:00 UTC
	second    = 1_000_000
)

// session writes one client's records, as its clock advances.
type session struct {
	writer           *bundle.Writer
	err              error
	time             int64
	records, actions uint32

	own     *figure
	walkers []*figure
}

// Write generates the same capture each time.
func Write(out io.Writer) error {
	writer, err := bundle.NewWriter(out, bundle.Metadata{
		"game": message.Game, "origin": Origin, "scenario": "Generated demo with invented players", "startedAt": startTime,
	})
	if err != nil {
		return err
	}
	s := &session{writer: writer, time: startTime * second}
	s.tell()
	return cmp.Or(s.err, writer.Flush())
}

// send writes a message. Its body is empty if it is nil.
func (s *session) send(direction wire.Direction, id message.ID, body wire.Layout) {
	m := message.New(id, direction)
	if body != nil {
		m.Body = body
	}
	if id.Family() == message.Action {
		s.actions++
		m.Sequence = s.actions
	}
	data, _, err := wire.Encode(m)
	record := bundle.Record{
		Time: s.time, Seq: s.records, Mask: uint8(transport.Valid), Source: bundle.SourceWorld,
		Peer: bundle.NewPeer([4]byte{192, 0, 2, 10}, 50_000), Account: 1, Zone: message.Dereth, Instance: 1, Data: data,
	}
	if direction == wire.ToClient {
		record.Direction = bundle.Sent
	}
	s.err = cmp.Or(s.err, err, s.writer.Write(record))
	s.time += 1500
	s.records++
}

func text(value string) message.String { return message.String{Text: wire.NewText(value)} }

func (s *session) logIn(character uint32, name string) {
	const account, cookie, password = "visitor", 0x5EED, 2
	s.send(wire.ToServer, message.IDLoginRequest, &message.LoginRequest{ClientVersion: text("1802"), AuthType: password})
	s.send(wire.ToClient, message.IDConnectRequest, &message.ConnectRequest{Cookie: cookie})
	s.send(wire.ToServer, message.IDConnectResponse, &message.Cookie{Cookie: cookie})
	s.send(wire.ToClient, message.IDCharacterList, &message.CharacterList{
		Characters: []message.Character{{CharacterID: character, Name: text(name)}}, NumAllowedCharacters: 11, Account: text(account),
	})
	s.send(wire.ToClient, message.IDServerName, &message.ServerName{Connections: 2, MaxConnections: 128, WorldName: text("Demo")})
	s.send(wire.ToServer, message.IDEnterWorldRequest, nil)
	s.send(wire.ToClient, message.IDEnterWorldReady, nil)
	s.send(wire.ToServer, message.IDEnterWorld, &message.EnterWorld{CharacterID: character, Account: text(account)})
	s.send(wire.ToClient, message.IDPlayerCreate, &message.PlayerCreate{CharacterID: character})
}
