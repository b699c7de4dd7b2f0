package ldf

import (
	"strings"

	"brickshark/decode/wire"
)

// keyKinds gives the meaning of the keys that servers are known to send.
var keyKinds = map[string]wire.Kind{
	"accountID": wire.Account,
	"name":      wire.PlayerName,
	"objid":     wire.CharacterID,
	"template":  wire.LOT,
	"xmlData":   wire.Document,

	"CharacterID": wire.CharacterID,
	"playerName":  wire.PlayerName,
	"LastPlayed":  wire.Clock,
	"RowNumber":   wire.Plain,

	"renter":           wire.CharacterID,
	"PropertyOwnerID":  wire.CharacterID,
	"blueprintid":      wire.StoredID,
	"propertyObjectID": wire.ObjectID,
	"userModelID":      wire.StoredID,
	"userModelName":    wire.Typed,
	"userModelDesc":    wire.Typed,

	"assemblyPartLOTs":     wire.GameText,
	"attached_path":        wire.GameText,
	"custom_script_client": wire.GameText,
	"custom_script_server": wire.GameText,
	"groupID":              wire.GameText,
}

// Kind is what the entry's value means. Under an unknown key, text counts as typed and a 64-bit number as an
// object ID, so that nothing personal is missed.
func (e *Entry) Kind() wire.Kind {
	// Leaderboards have keys such as "Result[0].Row[3].name".
	if kind, known := keyKinds[e.Key.Value[strings.LastIndexByte(e.Key.Value, '.')+1:]]; known {
		return kind
	}
	switch e.Type {
	case Wide, Narrow:
		return wire.Typed
	case U64, ID:
		return wire.ObjectID
	default:
		return wire.Plain
	}
}
