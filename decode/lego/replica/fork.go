package replica

import "slices"

// Fork gives a tracker with which another goroutine can Decode and Describe. Neither may Read while it is in use.
func (t *Tracker) Fork() *Tracker {
	fork := *t
	fork.fitter = fitter{}
	return &fork
}

// Snapshot is Fork for a tracker that goes on reading. It costs a copy of the objects.
func (t *Tracker) Snapshot() *Tracker {
	fork := t.Fork()
	fork.objects = slices.Clone(t.objects)
	return fork
}

// Objects lists the objects by number.
func (t *Tracker) Objects() []Object { return t.objects }

// ReadsLike reports whether an object's packets decode as they did in an earlier state of it.
func (o *Object) ReadsLike(earlier *Object) bool {
	return o.candidates == earlier.candidates && o.settled == earlier.settled
}
