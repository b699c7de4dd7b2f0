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
	var read Fields
	if !r.IsGap() {
		read.fromTree(x, i, r)
	}
	var took route
	took.set(r)
	return appendRecord(b, x, i, r, found, &took, read)
}

func appendRecord(b []byte, x *index.Index, i int, r *bundle.Record, found *Found, route *route, read Fields) []byte {
	number := func(key string, value int64) { b = strconv.AppendInt(append(b, key...), value, 10) }
	text := func(key, value string) { b = wire.AppendString(append(b, key...), value) }
	truth := func(key string, value bool) { b = strconv.AppendBool(append(b, key...), value) }

	isPacket, status := !r.IsGap(), "gap"
	if isPacket {
		status = read.Status.String()
	}
	kind := x.KindAt(i)

	b = append(b, route.account...)
	number(`,"bits":`, int64(r.Bits))
	number(`,"bytes":`, int64(len(r.Data)))
	b = append(b, route.characterAndClone...)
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
	if len(read.JSON) > 0 {
		b = append(append(b, `,"fields":`...), read.JSON...)
	}
	if found != nil {
		text(`,"file":`, found.File)
	}
	if isPacket {
		b = append(b, route.from...)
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
	b = append(b, route.instance...)
	text(`,"name":`, x.RecordName(i, r))
	if object, known := x.About(i); known && kind.IsMessage {
		number(`,"object":"`, object)
		b = append(b, '"')
	}
	b = append(b, route.peer...)
	number(`,"seq":`, int64(r.Seq))
	if isPacket {
		text(`,"service":`, kind.Service)
	}
	if skill := skills.Of(x, i, r); skill != nil {
		b = skill.JSON.AppendJSON(append(b, `,"skill":`...))
	}
	b = append(b, route.source...)
	text(`,"status":`, status)
	b = wire.AppendFloat(append(b, `,"t":`...), (float64(r.Time)-float64(x.Start()))/1000)
	number(`,"time":`, int64(math.Floor(float64(r.Time)/1000)))
	if isPacket {
		b = append(b, route.toAndToServer...)
	}
	if read.stopped && !kind.Unflagged {
		truth(`,"unreadable":`, true)
	}
	return append(append(b, route.zone...), '}')
}
