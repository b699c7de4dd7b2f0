package pairing

import (
	"strings"

	"brickshark/decode/wire"
	"brickshark/viewer/diff"
)

// tellsOfStrangers reports whether a recorded answer names someone whom the capture does not play, or announces mail.
// An empty list of friends, or one of the capture's own players, can be replayed.
func (r *run) tellsOfStrangers(i int) bool {
	record, err := r.x.At(i)
	if err != nil {
		return false // the difference then stands
	}
	for _, v := range Values(record.Data, r.x.Describe(i, &record).Root) {
		name, _ := v.Data.(string)
		if v.Kind == wire.PlayerName && name != "" && !r.plays(name) || v.Path == "mailCount" && diff.JSON(v.Data) != "0" {
			return true
		}
	}
	return false
}

func (r *run) plays(name string) bool {
	for character := range r.subjects.played {
		if strings.EqualFold(r.x.CharacterName(character), name) {
			return true
		}
	}
	return false
}
