package standin

import (
	"bytes"
	"math"
	"net/netip"
	"slices"
	"strings"
	"time"
	"unicode/utf16"

	"brickshark/cmd/brickshark/internal/asheron/link"
	"brickshark/decode/asheron/message"
	"brickshark/decode/asheron/transport"
	"brickshark/decode/wire"
)

type login struct {
	version, account, password string
	method                     uint32
}

const byPassword = 2

func parseLogin(section []byte) (l login, ok bool) {
	r := reader{rest: section}
	l.version = r.text()
	r.word() // the length of the rest
	l.method = r.word()
	r.take(8) // flags and a timestamp
	l.account = r.text()
	r.text()
	if l.method == byPassword {
		if length := int(r.word()); length > 0 {
			prefix := 1 + min(length/257, 1) // the length again
			r.take(prefix)
			l.password = r.characters(length - prefix)
		}
	}
	return l, !r.short
}

// startLogin offers a connection before it has checked the password. It creates no accounts, though ACE can.
func (s *session) startLogin(section []byte) {
	const longestAccount = 50
	request, ok := parseLogin(section)
	switch {
	case !ok:
		s.server.violate("a LoginRequest is cut short")
	case s.offered:
		s.terminate(characterError(link.ReasonServerDown))
	case len([]rune(request.account)) > longestAccount:
		s.offerConnection()
		s.terminate(characterError(link.ReasonAccountInvalid))
	case request.version != link.Version:
		s.terminate(accountBoot(" because this server needs another version of the client"))
	default:
		s.offerConnection()
		s.login, s.checkedAt = &request, time.Now().Add(s.server.timing.PasswordCheck)
	}
}

func (s *session) offerConnection() {
	s.offered = true
	offer := le.AppendUint64(le.AppendUint64(nil, math.Float64bits(s.server.clock())), s.cookie)
	s.out.queue(transport.ConnectRequest, append(offer, words(uint32(s.id), s.starts[transport.Server], s.starts[transport.Client], 0)...))
}

func (s *session) finishLogin() {
	request, accounts := s.login, s.server.options.Accounts
	s.login = nil
	at := slices.IndexFunc(accounts, func(a Account) bool { return strings.EqualFold(a.Name, request.account) })
	switch {
	case request.method != byPassword:
		s.terminate(characterError(link.ReasonAccountInvalid))
	case at < 0:
		s.terminate(characterError(link.ReasonNoSuchAccount))
	case request.password != accounts[at].Password:
		s.terminate(accountBoot(" because the password is wrong"))
	case s.server.sessionOf(accounts[at].Name) != nil: // both lose, and the newcomer may try again
		s.server.sessionOf(accounts[at].Name).terminate(characterError(link.ReasonAccountInUse))
		s.terminate(characterError(link.ReasonAccountInUse))
	default:
		s.account, s.state = &accounts[at], awaitingResponse
	}
}

func (s *session) connect(to netip.AddrPort) {
	const region, language, product, english = 1, 1, 1, 1
	s.to, s.state = to, choosingCharacter
	s.sendCharacterList()
	s.send(words(uint32(message.IDDDDInterrogation), region, language, product, 2, 0, english))
}

func (s *session) sendCharacterList() {
	s.send(encode(message.IDCharacterList, func(m *message.CharacterList) {
		for _, character := range s.account.Characters {
			m.Characters = append(m.Characters, message.Character{CharacterID: character.ID, Name: text(character.Name)})
		}
		m.NumAllowedCharacters, m.Account, m.UseTurbineChat, m.HasThroneOfDestiny = 11, text(s.account.Name), 1, 1
	}), encode(message.IDServerName, func(m *message.ServerName) {
		for range s.server.eachPlayer {
			m.Connections++
		}
		m.MaxConnections, m.WorldName = int32(len(s.server.sessions)), text(WorldName)
	}))
}

func (s *session) handleAtCharacterList(id message.ID, data []byte) {
	switch id {
	case message.IDDDDInterrogationResponse:
		s.compareDataFiles(data)
	case message.IDEnterWorldRequest:
		s.send(words(uint32(message.IDEnterWorldReady)))
	case message.IDEnterWorld:
		choice, ok := decodeFrom[*message.EnterWorld](s, data)
		if !ok {
			return
		}
		at := slices.IndexFunc(s.account.Characters, func(c Character) bool { return c.ID == choice.CharacterID })
		if at < 0 || choice.Account.Value != s.account.Name {
			s.send(characterError(link.ReasonNotYourCharacter))
			return
		}
		s.enterWorld(s.account.Characters[at])
	}
}

// The iterations of the game's last data files.
const (
	PortalIteration   = 2072
	CellIteration     = 982
	LanguageIteration = 994
)

// compareDataFiles answers as a server that does not patch. A file that the client does not list is not compared.
func (s *session) compareDataFiles(data []byte) {
	const portal, cell, language = 1, 2, 3
	versions, ok := decodeFrom[*message.DataVersions](s, data)
	if !ok {
		return
	}
	var newer, older bool
	for _, file := range versions.Files {
		ours := map[uint32]uint32{portal: PortalIteration, cell: CellIteration, language: LanguageIteration}[file.ID]
		highResolution, noCells := file.ID == portal && file.Type != 0, file.ID == cell && file.Iterations == 0
		if ours != 0 && !highResolution && !noCells {
			newer, older = newer || file.Iterations > ours, older || file.Iterations < ours
		}
	}
	switch {
	case newer:
		s.terminate(accountBoot(" because its data files are newer than the server's"))
	case older:
		s.terminate(accountBoot(" because its data files are older than the server's"))
	default:
		s.send(words(uint32(message.IDDDDEnd)))
	}
}

// decodeFrom reads a client's message, and notes a violation if it does not fit its layout.
func decodeFrom[Body wire.Layout](s *session, data []byte) (Body, bool) {
	body, ok := decode[Body](data, wire.ToServer)
	if !ok {
		s.server.violate("%s does not fit its layout", message.Identify(data).Name())
	}
	return body, ok
}

// reader reads a login as ACE does.
type reader struct {
	rest  []byte
	short bool
}

func (r *reader) take(size int) []byte {
	if size > len(r.rest) {
		r.rest, r.short = nil, true
		return make([]byte, size)
	}
	taken := r.rest[:size]
	r.rest = r.rest[size:]
	return taken
}

func (r *reader) word() uint32 { return le.Uint32(r.take(4)) }

func (r *reader) text() string {
	count := int(le.Uint16(r.take(2)))
	value := r.characters(count)
	r.take(-(2 + count) & 3)
	return value
}

// characters reads UTF-8, and counts it in units of UTF-16.
func (r *reader) characters(count int) string {
	units := utf16.Encode(bytes.Runes(r.rest))
	value := string(utf16.Decode(units[:min(count, len(units))]))
	r.short = r.short || count > len(units)
	r.take(len(value))
	return value
}
