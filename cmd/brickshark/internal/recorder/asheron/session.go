package asheron

import (
	"bytes"
	"encoding/binary"
	"net/netip"
	"slices"

	"brickshark/bundle"
	"brickshark/cmd/brickshark/internal/asheron/link"
	"brickshark/cmd/brickshark/internal/recorder"
	"brickshark/decode/asheron/message"
	"brickshark/decode/asheron/transport"
	"brickshark/decode/wire"
	"brickshark/viewer/game"
)

// maxLobby bounds the bytes that are kept of a login and the choice of a character.
const maxLobby = 64 << 10

// session is one login, and what a file that starts within it needs of its past.
type session struct {
	proxy    *Proxy
	client   netip.AddrPort
	number   uint32 // among the proxy's
	ofClient uint32 // among those from its address
	cookie   string
	isClosed bool

	owner      recorder.Owner
	characters map[uint32]string // as last listed
	header     bundle.Record
	decoder    message.Decoder

	lobby     []bundle.Record // since the login or the last log-off
	lobbySize int
	world     *surroundings // nil outside it
	missing   uint32        // messages that the entry state lacks
}

func newSession(p *Proxy, client netip.AddrPort, ofClient uint32) *session {
	return &session{proxy: p, client: client, number: p.sessions.Add(1), ofClient: ofClient}
}

func (s *session) take(tap *recorder.Tap, record *bundle.Record) {
	record.Seq, record.Account, record.Instance, record.Clone = s.proxy.NextSeq(), s.number, uint16(s.number), s.number>>16
	s.header = bundle.Record{
		Source: record.Source, Peer: record.Peer, Account: record.Account, Zone: record.Zone, Instance: record.Instance, Clone: record.Clone,
	}
	if record.IsGap() || transport.Verdict(record.Mask) == transport.Bad {
		tap.Offer(s.owner, record)
		s.missing += record.Bits
		return
	}
	m, status := s.decoder.Decode(record.Data, game.DirectionOf(record))
	if status == wire.Exact {
		s.followLogin(m, record)
	}
	tap.Offer(s.owner, record)
	switch {
	case m.ID == message.IDLogOff && !record.FromClient():
		s.world, s.missing = nil, 0
	case s.world != nil && m.ID == message.IDCharacterError && s.world.entry == nil: // in place of the world
		s.world = nil
	case m.ID == message.IDEnterWorld && record.FromClient() && status == wire.Exact && s.world == nil:
		s.world, s.lobby, s.lobbySize = newSurroundings(m.Body.(*message.EnterWorld).CharacterID), nil, 0
	case s.world == nil:
		s.keepInLobby(record)
	case status == wire.Exact && !s.world.note(m, record):
		s.missing++
	}
}

// followLogin believes only the server about whose session it is.
func (s *session) followLogin(m *message.Message, record *bundle.Record) {
	s.isClosed = s.isClosed || m.ID == message.IDDisconnect || m.ID == message.IDNetErrorDisconnect
	if record.FromClient() {
		if choice, is := m.Body.(*message.EnterWorld); is && s.world == nil {
			s.owner.Character = s.characters[choice.CharacterID]
			s.proxy.NoteNearMiss(s.owner)
		}
		return
	}
	switch body := m.Body.(type) {
	case *message.ConnectRequest:
		s.cookie = string(binary.LittleEndian.AppendUint64(nil, body.Cookie))
	case *message.CharacterList:
		if s.owner.Account == "" {
			s.owner.Account = body.Account.Value
			s.proxy.Log.Info("a login was accepted", "client", s.client, "account", s.owner.Account)
			s.proxy.NoteNearMiss(s.owner)
		}
		s.characters = map[uint32]string{}
		for _, character := range body.Characters {
			s.characters[character.CharacterID] = character.Name.Value
		}
	case *message.Object: // a character that was made in this session is in no list
		if s.world != nil && body.ObjectID == s.world.own && s.owner.Character == "" {
			s.owner.Character = body.Weenie.Name.Value
		}
	}
	if refusal := link.RefusalIn(record.Data); refusal != nil {
		s.proxy.Warn("the server refused a client", "client", s.client, "reason", refusal)
	}
}

func (s *session) keepInLobby(record *bundle.Record) {
	if s.lobbySize+len(record.Data) > maxLobby {
		s.missing++
		return
	}
	s.lobby, s.lobbySize = append(s.lobby, keep(record)), s.lobbySize+len(record.Data)
}

func keep(record *bundle.Record) bundle.Record {
	return bundle.Record{Direction: record.Direction, Mask: record.Mask, Data: bytes.Clone(record.Data)}
}

// entryState ends with a gap if it is not whole.
func (s *session) entryState(next *bundle.Record, add func(*bundle.Record)) {
	records := s.lobby
	if s.world != nil {
		records = s.world.records()
	}
	if s.missing > 0 {
		records = append(slices.Clip(records), bundle.Record{Direction: bundle.Sent, Flags: bundle.Gap, Bits: s.missing})
	}
	for _, kept := range records {
		record := s.header
		record.Time, record.Seq = next.Time, next.Seq
		record.Direction, record.Mask, record.Flags, record.Bits, record.Data = kept.Direction, kept.Mask, kept.Flags, kept.Bits, kept.Data
		add(&record)
	}
}
