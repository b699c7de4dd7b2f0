// Package recordjson gives a record the form of `brickshark decode --json`. It is not public API and may change.
package recordjson

import (
	"math"
	"strconv"
	"strings"

	"brickshark/bundle"
	"brickshark/decode/wire"
	"brickshark/viewer/index"
	"brickshark/viewer/skills"
)

// Found is what a search adds to a record.
type Found struct {
	File string
	Hit  bool
}

// Append decodes record i into a JSON object, whose keys are in bytewise order. found may be nil.
func Append(b []byte, x *index.Index, i int, r *bundle.Record, found *Found) []byte {
	return appendRecord(b, x, i, r, found, appendFields)
}

func appendRecord(b []byte, x *index.Index, i int, r *bundle.Record, found *Found, fields fieldsFunc) []byte {
	number := func(key string, value int64) { b = strconv.AppendInt(append(b, key...), value, 10) }
	id64 := func(key string, value int64) {
		b = append(strconv.AppendInt(append(append(b, key...), '"'), value, 10), '"')
	}
	text := func(key, value string) { b = wire.AppendString(append(b, key...), value) }
	truth := func(key string, value bool) { b = strconv.AppendBool(append(b, key...), value) }

	var read outcome
	var from, to string
	isPacket, status := !r.IsGap(), "gap"
	if isPacket {
		from, to = r.Ends()
	}
	kind := x.KindAt(i)

	number(`{"account":`, int64(r.Account))
	number(`,"bits":`, int64(r.Bits))
	number(`,"bytes":`, int64(len(r.Data)))
	id64(`,"character":`, r.Character)
	number(`,"clone":`, int64(r.Clone))
	if found != nil {
		number(`,"connection":`, int64(x.Connection(i)))
	}
	truth(`,"cut":`, r.Flags&bundle.Cut != 0)
	if damage := x.DamageAt(i); len(damage) > 0 {
		var sentences []string
		for _, each := range damage {
			sentences = append(sentences, index.ExplainDamage(each))
		}
		text(`,"damage":`, strings.Join(sentences, " "))
	}
	if isPacket {
		b, read = fields(b, x, i, r)
		status = read.status.String()
	}
	if found != nil {
		text(`,"file":`, found.File)
	}
	if isPacket {
		text(`,"from":`, from)
	} else {
		number(`,"gap":`, int64(r.Bits))
	}
	if kind.IsMessage {
		number(`,"gameMessage":`, kind.Message)
	}
	if found != nil {
		truth(`,"hit":`, found.Hit)
	}
	number(`,"i":`, int64(i))
	number(`,"instance":`, int64(r.Instance))
	text(`,"name":`, x.RecordName(i, r))
	if object, known := x.About(i); known && kind.IsMessage {
		id64(`,"object":`, object)
	}
	text(`,"peer":`, r.Peer.String())
	number(`,"seq":`, int64(r.Seq))
	if isPacket {
		text(`,"service":`, kind.Service)
	}
	if skill := skills.Of(x, i, r); skill != nil {
		b = skill.JSON.AppendJSON(append(b, `,"skill":`...))
	}
	text(`,"source":`, r.Source.String())
	text(`,"status":`, status)
	b = wire.AppendFloat(append(b, `,"t":`...), (float64(r.Time)-float64(x.Start()))/1000)
	number(`,"time":`, int64(math.Floor(float64(r.Time)/1000)))
	if isPacket {
		text(`,"to":`, to)
		truth(`,"toServer":`, r.FromClient())
	}
	if read.stopped && !kind.Unflagged {
		truth(`,"unreadable":`, true)
	}
	number(`,"zone":`, int64(r.Zone))
	return append(b, '}')
}
