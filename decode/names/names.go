// Package names is what any game calls its things. It is not public API and may change.
package names

// Names holds names by number. Any map can be nil.
type Names struct {
	Templates  map[int32]string // the classes of objects
	Worlds     map[int32]string // by zone
	Characters map[int64]string
}
