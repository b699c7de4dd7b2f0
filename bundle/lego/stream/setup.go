package stream

import (
	"encoding/json"

	"brickshark/bundle"
)

// SetupCharacter is a character that a portable bundle carries for replays.
type SetupCharacter struct {
	Symbol      string `json:"symbol"`
	Placeholder int64  `json:"placeholder,string"`
	Name        string `json:"name"`
	XML         string `json:"xml"`
}

// Setup lists the readable characters of a bundle's "setup". Placeholders may be strings or numbers.
func Setup(metadata bundle.Metadata) (characters []SetupCharacter) {
	var setup struct {
		Characters []struct {
			Symbol, Name, XML string
			Placeholder       json.Number
		}
	}
	_ = metadata.Decode("setup", &setup) // the entries that fit are filled all the same
	for _, entry := range setup.Characters {
		if id, err := entry.Placeholder.Int64(); err == nil {
			characters = append(characters, SetupCharacter{entry.Symbol, id, entry.Name, entry.XML})
		}
	}
	return characters
}
