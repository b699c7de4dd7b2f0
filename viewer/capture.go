// Package viewer answers questions about a capture of LEGO Universe, or a bundle of Asheron's Call: what each packet
// said, and who was where. Its JSON is that of DarkflameServer's capture tools.
//
// This package is public API; its subpackages are not.
package viewer

import (
	"context"
	"io"

	"brickshark/bundle"
	"brickshark/viewer/game"
	"brickshark/viewer/game/all"
	"brickshark/viewer/index"
)

// Options are the optional inputs of Open and NewStream.
type Options struct {
	// GameData lets replica components be decoded, and names objects and zones. Later entries win over earlier ones.
	GameData []*GameData
	// Progress is called now and then with the share of the work done, from 0 to 1.
	Progress func(done float64)
	// ClientFolder is the path of LEGO Universe's client. A Stream then has the objects of its levels too.
	ClientFolder string
}

func (o *Options) layers() (layers []game.Data) {
	for _, data := range o.GameData {
		layers = append(layers, data.tables)
	}
	return layers
}

// Capture is an open bundle. It reads from its file on demand, and is not safe for concurrent use.
type Capture struct {
	index *index.Index
}

// Open indexes the bundle in the first size bytes of file. A bundle that is cut short opens, with a notice.
func Open(ctx context.Context, file io.ReaderAt, size int64, options Options) (*Capture, error) {
	x, err := index.Build(ctx, file, size, all.Games, options.layers(), options.Progress)
	if err != nil {
		return nil, err
	}
	return &Capture{x}, nil
}

// Len is the number of records, gaps included.
func (c *Capture) Len() int { return c.index.Len() }

// Metadata is the bundle's JSON object.
func (c *Capture) Metadata() bundle.Metadata { return c.index.Metadata() }

// Notices are sentences about what is wrong with the file.
func (c *Capture) Notices() []string { return c.index.Notices() }

// Counts gives the number of records of each name. Gaps count under the empty name.
func (c *Capture) Counts() map[string]int {
	counts := map[string]int{}
	for _, kind := range c.index.Kinds() {
		if kind.Count > 0 {
			counts[kind.Name] += kind.Count
		}
	}
	return counts
}
