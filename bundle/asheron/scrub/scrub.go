// Package scrub is what scrubbing needs to know of Asheron's Call. It is not public API and may change.
package scrub

import (
	"brickshark/bundle"
	neutral "brickshark/bundle/scrub"
	"brickshark/decode/asheron/message"
	"brickshark/decode/wire"
)

// Rules take packets that are a *message.Message.
var Rules = neutral.Rules{
	IsCharacter: func(id uint64) bool { return message.IsCharacter(uint32(id)) },
	CutToHeader: func(packet wire.Layout) {
		m := packet.(*message.Message)
		m.Body, m.Rest = nil, wire.Rest{}
	},
	IsHarmless:   func(packet wire.Layout) bool { return packet.(*message.Message).ID.Family() != message.Control },
	KeepAccounts: true,
	KeepMetadata: func(source, kept bundle.Metadata) {
		var servers message.Servers // which has room for numbers only
		if source.Decode(message.ServersKey, &servers) == nil && servers.Version == message.ServersVersion {
			kept[message.ServersKey] = servers
		}
	},
}
