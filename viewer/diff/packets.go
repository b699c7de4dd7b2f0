package diff

import "brickshark/decode/wire"

// Value is one field of a packet, wherever it lies: in a component, a list, a name-value list or a save.
type Value struct {
	Path string
	Kind wire.Kind
	Data any // as wire.Field's Value
}

// Values lists what a packet says, in wire order and without its secrets.
func Values(data []byte, root *wire.Field) (values []Value) {
	for _, v := range flatten(data, root) {
		if v.kind != wire.Secret {
			values = append(values, Value{v.path, v.kind, v.data})
		}
	}
	return values
}

// Packets compares any two packets as they are: no IDs are paired up, and nothing but secrets is let pass.
// It also counts the fields that are the same.
func Packets(data [2][]byte, roots [2]*wire.Field) (differing []Field, same int) {
	var facts [2][]fact
	for side := range facts {
		for _, v := range flatten(data[side], roots[side]) {
			if v.kind != wire.Secret {
				facts[side] = append(facts[side], fact{value: v, canonical: jsonOf(v.data)})
			}
		}
	}
	differing, same = differingFields(facts[Recorded], facts[Replayed]), len(facts[Recorded])
	for _, field := range differing {
		if field.Recorded != "" {
			same--
		}
	}
	return differing, same
}
