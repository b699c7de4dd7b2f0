package stream

import (
	"regexp"
	"slices"
	"strconv"

	"brickshark/bundle"
	"brickshark/decode/lego/packet"
	"brickshark/decode/wire"
)

// These are for the recorder and for pcaps, which know only what the packets say.

// IsProperty goes by the ID: properties have those from 50 up in each hundred.
func IsProperty(zone uint16) bool { return zone%100 >= 50 }

var visit = regexp.MustCompile(`<l id="(\d+)" cid="(\d+)"`)

// CloneIn is the one clone of a zone that a save has visited, or 0.
func CloneIn(save string, zone uint16) (clone uint32) {
	for _, match := range visit.FindAllStringSubmatch(save, -1) {
		if number, err := strconv.ParseUint(match[2], 10, 32); match[1] == strconv.Itoa(int(zone)) && err == nil {
			if clone != 0 {
				return 0
			}
			clone = uint32(number)
		}
	}
	return clone
}

// LabelLogin gives the last of the records' login requests its user name back, which redacting removed.
func LabelLogin(records []bundle.Record, name string) {
	for _, record := range slices.Backward(records) {
		if p, status := new(packet.Decoder).Decode(record.Data, wire.ToServer); p.ID == packet.IDLoginRequest && status == wire.Exact {
			p.Body.(*packet.LoginRequest).Username = wire.NewText(name)
			labelled, _, _ := wire.Encode(p) // the name came out of this field
			copy(record.Data, labelled)
			return
		}
	}
}
