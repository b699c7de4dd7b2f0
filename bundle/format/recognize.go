package format

import (
	"fmt"
	"io"
	"strings"

	"brickshark/bundle"
)

// Recognizer is a game with files other than captures, which a user may drop on the page.
type Recognizer interface {
	// Recognize gets up to 4096 bytes, and gives no Kind to a file that is not the game's.
	Recognize(start []byte, size int64) Recognized
	// Recognizes names those files for the user, each with its article.
	Recognizes() []string
}

// ZipRecognizer is a Recognizer with files that are zips. Only their ends say what they hold.
type ZipRecognizer interface {
	// RecognizeZip gives no Kind to a zip that is not such a file.
	RecognizeZip(file *io.SectionReader) Recognized
}

// Recognized is what the page is told of a dropped file.
type Recognized struct {
	Kind     Kind   `json:"kind"`
	Importer string `json:"importer"` // the folder in wasm/importer of the program that reads it; "" for the engine
}

// Kind says what the page is to do with a file.
type Kind string

// The kinds.
const (
	KindBundle   Kind = "bundle"
	KindZip      Kind = "zip"
	KindForeign  Kind = "foreign" // a pcap or a compressed file
	KindGameData Kind = "gameData"
	KindModel    Kind = "model"
	KindKeys     Kind = "keys"

	KindGround    Kind = "ground" // of one zone
	KindGroundZip Kind = "groundZip"
)

// Recognize asks the games about a file that is of no Format.
func Recognize[Game any](file *io.SectionReader, games []Game) (Recognized, error) {
	start, err := io.ReadAll(io.LimitReader(file, 4096))
	switch format := Of(start); {
	case err != nil:
		return Recognized{}, err
	case len(start) == 0:
		return Recognized{}, bundle.ErrEmpty
	case format == Bundle:
		return Recognized{Kind: KindBundle}, nil
	case format == Zip:
		for _, game := range Among[ZipRecognizer](games) {
			if found := game.RecognizeZip(file); found.Kind != "" {
				return found, nil
			}
		}
		return Recognized{Kind: KindZip, Importer: "captures"}, nil
	case format.IsPcap():
		return Recognized{Kind: KindForeign, Importer: "captures"}, nil
	case format.NeedsConverting():
		return Recognized{Kind: KindForeign, Importer: "compressed"}, nil
	}
	known := []string{"a bundle", "a pcap", "a traffic zip"}
	for _, game := range Among[Recognizer](games) {
		if found := game.Recognize(start, file.Size()); found.Kind != "" {
			return found, nil
		}
		known = append(known, game.Recognizes()...)
	}
	if IsKeys(start) {
		return Recognized{Kind: KindKeys, Importer: "captures"}, nil
	}
	last := len(known) - 1
	return Recognized{}, fmt.Errorf("the file is not %s or %s", strings.Join(known[:last], ", "), known[last])
}

// Among lists the games that implement one of this package's interfaces.
func Among[Interface, Game any](games []Game) (found []Interface) {
	for _, game := range games {
		if implementer, is := any(game).(Interface); is {
			found = append(found, implementer)
		}
	}
	return found
}
