package diff

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"brickshark/decode/wire"
	"brickshark/viewer/index"
)

// example is one case of a cause.
type example struct{ capture, place, what string }

func (e example) text(withCapture bool) string {
	place := e.place
	if withCapture {
		place = joinPresent(", ", e.capture, place)
	}
	return joinPresent(": ", place, e.what)
}

func joinPresent(separator string, parts ...string) string {
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), separator)
}

// place says when an answer came, to whom, about which object and after which request.
func (r *Result) place(pair *Pair) string {
	side, record := pair.Shown()
	x := r.Sides[side]
	if x == nil || record < 0 {
		return ""
	}
	var object, request string
	switch {
	case pair.Object == pair.Character || pair.Object == 0:
	case x.CharacterName(pair.Object) != "":
		object = "about " + x.CharacterName(pair.Object)
	case pair.LOT != 0:
		object = lotLabel(x, pair.LOT)
	default:
		object = fmt.Sprint("object ", pair.Object)
	}
	if pair.Request >= 0 {
		name := x.KindAt(pair.Request).Name
		request = "after " + name[strings.LastIndex(name, " ")+1:]
	}
	return joinPresent(", ", r.when(pair), x.CharacterName(pair.Character), object, request)
}

// when is the time on the first side that has the answer and true times. With neither, it is the record.
func (r *Result) when(pair *Pair) string {
	for side, suffix := range []string{Recorded: "", Replayed: " of the replay"} {
		if x, record := r.Sides[side], pair.record(Side(side)); record >= 0 && !x.HasInventedTimes() {
			seconds := int(x.Seconds(x.Time(record)))
			return fmt.Sprintf("%d:%02d%s", seconds/60, seconds%60, suffix)
		}
	}
	if pair.Recorded < 0 {
		return fmt.Sprintf("record %d of the replay", pair.Replayed)
	}
	return fmt.Sprint("record ", pair.Recorded)
}

// JSON puts the widest integers in quotes.
var quotedInteger = regexp.MustCompile(`^"(-?\d+)"$`)

func (a aspect) change() string {
	was, now := cmp.Or(a.field.Recorded, "absent"), cmp.Or(a.field.Replayed, "absent")
	if bareWas, bareNow := quotedInteger.ReplaceAllString(was, "$1"), quotedInteger.ReplaceAllString(now, "$1"); bareWas != bareNow {
		was, now = bareWas, bareNow
	}
	return fmt.Sprintf("%s %s, now %s", a.ownPath(), was, now)
}

// absence describes an answer that only one side has.
func (r *Result) absence(pair *Pair) string {
	text := "only in the recording"
	if pair.Outcome == Extra {
		text = "only in the replay"
	}
	side, record := pair.Shown()
	if x := r.Sides[side]; x != nil && x.KindAt(record).IsMessage {
		if values := firstValues(x, record); values != "" {
			text += " (" + values + ")"
		}
	}
	return text
}

// firstValues tells one message from others of its name. It has only short values that are nobody's own.
func firstValues(x *index.Index, i int) string {
	const most, longest = 3, 40
	record, err := x.At(i)
	if err != nil {
		return "" // the comparison has read it, and the example stands without
	}
	var shown []string
	for _, v := range Values(x.Game(), record.Data, x.Describe(i, &record).Root) {
		isPublic := v.Kind == wire.Plain || v.Kind == wire.LOT || v.Kind == wire.GameText
		text := JSON(v.Data)
		isBlank := text == "false" || strings.Trim(text, `0.,"[]`) == ""
		if isPublic && !isBlank && len(text) <= longest && len(shown) < most {
			shown = append(shown, v.Path+" "+text)
		}
	}
	return strings.Join(shown, ", ")
}
