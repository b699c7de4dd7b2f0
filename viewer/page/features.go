package page

// feature is what a part of the page keeps for a capture, and what that rests on.
type feature struct{ basis, state any }

// stateOf is what a feature keeps for a capture. It starts over from zero when the index does, but not when the file
// grows.
func stateOf[State any](c *capture) *State { return stateOn[State](c, c.Edition()) }

// stateOfWhole also starts over when the file grows. It is for work that draws conclusions at the last record.
func stateOfWhole[State any](c *capture) *State {
	type whole struct {
		edition any
		records int
	}
	return stateOn[State](c, whole{c.Edition(), c.Len()})
}

func stateOn[State any](c *capture, basis any) *State {
	key := (*State)(nil)
	if c.features == nil {
		c.features = map[any]feature{}
	}
	if c.features[key].basis != basis {
		c.features[key] = feature{basis, new(State)}
	}
	return c.features[key].state.(*State)
}
