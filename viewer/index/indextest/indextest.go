// Package indextest opens captures for tests.
package indextest

import (
	"bytes"
	"sync"

	"brickshark/decode/fixtures"
	"brickshark/decode/lego/gamedata"
	"brickshark/decode/lego/gamedata/fdb"
	"brickshark/viewer/game/all"
	"brickshark/viewer/index"
)

// Tables is the game data of fixtures.Runs.
var Tables = sync.OnceValue(func() *gamedata.Tables {
	return fixtures.Must(gamedata.FromDatabase(fdb.New(fixtures.Read("cdclient.fdb"))))
})

// With indexes a whole bundle. tables may be nil.
func With(tables *gamedata.Tables, file []byte) *index.Index {
	x := fixtures.Must(index.Open(bytes.NewReader(file), int64(len(file)), all.Games, tables))
	return fixtures.Must(x, x.Finish())
}

// Open is With Tables.
func Open(file []byte) *index.Index { return With(Tables(), file) }

// Run opens one of fixtures.Runs.
func Run(name string) *index.Index { return Open(fixtures.Read(name + ".bundle")) }
