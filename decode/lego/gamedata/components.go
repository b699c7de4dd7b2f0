package gamedata

import "slices"

// A list in Tables.Components has an entry for each of a LOT's rows in ComponentsRegistry: its component_type, negated
// if its component_id is 0, since DarkflameServer passes over many such rows.

// IDsUnknown is a further entry in a list that was made without the component_id column, as all of version 1 were.
const IDsUnknown = 0

// TypeOf is the component type of an entry.
func TypeOf(entry int32) int32 { return max(entry, -entry) }

// ComponentTypes lists a LOT's component types, whatever their IDs.
func (t *Tables) ComponentTypes(lot int32) (types []int32) {
	for _, entry := range t.Components[lot] {
		if entry != IDsUnknown {
			types = append(types, TypeOf(entry))
		}
	}
	return types
}

// maxComponents keeps a made-up table from taking quadratic time. A LOT has a dozen at most.
const maxComponents = 256

// addComponent takes a row of ComponentsRegistry. As in DarkflameServer, the last row of a type counts.
func (t *Tables) addComponent(lot int32, row []any) {
	componentType, _ := row[1].(int64)
	entry, list := int32(componentType), t.Components[lot]
	if entry <= 0 || len(list) >= maxComponents {
		return
	}
	id, hasID := row[2].(int64)
	if hasID && id <= 0 {
		entry = -entry
	}
	if at := slices.IndexFunc(list, func(known int32) bool { return TypeOf(known) == TypeOf(entry) }); at >= 0 {
		list[at] = entry
	} else {
		list = append(list, entry)
	}
	if !hasID && !slices.Contains(list, IDsUnknown) {
		list = append(list, IDsUnknown)
	}
	t.Components[lot] = list
}

// upgradeFromVersion1 marks every list as made without IDs.
func (t *Tables) upgradeFromVersion1() {
	t.Version = Version
	for lot, types := range t.Components {
		t.Components[lot] = append(slices.DeleteFunc(types, func(entry int32) bool { return entry <= 0 }), IDsUnknown)
	}
}
