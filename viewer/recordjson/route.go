package recordjson

import (
	"strconv"

	"brickshark/bundle"
	"brickshark/decode/wire"
)

// route is the members that say who sent a record to whom, each with what comes before it.
type route struct {
	account, characterAndClone, from, instance, peer, source, toAndToServer, zone []byte
}

func (m *route) set(r *bundle.Record) {
	number := func(b []byte, key string, value int64) []byte { return strconv.AppendInt(append(b, key...), value, 10) }
	text := func(b []byte, key, value string) []byte { return wire.AppendString(append(b, key...), value) }
	from, to := r.Ends()
	m.account = number(m.account[:0], `{"account":`, int64(r.Account))
	m.characterAndClone = number(number(m.characterAndClone[:0], `,"character":"`, r.Character), `","clone":`, int64(r.Clone))
	m.from = text(m.from[:0], `,"from":`, from)
	m.instance = number(m.instance[:0], `,"instance":`, int64(r.Instance))
	m.peer = text(m.peer[:0], `,"peer":`, r.Peer.String())
	m.source = text(m.source[:0], `,"source":`, r.Source.String())
	m.toAndToServer = strconv.AppendBool(append(text(m.toAndToServer[:0], `,"to":`, to), `,"toServer":`...), r.FromClient())
	m.zone = number(m.zone[:0], `,"zone":`, int64(r.Zone))
}
