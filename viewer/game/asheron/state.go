package asheron

import (
	"cmp"
	"fmt"

	"brickshark/bundle"
	"brickshark/decode/asheron/message"
	"brickshark/decode/wire"
	"brickshark/viewer/game"
)

const physicsGroup = "Physics"

// An object's description has a part for each group, named one way when it is created and another when it is updated.
var groups = map[string]string{
	"physicsDescription": physicsGroup, "physicsDesc": physicsGroup, "weenieDescription": "Description", "weenieDesc": "Description",
}

func (Game) Merge(record *bundle.Record, description *wire.Description, state game.State) {
	if description.Status != wire.Exact {
		return
	}
	id, root := message.Identify(record.Data), description.Root
	if table, _, isChange := propertyChange(id.Name()); isChange {
		mergeProperty(table, root, state)
		return
	}
	for _, part := range root.Children {
		for _, f := range part.Children {
			if group := groups[part.Name]; group != "" && !f.Framing && f.Name != "position" {
				state.Set(group, f.Name, f)
			}
		}
	}
	if record.FromClient() {
		mergePosition(game.Claimed, root, state)
	} else {
		mergePosition(physicsGroup, root, state)
	}
	if id == message.IDCreateObject {
		state.Made()
	}
}

// mergeProperty has a group for each of the game's tables of properties. A removal has its key as "type".
func mergeProperty(table string, root *wire.Field, state game.State) {
	key := cmp.Or(root.Child("key"), root.Child("type"))
	if key == nil {
		return
	}
	name := cmp.Or(key.Label, fmt.Sprint(key.Value))
	if value := root.Child("value"); value != nil {
		state.Set(table, name, value)
	} else {
		state.Forget(table, name)
	}
}

// mergePosition gives the place in world coordinates, so that a plot and the speed carry on across landblocks.
func mergePosition(group string, root *wire.Field, state game.State) {
	position := root
	for _, name := range []string{"physicsDescription", "physicsDesc", "moveToState", "jump"} {
		position = cmp.Or(position.Child(name), position)
	}
	position = position.Child("position")
	if position == nil {
		return
	}
	var cell *wire.Field
	position.Walk(func(f *wire.Field) {
		if f.Name == "landcell" {
			cell = f
		} else if origin, isPlace := f.Value.(wire.Vec3); isPlace && cell != nil {
			number, _ := cell.Value.(int64)
			state.Set(group, "landcell", &wire.Field{Value: fmt.Sprintf("%08X", number), Kind: wire.GameText})
			state.Set(group, "position", &wire.Field{Value: inWorld(uint32(number), origin)})
			state.Moved(group)
			cell = nil
		}
	})
}
