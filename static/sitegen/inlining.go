package main

// Inlining makes up a tenth of the engine. So it is kept only where it makes opening, filtering or drawing quicker.
// The filter and LEGO Universe's layouts also run for each record, but gain too little for the 110 KB that they would add.
var (
	notInlined = []string{
		"brickshark/...", "github.com/hack-pad/...", "golang.org/x/text/...", "github.com/klauspost/compress/zip",
		"context", "crypto/...", "encoding/csv", "encoding/json", "encoding/xml", "fmt", "log", "net/...", "os", "reflect",
		"regexp/syntax", "text/...", "time", "unique",
		"github.com/klauspost/compress/fse", "github.com/klauspost/compress/huff0", "github.com/klauspost/compress/zstd", // for clip links
		"internal/bisect", "internal/fmtsort", "internal/godebug", "internal/poll", "io/fs", "math/big", "path/...",
		"runtime/debug", "syscall",
	}
	inlinedEvenSo = []string{
		"brickshark/bundle", "brickshark/bundle/column", "brickshark/bundle/estimated", "brickshark/bundle/lego/stream",
		"brickshark/decode/wire", "brickshark/decode/names", "brickshark/decode/recent",
		"brickshark/decode/asheron/message", "brickshark/decode/lego/ldf", "brickshark/decode/lego/replica",
		"brickshark/decode/minecraft/chunk", "brickshark/decode/minecraft/packet", "brickshark/decode/minecraft/stream",
		"brickshark/viewer/game", "brickshark/viewer/index", "brickshark/viewer/game/lego/reading",
		"brickshark/world3d", "brickshark/world3d/render", "brickshark/world3d/voxel", "brickshark/world3d/lego/scene",
		"crypto/internal/fips140/sha256",
	}
)

// inliningFlags relies on the last flag that matches a package winning.
func inliningFlags() (flags []string) {
	for _, pattern := range notInlined {
		flags = append(flags, "-gcflags="+pattern+"=-l")
	}
	for _, pattern := range inlinedEvenSo {
		flags = append(flags, "-gcflags="+pattern+"=")
	}
	return flags
}
