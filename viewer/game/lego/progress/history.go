package progress

import "sort"

// fact is a value, and the record that gave it.
type fact[T any] struct {
	value    T
	index    int
	doubtful bool // it was worked out from a value that was outdated
}

// history is the values that one thing has had, in the order of their records.
type history[T any] []fact[T]

// before is the last fact among the first records of the capture.
func (h history[T]) before(records int) (_ fact[T], found bool) {
	after := sort.Search(len(h), func(n int) bool { return h[n].index >= records })
	if after == 0 {
		return fact[T]{}, false
	}
	return h[after-1], true
}

func (h history[T]) latest() (_ fact[T], found bool) {
	if len(h) == 0 {
		return fact[T]{}, false
	}
	return h[len(h)-1], true
}

func (h history[T]) with(i int, value T) history[T] {
	return append(h, fact[T]{value: value, index: i})
}

// stay is a character's state from one save up to the next. The first of a character has no save.
type stay struct {
	start int // its record
	saved bool

	coins, level, score history[int64]
	sizes               map[int32]history[int64]
	stacks              map[int64]history[stack]
	worn                map[int64]history[wearing]
	wornLists           history[struct{}] // the records that settled all that is worn
	missions            map[int32]history[mission]
	tasks               map[taskKey]history[maybe]
	flags, emotes       map[int64]history[bool]
	losses              history[string] // why packets are missing, as a phrase
}

func newStay(start int) *stay {
	return &stay{
		start: start, sizes: map[int32]history[int64]{}, stacks: map[int64]history[stack]{}, worn: map[int64]history[wearing]{},
		missions: map[int32]history[mission]{}, tasks: map[taskKey]history[maybe]{},
		flags: map[int64]history[bool]{}, emotes: map[int64]history[bool]{},
	}
}

// maybe is a number that can be unknown.
type maybe struct {
	number int64
	known  bool
}

func known(number int64) maybe { return maybe{number, true} }

func (m maybe) plus(more int64) maybe {
	if !m.known {
		return m
	}
	return known(m.number + more)
}

func (m maybe) pointer() *int64 {
	if !m.known {
		return nil
	}
	return &m.number
}

type stack struct {
	lot, inventory, slot int32
	count                maybe
}

func (s stack) isGone() bool { return s.count.known && s.count.number <= 0 }

type wearing struct {
	lot int32
	on  bool
}

type mission struct {
	state       int32
	completions maybe
}

type taskKey struct {
	mission int32
	number  int
}

// isOutdated reports whether, of the first records of the capture, some that could have changed a fact are missing.
func isOutdated[T any](s *stay, f fact[T], records int) bool {
	loss, lost := s.losses.before(records)
	return f.doubtful || lost && loss.index >= f.index
}

// isWhole reports whether what the stay does not list is known not to be there.
func (s *stay) isWhole(records int) bool {
	_, lost := s.losses.before(records)
	return s.saved && !lost
}

// current is a number as it is known after record i.
func (s *stay) current(h history[int64], i int) maybe {
	if f, found := h.latest(); found && !isOutdated(s, f, i+1) {
		return known(f.value)
	}
	return maybe{}
}

// restated adds what record i says outright. A value that is only repeated keeps its first record.
func restated[T comparable](s *stay, h history[T], i int, value T) history[T] {
	if f, found := h.latest(); found && f.value == value && !isOutdated(s, f, i+1) {
		return h
	}
	return h.with(i, value)
}

// derived adds a value that record i makes of the one before, and so is no surer than that.
func derived[T any](s *stay, h history[T], i int, value T) history[T] {
	f, found := h.latest()
	return append(h, fact[T]{value, i, found && isOutdated(s, f, i+1)})
}
