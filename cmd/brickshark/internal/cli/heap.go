package cli

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"sync/atomic"

	"github.com/spf13/cobra"
)

// CollectEarly keeps garbage from doubling a large heap, unless GOGC is set. An index is mostly columns that the collector
// need not look into, so the room for garbage goes by the rest. Collecting then takes the same share of the time at any
// size.
func CollectEarly() {
	if os.Getenv("GOGC") == "" {
		afterEachCollection(fitRoomToHeap)
	}
}

var savesMemory atomic.Bool

// SaveMemory halves the room for garbage. It is the PreRun of a command that keeps much beside its index.
func SaveMemory(*cobra.Command, []string) { savesMemory.Store(true) }

func fitRoomToHeap() {
	const leastRoom, leastPercent = 24 << 20, 2
	heap := []metrics.Sample{{Name: "/gc/heap/live:bytes"}, {Name: "/gc/scan/heap:bytes"}}
	metrics.Read(heap)
	live, withPointers := heap[0].Value.Uint64(), heap[1].Value.Uint64()
	room := 2 * withPointers
	if savesMemory.Load() {
		room = withPointers
	}
	percent := 100 * max(room, leastRoom) / max(live, 1)
	debug.SetGCPercent(int(min(max(percent, leastPercent), 100)))
}

func afterEachCollection(run func()) {
	garbage := new(*int) // with a pointer, it shares its memory with nothing that could outlive it
	runtime.AddCleanup(garbage, func(run func()) {
		run()
		afterEachCollection(run)
	}, run)
}
