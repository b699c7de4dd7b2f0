// Package inside lends the rest of the module what package bundle keeps out of its public API. It may change.
package inside

// ForkTimeline takes a *bundle.Timeline, and gives another of the same records that reads the file through its own
// cache. Neither may be extended while the fork is in use. Package bundle sets it.
var ForkTimeline func(timeline any) any

// OffsetOf is where record i of a *bundle.Timeline starts in its file. Package bundle sets it.
var OffsetOf func(timeline any, i int) int64
