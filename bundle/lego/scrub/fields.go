package scrub

import (
	"regexp"
	"strconv"
	"strings"

	neutral "brickshark/bundle/scrub"
	"brickshark/decode/lego/markup"
	"brickshark/decode/lego/skill"
	"brickshark/decode/wire"
)

// What becomes of each kind of field. Secrets have gone before any of this is asked.

func (r *rewriter) integer(kind wire.Kind, value *uint64) {
	switch {
	case kind.IsID():
		*value = uint64(r.ids.of(int64(*value)))
	case kind == wire.Account && *value != 0:
		*value = uint64(r.found.owners.Account(uint32(*value)))
	case !r.Anonymise:
	// Numbers of the kind PlayerName pick the three words of a ready-made name.
	case kind == wire.PlayerName, kind == wire.Typed, kind == wire.Address, kind == wire.Hardware, kind == wire.Junk:
		*value = 0
	}
}

var accountAttribute = regexp.MustCompile(` acct="[0-9]+"`)

func (r *rewriter) text(kind wire.Kind, text *wire.Text) {
	switch {
	case r.Anonymise:
		// Counted text can have a terminator too, which stays while what follows it goes.
		value := neutral.BeforeNUL(text.Value)
		text.Overwrite(r.anonymous(kind, value) + strings.Repeat("\x00", neutral.Units(text.Value[len(value):])))
	case kind == wire.Account:
		text.Overwrite(neutral.Mask(text.Value))
	case kind == wire.Document:
		text.Value = accountAttribute.ReplaceAllStringFunc(wire.MapIDsInText(text.Value, r.ids.of), func(attribute string) string {
			return ` acct="` + r.accountText(strings.Trim(attribute, ` act="`)) + `"`
		})
	default:
		text.Value = wire.MapIDsInText(text.Value, r.ids.of)
	}
}

func (r *rewriter) accountText(digits string) string {
	id, _ := strconv.ParseUint(digits, 10, 64)
	r.integer(wire.Account, &id)
	return strconv.FormatUint(id, 10)
}

func (r *rewriter) anonymous(kind wire.Kind, text string) string {
	switch {
	case text == "", kind == wire.Address, kind == wire.Hardware, kind == wire.Junk:
		return ""
	case kind == wire.PlayerName:
		return r.names.Of(text)
	case kind == wire.GameText:
		return wire.MapIDsInText(text, r.ids.of)
	case kind == wire.Command && r.KeepCommands && strings.HasPrefix(text, "/"):
		r.summary.Commands++
		return wire.MapIDsInText(r.names.InWords(text), r.ids.of)
	case kind == wire.Document:
		return r.document(text)
	}
	if id, err := strconv.ParseInt(text, 10, 64); err == nil && kind.IsID() {
		return strconv.FormatInt(r.ids.of(id), 10)
	} else if err == nil && (kind == wire.Clock || kind == wire.Handle) {
		return text
	}
	return neutral.Mask(text)
}

// document is "" for XML that does not read.
func (r *rewriter) document(text string) string {
	edited, err := markup.Edit(text, func(value markup.Value) string {
		if value.Kind == wire.Account {
			return r.accountText(value.Text)
		}
		return r.anonymous(value.Kind, value.Text)
	})
	if err != nil {
		r.summary.Documents++
	}
	return edited
}

func (r *rewriter) bytes(kind wire.Kind, data *[]byte) {
	switch {
	case kind == wire.SkillStream && r.streamIsRead:
		skill.MapIDs(*data, r.streamIDs, r.ids.of)
	case kind == wire.SkillStream:
		wire.MapIDsInBits(*data, 0, r.ids.of)
	case !r.Anonymise || len(*data) == 0:
	case kind == wire.Document:
		*data = r.model(*data)
	default:
		clear(*data)
	}
}
