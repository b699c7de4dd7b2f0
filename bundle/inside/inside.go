// Package inside lends the rest of the module what package bundle keeps out of its public API. It may change.
package inside

// ForkTimeline takes a *bundle.Timeline, and gives another of the same records that reads the file through its own
// cache. Neither may be extended while the fork is in use. Package bundle sets it.
var ForkTimeline func(timeline any) any
