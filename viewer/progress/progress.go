// Package progress says what a character had at any moment, and how that came about. The work is done when it is
// first asked for, not while a capture opens. It is not public API and may change.
package progress

import (
	"fmt"

	"brickshark/bundle"
	"brickshark/viewer/index"
	"brickshark/world3d"
)

// Bookkeeper is a game.Game that can follow what its characters have.
type Bookkeeper interface {
	NewBooks(x *index.Index) Books
}

// Books follow every character of a capture. They can be asked at any time, and take more records afterwards.
// In each question, records is how many of the capture's first records count.
type Books interface {
	// Add takes each record in turn, gaps included.
	Add(i int, record *bundle.Record)
	Sheet(player *world3d.Player, records int) Sheet
	Ledger(player *world3d.Player, records int) []LedgerLine
	// Revision differs between two moments if the sheet does.
	Revision(player *world3d.Player, records int) int
}

// New returns books that have seen no record yet.
func New(x *index.Index) (Books, error) {
	keeper, is := x.Game().(Bookkeeper)
	if !is {
		return nil, fmt.Errorf("coins, items and missions are not followed in captures of %s", x.Game().Terms().Title)
	}
	return keeper.NewBooks(x), nil
}

// Read goes through a whole capture.
func Read(x *index.Index) (Books, error) {
	books, err := New(x)
	if err != nil {
		return nil, err
	}
	return books, x.Scan(nil, func(i int, record *bundle.Record) error {
		books.Add(i, record)
		return nil
	})
}
