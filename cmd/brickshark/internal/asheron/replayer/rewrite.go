package replayer

import (
	"context"
	"strings"

	"brickshark/decode/wire"
	"brickshark/viewer/diff"
	"brickshark/viewer/game/asheron/pairing"
)

// send leaves out a message about an object without a counterpart, whose ID may be another object's by now.
func (p *player) send(ctx context.Context, live *liveSession, i int) error {
	record, err := p.script.x.At(i)
	if err != nil {
		return err
	}
	m, _ := p.decoder.Decode(record.Data, wire.ToServer)
	isMapped := true
	p.seen.locked(func() {
		wire.Edit(m, &wire.Editor{
			Integer: func(kind wire.Kind, value *uint64) {
				if !kind.IsID() {
					return
				}
				id := uint32(*value)
				other, found := p.seen.objects.Other(diff.Recorded, id)
				if pairing.IsDynamic(id) && (!found || !p.seen.objects.Knows(diff.Recorded, id)) {
					isMapped = false
				}
				*value = uint64(other)
			},
			Text: func(kind wire.Kind, text *wire.Text) {
				if name, found := p.names[plainName(text.Value)]; found && kind == wire.PlayerName && text.Value != "" {
					*text = wire.NewText(name)
				}
			},
			Bytes: func(wire.Kind, *[]byte) {},
		})
	})
	if !isMapped {
		p.leftOut["name an object that has no counterpart in this run"]++
		return nil
	}
	return live.SendAsOwn(ctx, m)
}

// plainName is a character's name as ACE compares it.
func plainName(name string) string {
	return strings.ToLower(strings.TrimPrefix(strings.TrimSpace(name), "+"))
}
