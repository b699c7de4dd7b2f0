package minecraft

import (
	"brickshark/bundle/format"
	"brickshark/decode/minecraft/packet"
)

var _ format.Recognizer = Game{}

// Recognize knows EchoReplay's files. ReplayMod's are zips, which the importer looks into anyway.
func (Game) Recognize(start []byte, _ int64) format.Recognized {
	if packet.IsErpl(start) {
		return format.Recognized{Kind: format.KindForeign, Importer: "captures"}
	}
	return format.Recognized{}
}

func (Game) Recognizes() []string { return []string{"an .mcpr", "an .erpl"} }
