package voxel

import (
	"math/rand/v2"
	"slices"
	"testing"
)

func randomCells(random *rand.Rand, kinds int) *Cells {
	cells := new(Cells)
	for i := range cells {
		cells[i] = Block(random.IntN(kinds) * 13)
	}
	return cells
}

func TestPackingLosesNothingAndIsSmall(t *testing.T) {
	random, p := rand.New(rand.NewPCG(1, 2)), new(packer)
	for kinds, most := range map[int]int{1: 3, 2: 517, 3: 1031, 16: 2081, 17: 4131, 256: 4609, 3000: 14193} {
		cells, back := randomCells(random, kinds), new(Cells)
		section := packed(p.pack(cells))
		section.unpack(back)
		if *cells != *back {
			t.Fatalf("%d kinds: the blocks differ", kinds)
		}
		for cell := 0; cell < len(cells); cell += 37 {
			if got, want := section.at(cell), cells[cell]; got != want {
				t.Fatalf("got %v, want %v", got, want)
			}
		}
		if got := len(section); got > most {
			t.Errorf("it takes %d bytes", got)
		}
	}
}

// The model is a plain copy of one section after each step. There are enough steps for several snapshots.
func TestAHistoryAgreesWithCopiesAtEveryTime(t *testing.T) {
	random, history := rand.New(rand.NewPCG(3, 4)), new(Store).NewHistory()
	id, copies := ColumnID{-2, 5}, []Cells{}
	place := func(cell int) Position { return Position{-32 + cell&15, 48 + cell>>8, 80 + cell>>4&15} }
	var now Cells
	for time := range int64(1200) {
		if time%700 == 0 {
			now = *randomCells(random, 5)
			history.Load(time, id, &[Levels]*Cells{3: &now}, true)
		} else {
			cell := random.IntN(300) * 13
			now[cell] = Block(random.IntN(4))
			history.Set(time, 0, place(cell), now[cell])
		}
		copies = append(copies, now)
	}
	for time := range copies {
		if !history.Column(id).Read(int64(time), 3, &now) {
			t.Fatal("the section is empty")
		}
		if copies[time] != now {
			t.Fatalf("at %d: the blocks differ", time)
		}
		cell := random.IntN(300) * 13
		block, known := history.At(int64(time), place(cell))
		if !known {
			t.Fatal("a block is unknown")
		}
		if got, want := block, copies[time][cell]; got != want {
			t.Fatalf("got %v, want %v", got, want)
		}
	}
	_, known := history.At(-1, place(0))
	if known {
		t.Error("a block is known before it was sent")
	}
}

func TestWhatTwoSawHappensOnce(t *testing.T) {
	history, at := new(Store).NewHistory(), Position{1, 2, 3}
	ground := &[Levels]*Cells{{0: 7}}
	history.Load(0, ColumnID{}, ground, true)
	history.Load(5, ColumnID{}, ground, true)
	// The second viewer lags: it hears of the block only when that has gone again.
	for i, block := range []Block{9, Air, 9, Air} {
		history.Set(int64(10+i), i/2, at, block)
	}
	// Later it is the only one there.
	history.Set(20, 1, at, 9)
	var times []int64
	for change := range history.Changes(-1, 100) {
		times = append(times, change.Time)
	}
	if got, want := times, []int64{0, 10, 11, 20}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestAColumnSentAgainChangesOnlyWhereItDiffers(t *testing.T) {
	history := new(Store).NewHistory()
	history.Load(0, ColumnID{}, &[Levels]*Cells{{1}, {2}, {3}}, true)
	history.Load(1, ColumnID{}, &[Levels]*Cells{1: {4}}, false)
	history.Load(2, ColumnID{}, &[Levels]*Cells{{1}, {4}}, true)
	var seen [][3]Block
	for time := range int64(3) {
		var blocks [3]Block
		for level := range blocks {
			blocks[level], _ = history.At(time, Position{Y: level * Side})
		}
		seen = append(seen, blocks)
	}
	if got, want := seen, [][3]Block{{1, 2, 3}, {1, 4, 3}, {1, 4, Air}}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
	if got := len(slices.Collect(history.Changes(0, 2))); got != 2 {
		t.Errorf("there are %d", got)
	}
}

func TestOfAColumnThatWasNeverSentOnlyTheChangedBlocksAreKnown(t *testing.T) {
	history := new(Store).NewHistory()
	history.Set(1, 0, Position{X: 1}, Air)
	history.Set(1, 0, Position{Y: Height}, 5)
	for at, want := range map[Position]bool{{X: 1}: true, {X: 2}: false, {Y: Height}: false} {
		_, known := history.At(1, at)
		if known != want {
			t.Errorf("%v: got %v", at, known)
		}
	}
}

func TestEqualSectionsAreStoredOnceAndAFullStoreSaysSinceWhen(t *testing.T) {
	random, store := rand.New(rand.NewPCG(5, 6)), &Store{Limit: 150_000}
	history, same := store.NewHistory(), randomCells(random, 200)
	for x := range int32(100) {
		if history.Load(0, ColumnID{X: x}, &[Levels]*Cells{same, same}, true) == nil {
			t.Fatal("the store is full of equal sections")
		}
	}
	last := int64(1)
	for history.Load(last, ColumnID{}, &[Levels]*Cells{randomCells(random, 200)}, true) != nil {
		last++
	}
	history.Set(last+1, 0, Position{}, 1)
	since, isFull := store.FullAt()
	if !isFull {
		t.Error("the store is not full")
	}
	if got, want := since, last; got != want {
		t.Errorf("got %v, want %v", got, want)
	}
	if got := store.Bytes(); got >= 155_000 {
		t.Errorf("it takes %d bytes", got)
	}
	if got := slices.Collect(history.Changes(last-1, Never)); len(got) > 0 {
		t.Errorf("got %v", got)
	}
}
