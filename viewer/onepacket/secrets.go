package onepacket

import (
	"hash/maphash"
	"slices"

	"brickshark/decode/wire"
)

// secret is enough of a hidden field to tell it from another, within this run of the program.
type secret struct {
	name   string
	digest uint64
}

var seed = maphash.MakeSeed()

// secretsOf takes a packet's bytes, its fields and, if it read exactly, its layout.
func secretsOf(data []byte, root *wire.Field, layout wire.Layout) (secrets []secret) {
	if layout != nil {
		// Clients leave stray bytes after a text's end, and those do not make it another password.
		wire.EachText(layout, func(kind wire.Kind, text *wire.Text) {
			if kind == wire.Secret {
				text.Overwrite(text.Value)
			}
		})
		if clean, _, err := wire.Encode(layout); err == nil && len(clean) == len(data) {
			data = clean
		}
	}
	root.Walk(func(f *wire.Field) {
		if f.Kind == wire.Secret && f.End > f.Start {
			secrets = append(secrets, secret{f.Name, maphash.Bytes(seed, bitsOf(data, f.Start, f.End))})
		}
	})
	return secrets
}

// differingSecrets names those that only one side has, or that the sides have differently.
func differingSecrets(a, b []secret) (names []string) {
	for _, s := range slices.Concat(a, b) {
		if slices.Contains(a, s) != slices.Contains(b, s) && !slices.Contains(names, s.name) {
			names = append(names, s.name)
		}
	}
	return names
}
