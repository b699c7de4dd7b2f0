package reading

import (
	"fmt"
	"slices"

	"brickshark/viewer/index"
)

var nothing = New(nil, nil)

// Of is what is known of a capture as one of LEGO Universe. For another game's, that is nothing.
func Of(x *index.Index) *Reading {
	if r, is := x.Reading().(*Reading); is {
		return r
	}
	return nothing
}

// IsLego reports whether a capture is of LEGO Universe.
func IsLego(x *index.Index) bool { return Of(x) != nothing }

// RequireLego is an error for a capture of another game. what is a job, such as "replayed".
func RequireLego(x *index.Index, what string) error {
	if IsLego(x) {
		return nil
	}
	return fmt.Errorf("a capture of %s cannot be %s; that is only for LEGO Universe", x.Game().Terms().Title, what)
}

// Characters lists every character ID that the capture shows or names, in order.
func (r *Reading) Characters() []int64 {
	characters := r.Builder.Characters()
	for _, world := range r.Properties.Worlds {
		for _, info := range world.Infos {
			characters = append(characters, info.OwnerID)
		}
	}
	slices.Sort(characters)
	return slices.DeleteFunc(slices.Compact(characters), func(id int64) bool { return id == 0 })
}
