package game

// Landmarker is a Reading with moments of its own for the timeline.
type Landmarker interface {
	// Landmarks are in order of time.
	Landmarks() []Landmark
}

// Landmark is a labelled record.
type Landmark struct {
	Time    int64 // the record's
	Label   string
	Trouble bool
}
