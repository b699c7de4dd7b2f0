package lego

import (
	"io"

	"brickshark/bundle/format"
	"brickshark/bundle/lego/pcapimport"
	"brickshark/decode/lego/raknet"
)

var _ format.KeyedPcapImporter = Game{}

// handshakeNames are for the messages that DarkflameServer's tools only number.
var handshakeNames = map[uint32]string{
	raknet.IDOpen: "OPEN REQUEST", raknet.IDOpened: "OPEN REPLY", raknet.IDConnect: "CONNECTION REQUEST",
	raknet.IDKeyOffer: "KEY OFFER", raknet.IDKeyAnswer: "KEY ANSWER", raknet.IDAttemptFailed: "ATTEMPT FAILED",
	raknet.IDAlreadyConnected: "ALREADY CONNECTED", raknet.IDFull: "SERVER FULL", raknet.IDBanned: "BANNED",
	raknet.IDWrongPassword: "WRONG RAKNET PASSWORD",
}

func (g Game) Title() string { return g.Terms().Title }

func (Game) ImportKeyedPcap(out io.Writer, frames format.Frames, keys []format.Key) ([]string, error) {
	return pcapimport.Import(out, frames, keys)
}
