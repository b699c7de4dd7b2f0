package packet_test

import (
	"bytes"
	"encoding/hex"
	"slices"
	"strings"
	"testing"

	"brickshark/decode/fixtures"
	"brickshark/decode/lego/packet"
	"brickshark/decode/wire"
)

// Each request is tried as the client sent it, and as a world would relay it.
func TestVectorsOfChatRequests(t *testing.T) {
	var samples []sample
	for _, p := range fixtures.Lines[outsidePacket](fixtures.Outside(t, "lu-packets-vectors/vectors.jsonl")) {
		if p.Kind != "routed_chat" {
			continue
		}
		sent := p.sample(p.Name, p.Expected)
		sent.data = slices.Concat([]byte{0x53}, sent.data[12:])
		relayed := sent
		relayed.data = slices.Concat(sent.data[:8], []byte{7, 0, 0, 0, 0, 0, 0, 0x10}, sent.data[12:])
		samples = append(samples, sent, relayed)

		var decoder packet.Decoder
		if decoder.Describe(sent.data, wire.ToServer).Root.Child("blank") == nil {
			t.Errorf("%s is not read in the client's form", p.Name)
		}
		if decoder.Describe(relayed.data, wire.ToServer).Root.Child("playerID") == nil {
			t.Errorf("%s is not read in the relayed form", p.Name)
		}
	}
	check(t, samples)
}

func TestChatPacketsWithPartsLeftOut(t *testing.T) {
	const id, zone = "0700000000000000", "4c04020003000000"
	const noZone = `{"cloneID":0,"instanceID":0,"mapID":0}`
	name := "4100" + strings.Repeat("0000", 32)
	var decoder packet.Decoder
	for _, test := range []struct{ name, hex, json string }{
		{"a team", "5302001500000000" + id + "00808380" + "00000000000000",
			`{"deleteTeam":false,"lootFlag":1,"members":["7"],"teamID":"7"}`},
		{"a deleted team", "5302001500000000" + id + "80", `{"deleteTeam":true,"lootFlag":0,"members":[],"teamID":"7"}`},
		{"a query about the team", "5302001500000000" + id + "00000000", `{"playerID":"7"}`},
		{"a new friend", "5305001c000000000001" + name + id + zone + "0100",
			`{"friendID":"7","friendName":"A","isBestFriend":1,"isFreeTrial":0,"isOnlineOrBestFriend":1,` +
				`"responseCode":"ACCEPTED (0)","zoneID":{"cloneID":3,"instanceID":2,"mapID":1100}}`},
		{"a refusal", "5305001c000000000600" + name,
			`{"friendID":"0","friendName":"A","isBestFriend":0,"isFreeTrial":0,"isOnlineOrBestFriend":0,` +
				`"responseCode":"DECLINED (6)","zoneID":` + noZone + `}`},
		{"no list of friends", "5305001e00000000010000", `{"friends":[],"packetLength":0,"responseCode":1}`},
		{"players without zones", "5305003300000000" + "000100000002000000" + "0100" + "00" + name,
			`{"displayIndividualPlayers":true,"displayZoneData":false,"playerCount":1,` +
				`"players":[{"name":"A","zoneID":` + noZone + `}],"simCount":2}`},
		{"players without names", "5305003300000000" + "000100000002000000" + "0001" + "00" + zone,
			`{"displayIndividualPlayers":false,"displayZoneData":true,"playerCount":1,` +
				`"players":[{"name":"","zoneID":{"cloneID":3,"instanceID":2,"mapID":1100}}],"simCount":2}`},
	} {
		data := fixtures.Must(hex.DecodeString(test.hex))
		d := decoder.Describe(data, wire.ToServer)
		if json := string(d.Root.AppendJSON(nil)); d.Status != wire.Exact || json != test.json {
			t.Errorf("%s is %s: %s", test.name, d.Status, json)
		}
		decoded, _ := decoder.Decode(data, wire.ToServer)
		if again, _, err := wire.Encode(decoded); !bytes.Equal(again, data) {
			t.Errorf("%s is written as %x, %v", test.name, again, err)
		}
	}
}
