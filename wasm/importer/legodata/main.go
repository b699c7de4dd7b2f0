//go:build js && wasm

// Command legodata makes the engine's tables of a cdclient.fdb or a locale.xml.
package main

import (
	"brickshark/decode/lego/gamedata/load/nosqlite"
	"brickshark/wasm/browser"
)

func main() { browser.ServeGameData(nosqlite.Read) }
