//go:build js && wasm

// Command legosqlite makes the engine's tables of a CDServer.sqlite, or of the properties in the server's own database.
// It stands alone because SQLite is so large.
package main

import (
	"brickshark/decode/lego/gamedata/sqlite"
	"brickshark/wasm/browser"
)

func main() { browser.ServeGameData(sqlite.ReadEither) }
