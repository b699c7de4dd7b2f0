// Package scrub removes things from bundles of LEGO Universe. It decodes each packet, changes its fields by their
// kind, and encodes it again. It is not public API and may change.
package scrub

import (
	"bytes"
	"slices"
	"strings"
	"sync"

	"brickshark/bundle"
	"brickshark/bundle/lego/stream"
	"brickshark/decode/lego/gamemsg"
	"brickshark/decode/lego/packet"
	"brickshark/decode/lego/replica"
	"brickshark/decode/wire"
)

// Redactor takes passwords and keys out of records. The zero value is ready.
type Redactor struct {
	decoder packet.Decoder
}

// Redact zeroes a record's secrets, giving it new Data if it had any. It reports false if the record must be
// dropped, because it is a kind that holds secrets and does not read.
func (r *Redactor) Redact(record *bundle.Record) (keep bool) {
	id := packet.Identify(record.Data)
	if id == packet.IDChatLine {
		forgetEcho(record)
	}
	if record.IsGap() || replica.Is(record.Data) {
		return true
	}
	suspectLine := mayQuotePassword(id, record.Data)
	if !suspectLine && !mayHoldSecret(id) {
		return true
	}
	p, status := r.decoder.Decode(record.Data, stream.Direction(record))
	if status == wire.Unknown && p.ID.Service() == packet.Auth {
		return false
	}
	if suspectLine && status != wire.Exact {
		return false
	}
	found := false
	isSecret := func(kind wire.Kind) bool {
		// A command that does not read may be one with a password.
		found = found || kind == wire.Secret || kind == wire.Command && r.decoder.Failure() != nil
		return kind == wire.Secret
	}
	wire.Edit(p, &wire.Editor{
		Integer: func(kind wire.Kind, value *uint64) {
			if isSecret(kind) {
				*value = 0
			}
		},
		Text: func(kind wire.Kind, text *wire.Text) {
			// What follows a terminator is leftover memory, which beside a password may be the password.
			text.Overwrite(text.Value)
			if isSecret(kind) {
				*text = wire.Text{}
			}
		},
		Bytes: func(kind wire.Kind, data *[]byte) {
			if isSecret(kind) {
				clear(*data)
			}
		},
	})
	if !found {
		return true
	}
	if r.decoder.Failure() != nil {
		return false
	}
	// People type their password into the wrong box.
	if login, isLogin := p.Body.(*packet.LoginRequest); isLogin {
		login.Username = wire.Text{}
	}
	p.Padding, p.Rest = 0, wire.Rest{}
	return rewrite(record, p) == nil
}

// Stock answers /createprivate with a line of chat that ends in these words and the password.
var echo = []byte(strings.Join(strings.Split("private zone with password: ", ""), "\x00") + "\x00")

// forgetEcho looks at bytes, since nothing in the line's layout sets it apart from other chat.
func forgetEcho(record *bundle.Record) {
	if at := bytes.Index(record.Data, echo); at >= 0 {
		record.Data = slices.Clone(record.Data)
		clear(record.Data[at+len(echo):])
	}
}

// mayQuotePassword spares other chat from being decoded, and from being dropped if it does not read.
func mayQuotePassword(id packet.ID, data []byte) bool {
	if _, isMessage := id.Message(); isMessage {
		return false
	}
	const longest = 2 * len("/createprivate ")
	for {
		at := bytes.Index(data, []byte("/\x00"))
		if at < 0 {
			return false
		}
		if gamemsg.HoldsPassword(strings.ReplaceAll(string(data[at:min(at+longest, len(data))]), "\x00", "")) {
			return true
		}
		data = data[at+2:]
	}
}

// rewrite gives a record the bytes of its edited packet.
func rewrite(record *bundle.Record, edited wire.Layout) error {
	data, _, err := wire.Encode(edited)
	if err == nil {
		setData(record, data)
	}
	return err
}

// setData keeps Bits right. Edits add or remove only whole bytes.
func setData(record *bundle.Record, data []byte) {
	if record.Flags&bundle.Cut == 0 {
		record.Bits = uint32(record.DataBits() + 8*(len(data)-len(record.Data)))
	}
	record.Data = data
}

// mayHoldSecret spares the bulk of the traffic from being decoded.
func mayHoldSecret(id packet.ID) bool {
	if message, isMessage := id.Message(); isMessage {
		return secretive()[packet.MessageID(wire.ToServer, message)] || secretive()[packet.MessageID(wire.ToClient, message)]
	}
	// Some of master's and RakNet's keep theirs in lists or optional parts, which an empty layout does not show.
	service := id.Service()
	return service == packet.Auth || service == packet.Master || service == packet.RakNet || secretive()[id]
}

var secretive = sync.OnceValue(func() map[packet.ID]bool {
	ids := map[packet.ID]bool{packet.IDClientRoute: true, packet.IDWorldRoute: true}
	for _, registration := range packet.All() {
		if wire.HasKind(registration.New(), wire.Secret, wire.Command) {
			ids[registration.ID] = true
		}
	}
	return ids
})
