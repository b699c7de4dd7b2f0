package replay

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"brickshark/bundle"
	"brickshark/bundle/lego/scrub"
	"brickshark/cmd/brickshark/internal/transport"
	"brickshark/decode/lego/packet"
	"brickshark/decode/wire"
	"brickshark/viewer/diff"
)

// rewrite puts a recorded packet into the target's terms. Its Data is nil if it must not be sent.
func (p *player) rewrite(conn *connection, i int, record *bundle.Record) (transport.Message, error) {
	resolve := func(id int64) int64 { return p.resolve(conn, id) }
	var decoder packet.Decoder // its own, since making up a character decodes other packets meanwhile
	request, _ := decoder.Decode(record.Data, wire.ToServer)
	if decoder.Failure() != nil {
		if kept := *record; !new(scrub.Redactor).Redact(&kept) {
			p.note("%s does not read and holds a secret, so it was not sent.", request.ID.Name())
			return transport.Message{}, nil
		}
		data := slices.Clone(record.Data)
		wire.MapIDsInBits(data, 0, resolve)
		return transport.Ordered(data, record.DataBits()), nil
	}
	var picked int64
	if login, isLogin := request.Body.(*packet.CharacterLogin); isLogin {
		var err error
		if picked, err = p.choose(conn, login.ID); err != nil {
			return transport.Message{}, err
		}
	}
	wire.Edit(request, p.editor(conn, request.ID))
	wire.MapIDsInBits(request.Rest.Bytes, 0, resolve)
	switch body := request.Body.(type) {
	case *packet.ClientHandshake:
		body.Port = conn.LocalAddr().Port()
	case *packet.CharacterLogin:
		body.ID = picked
	case *packet.CharacterCreateRequest:
		if p.x.Metadata()["anonymised"] == true {
			unname(body)
		}
	case *packet.PositionUpdate:
		conn.awaitsEcho = answerKind{id: idUpdate, motion: motion{body.Position, body.Velocity.Value}, isAwaited: true}
		for _, other := range p.open {
			delete(other.early, conn.awaitsEcho) // from an earlier time at this place
		}
		conn.awaitsEcho.isAwaited = p.echoed[i]
	}
	data, _, err := wire.Encode(request)
	return transport.Ordered(data, record.DataBits()+8*(len(data)-len(record.Data))), err
}

var word = regexp.MustCompile(`\S+`)

func (p *player) editor(conn *connection, id packet.ID) *wire.Editor {
	resolve := func(id int64) int64 { return p.resolve(conn, id) }
	rename := func(name string) string {
		p.mapping.Settle()
		return cmp.Or(p.mapping.Names()[strings.ToLower(name)], name)
	}
	return &wire.Editor{
		Integer: func(kind wire.Kind, value *uint64) {
			if kind.IsID() {
				*value = uint64(resolve(int64(*value)))
			}
		},
		Text: func(kind wire.Kind, text *wire.Text) {
			number, err := strconv.ParseInt(text.Value, 10, 64)
			switch {
			case kind == wire.Account:
				text.Overwrite(conn.client.Name)
			case kind == wire.Secret && id == packet.IDLoginRequest:
				text.Overwrite(p.password(conn))
			case kind == wire.Secret && id == packet.IDValidation:
				text.Overwrite(conn.client.key)
			case kind == wire.PlayerName && id != idCreateRequest:
				text.Value = rename(text.Value)
			case kind == wire.Command:
				text.Value = wire.MapIDsInText(word.ReplaceAllStringFunc(text.Value, rename), resolve)
			case kind.IsID() && err == nil:
				text.Value = strconv.FormatInt(resolve(number), 10)
			default:
				text.Value = wire.MapIDsInText(text.Value, resolve)
			}
		},
		Bytes: func(kind wire.Kind, data *[]byte) {
			if kind == wire.SkillStream {
				wire.MapIDsInBits(*data, 0, resolve)
			}
		},
	}
}

var idCreateRequest = packet.IDOf(packet.World, 3)

// password is wrong where the recorded one was.
func (p *player) password(conn *connection) string {
	refusals := p.contents[conn.recorded.Number].refusals
	conn.logins++
	conn.client.tried = conn.logins > len(refusals) || !refusals[conn.logins-1]
	if conn.client.tried {
		return conn.client.Password
	}
	return "wrong-on-purpose"
}

// resolve is the target's ID for a recorded one. One that no recorded answer had is the client's own, or the level's.
func (p *player) resolve(conn *connection, id int64) int64 {
	if !p.mapping.Mentioned(diff.Recorded, conn.scope, id) {
		return id
	}
	if partner, found := p.mapping.Aim(conn.scope, id); found {
		return partner
	}
	if conn.recorded != nil {
		p.note("In %s, the target has nothing for some recorded IDs, which were sent as they are.", describe(conn.recorded))
	}
	return id
}
