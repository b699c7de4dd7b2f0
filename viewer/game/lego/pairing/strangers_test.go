package pairing_test

import (
	"bytes"
	"slices"
	"testing"

	"brickshark/bundle"
	"brickshark/bundle/bundletest"
	"brickshark/decode/fixtures"
	"brickshark/decode/lego/packet"
	"brickshark/viewer/diff"
	"brickshark/viewer/index/indextest"
)

func TestAListOfFriendsIsUnreplayableOnlyIfItHasStrangers(t *testing.T) {
	run := bundletest.Run("two-players")[:140]
	replay := indextest.Open(bundletest.File(nil, run))
	for name, want := range map[string]string{"OrrinVale": "", "Stranger": "friends"} {
		// Its size and count; a friend's flags, zone and ID; and the name, with padding.
		list := slices.Concat([]byte{'S', byte(packet.Client), 0, 30, 0, 0, 0, 0, 0, 97, 0, 1, 0}, make([]byte, 24), bundletest.Wide(name))
		list = append(list, bytes.Repeat([]byte{0}, 72-2*len(name))...)
		answer := run[139]
		answer.Data, answer.Bits = list, uint32(8*len(list))
		recording := indextest.Open(bundletest.File(nil, slices.Concat(run, []bundle.Record{answer})))
		differences := fixtures.Must(diff.Compare(recording, replay, nil)).Report().Differences
		if len(differences) != 1 || differences[0].Unreplayable != want {
			t.Errorf("with %s: %+v", name, differences)
		}
	}
}
