package ldf

import (
	"slices"
	"strings"

	"brickshark/decode/wire"
)

// besideTyped is the keys of a model's settings, other than those that start with "userModel".
var besideTyped = []string{"blueprintid", "componentWhitelist", "modelBehaviors", "modelType", "propertyObjectID"}

// ContinuesTyped reports whether what looks like an entry, in a list's text form, is taken for more of the text before
// it. Values are not escaped, so a player can type a separator and "key=1:5550123" into a model's description.
func ContinuesTyped(keyBefore, key string) bool {
	return keyKinds[keyBefore] == wire.Typed && !strings.HasPrefix(key, "userModel") && !slices.Contains(besideTyped, key)
}

// withTypedJoined has the same text form.
func (list Entries) withTypedJoined() (joined Entries) {
	for len(list) > 0 {
		first, n := list[0], 1
		for (first.Type == Wide || first.Type == Narrow) && n < len(list) && ContinuesTyped(first.Key.Value, list[n].Key.Value) {
			n++
		}
		if n > 1 {
			first.Text = wire.NewText(first.Text.Value + "\n" + list[1:n].Format())
		}
		joined, list = append(joined, first), list[n:]
	}
	return joined
}
