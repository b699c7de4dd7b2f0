package bundle

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"
)

// Metadata is a bundle's JSON object. Every key is optional and unknown ones are kept. Numbers are read as
// json.Number, so none loses digits on the way through.
type Metadata map[string]any

// OriginLive is the "origin" of a capture of the original game. Its times are invented or estimated.
const OriginLive = "live-2014"

// Decode unmarshals the value under key into target, and leaves target alone if there is no such key.
func (m Metadata) Decode(key string, target any) error {
	value, found := m[key]
	if !found {
		return nil
	}
	text, err := json.Marshal(value)
	if err == nil {
		err = json.Unmarshal(text, target)
	}
	if err != nil {
		return fmt.Errorf("metadata key %q: %w", key, err)
	}
	return nil
}

// JSON is the metadata as DarkflameServer writes it: no whitespace, keys sorted at every level, and only the
// escapes that JSON demands.
func (m Metadata) JSON() ([]byte, error) {
	if m == nil {
		return []byte("{}"), nil
	}
	// Going through maps sorts the fields of any struct among the values too.
	unsorted, err := json.Marshal(map[string]any(m))
	if err != nil {
		return nil, err
	}
	sorted, err := parseMetadata(unsorted)
	if err != nil {
		return nil, err
	}
	var text strings.Builder
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(sorted); err != nil {
		return nil, err
	}
	return []byte(lineSeparators.Replace(strings.TrimSuffix(text.String(), "\n"))), nil
}

// encoding/json always escapes these two characters. The first pair steps over escaped backslashes.
var lineSeparators = strings.NewReplacer(`\\`, `\\`, `\u2028`, "\u2028", `\u2029`, "\u2029")

func parseMetadata(text []byte) (Metadata, error) {
	decoder := json.NewDecoder(bytes.NewReader(text))
	decoder.UseNumber()
	var value any
	if err := decoder.Decode(&value); err != nil {
		return nil, fmt.Errorf("%w: it is not valid JSON (%w)", ErrMetadata, err)
	}
	if _, err := decoder.Token(); !errors.Is(err, io.EOF) {
		return nil, fmt.Errorf("%w: something follows its JSON", ErrMetadata)
	}
	object, isObject := value.(map[string]any)
	if !isObject {
		return nil, fmt.Errorf("%w: it is not a JSON object", ErrMetadata)
	}
	return object, nil
}
