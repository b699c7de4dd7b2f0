package amf3

import "brickshark/decode/wire"

// keyKinds gives the meaning of the strings under the keys that servers and clients are known to send.
var keyKinds = map[string]wire.Kind{
	"objectID":   wire.ObjectID,
	"BehaviorID": wire.StoredID,
	"behaviorID": wire.StoredID,
	"id":         wire.StoredID,

	"Type":           wire.GameText,
	"__callbackID__": wire.GameText,
	"state":          wire.GameText,
	"type":           wire.GameText,
}

// KindOf is what a string under a key means. Under an unknown key it counts as typed, so that nothing personal is
// missed. IDs are decimal text.
func KindOf(key string) wire.Kind {
	if kind, known := keyKinds[key]; known {
		return kind
	}
	return wire.Typed
}
