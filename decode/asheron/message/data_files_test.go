package message_test

import (
	"strings"
	"testing"

	"brickshark/decode/asheron/message"
	"brickshark/decode/wire"
)

func TestDataVersionExchange(t *testing.T) {
	for want, data := range map[string][]byte{
		`{"files":[],"language":1}`: build(0xF7E6, 1, 0),
		`{"files":[{"datFileId":1,"datFileType":0,"iterations":2072,"runs":[-2072,1]},` +
			`{"datFileId":2,"datFileType":1,"iterations":5,"runs":[1,-3,4,9]}],"filesWithoutKeys":[],"flags":0,"language":1}`: build(
			0xF7E6, 1, 2, 0, 1, 2072, -2072, 1, 1, 2, 5, 1, -3, 4, 9, 0, 0),
		`"revisions":[{"datFileId":2,"datFileType":1,"idsToDownload":[],"idsToPurge":[7,8],"iteration":983}]`: build(
			0xF7E7, 40, 1, 1, 2, 983, 0, 2, 7, 8),
		`"dataSize":7,"datFileId":1,"datFileType":0,"iteration":2073,"resourceId":9,"resourceType":6,"version":3`: build(
			0xF7E2, 0, 1, 6, 9, 2073, uint8(0), 3, 7, []byte("abc")),
	} {
		var decoder message.Decoder
		readExactly(t, &decoder, data, wire.EitherWay)
		json := string(decoder.Describe(data, wire.EitherWay).Root.AppendJSON(nil))
		for part := range strings.SplitSeq(want, `,"`) {
			if !strings.Contains(json, part) {
				t.Errorf("%s lacks %s", json, part)
			}
		}
	}
}
