package lego

import (
	"strings"

	"brickshark/bundle"
	"brickshark/bundle/lego/stream"
	"brickshark/decode/lego/replica"
	"brickshark/decode/wire"
	"brickshark/viewer/game"
)

// headerGroup is the one group of the server's that is not a component.
const headerGroup = "Object"

func (Game) Merge(record *bundle.Record, description *wire.Description, state game.State) {
	switch {
	case stream.Tracked(record):
		mergeReplica(replica.Op(record.Data[0]), description.Root, description.Status == wire.Exact, state)
	case record.FromClient() && !replica.Is(record.Data) && description.Failure == nil:
		mergeClaim(description.Root, state)
	}
}

func mergeClaim(root *wire.Field, state game.State) {
	for _, f := range root.Children {
		if part, isValue := strings.CutPrefix(f.Under, "update"); isValue {
			// The parts for platforms and cars are shown only while they are sent.
			name := strings.TrimPrefix(part+"."+f.Name, ".")
			if part != "" && f.Defaulted {
				state.Forget(game.Claimed, name)
			} else {
				state.Set(game.Claimed, name, f)
			}
		}
	}
	state.Moved(game.Claimed)
}

func mergeReplica(op replica.Op, root *wire.Field, exact bool, state game.State) {
	for _, f := range root.Children {
		switch {
		case f.Framing || f.Failed || f.Kind == wire.Handle || strings.HasPrefix(f.Name, "("):
		case f.Name == "components":
			for _, component := range f.Children {
				if exact {
					mergeComponent(component, state)
				}
			}
		case f.Name == "parentChild":
			mergeComponent(f, state)
		case op == replica.Construction && f.Name != "objectID" && f.Name != "lot":
			state.Set(headerGroup, f.Name, f)
		}
	}
	if op == replica.Construction && exact {
		state.Made()
	}
}

func mergeComponent(component *wire.Field, state game.State) {
	moved := false
	for _, f := range component.Children {
		if !f.Framing {
			state.Set(component.Name, f.Name, f)
			moved = moved || f.Name == "position"
		}
	}
	if !moved || component.Child("onGround") == nil {
		return
	}
	// A frame of motion is sent whole: a velocity that it leaves out is zero, and a platform has been left.
	for _, name := range [...]string{"velocity", "angularVelocity"} {
		if f := component.Child(name); f == nil || f.Framing {
			state.Set(component.Name, name, &wire.Field{Value: wire.Vec3{}})
		}
	}
	state.Forget(component.Name, "localSpace")
	state.Moved(component.Name)
}
