//go:build js && wasm

// Command legosqlite makes the engine's tables of a CDServer.sqlite, or of the properties in the server's own database.
// It stands alone because SQLite is so large.
package main

import (
	"io"

	"brickshark/decode/lego/gamedata"
	"brickshark/decode/lego/gamedata/sqlite"
	"brickshark/wasm/browser"
)

func main() {
	browser.ServeGameData(func(file io.ReaderAt, size int64) (any, error) {
		return sqlite.ReadEither(file, size, func(tables *gamedata.Tables) { browser.AnswerEarly(tables) })
	})
}
