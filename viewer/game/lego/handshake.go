package lego

import "brickshark/decode/lego/raknet"

// handshakeNames are for the messages that DarkflameServer's tools only number.
var handshakeNames = map[uint32]string{
	raknet.IDOpen: "OPEN REQUEST", raknet.IDOpened: "OPEN REPLY", raknet.IDConnect: "CONNECTION REQUEST",
	raknet.IDKeyOffer: "KEY OFFER", raknet.IDKeyAnswer: "KEY ANSWER", raknet.IDAttemptFailed: "ATTEMPT FAILED",
	raknet.IDAlreadyConnected: "ALREADY CONNECTED", raknet.IDFull: "SERVER FULL", raknet.IDBanned: "BANNED",
	raknet.IDWrongPassword: "WRONG RAKNET PASSWORD",
}
