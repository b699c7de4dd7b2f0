package cli

import (
	"os"
	"runtime/debug"

	"github.com/spf13/cobra"
)

// CollectEarly tunes the garbage collector for a large input. An index is about as large as its file, and is mostly
// columns that the collector need not look into. So collecting early is cheap, and keeps garbage from doubling it.
func CollectEarly(_ *cobra.Command, args []string) {
	const garbage, least = 40 << 20, 20
	var size int64
	for _, path := range args {
		if info, err := os.Stat(path); err == nil {
			size = max(size, info.Size())
		}
	}
	if size > garbage && os.Getenv("GOGC") == "" {
		debug.SetGCPercent(max(int(100*garbage/size), least))
	}
}
