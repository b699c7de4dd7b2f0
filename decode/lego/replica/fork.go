package replica

// Fork gives a tracker with which another goroutine can Decode and Describe. Neither may Read while it is in use.
func (t *Tracker) Fork() *Tracker {
	fork := *t
	fork.fitter = fitter{}
	return &fork
}
