package voxel

// DefaultLimit is the memory, in bytes, that the blocks of one capture may take.
const DefaultLimit = 256 << 20

// What is counted against the limit, beside the bytes of each section.
const (
	changeBytes  = 48
	sectionBytes = 64
	columnBytes  = 768
)

// Store holds the sections of all worlds of a capture, each distinct one once. The zero value is ready for use.
type Store struct {
	Limit int // 0 means DefaultLimit

	bytes    int
	isFull   bool
	fullAt   int64
	sections []packed
	numbers  map[packed]int32
	packer   *packer
	scratch  *Cells
}

// NewHistory starts a world of which nothing is known.
func (s *Store) NewHistory() *History {
	if s.packer == nil {
		s.packer, s.scratch = new(packer), new(Cells)
		s.sections, s.numbers = []packed{allAir}, map[packed]int32{allAir: 0}
	}
	if s.Limit == 0 {
		s.Limit = DefaultLimit
	}
	return &History{Store: s, byID: map[ColumnID]*Column{}}
}

// Bytes is about how much memory the store's histories take.
func (s *Store) Bytes() int { return s.bytes }

// FullAt is the time of the first change that was refused for the limit. All later ones were refused too.
func (s *Store) FullAt() (time int64, isFull bool) { return s.fullAt, s.isFull }

func (s *Store) hasRoom(time int64) bool {
	if !s.isFull && s.bytes >= s.Limit {
		s.isFull, s.fullAt = true, time
	}
	return !s.isFull
}

// keep gives the number of a section. Air, which nil stands for, is 0.
func (s *Store) keep(cells *Cells) int32 {
	if cells == nil {
		return 0
	}
	bytes := s.packer.pack(cells)
	number, known := s.numbers[packed(bytes)]
	if !known {
		number = int32(len(s.sections))
		s.sections = append(s.sections, packed(bytes))
		s.numbers[s.sections[number]] = number
		s.bytes += len(bytes) + sectionBytes
	}
	return number
}
