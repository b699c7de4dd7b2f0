package filter

import "brickshark/viewer/index"

// OnWholeTrees makes a Matcher that never skims.
func (f *Filter) OnWholeTrees(x *index.Index) *Matcher { return &Matcher{filter: f, x: x} }

// Skimmed reports whether a pruned tree was enough for the last record.
func (m *Matcher) Skimmed() bool { return m.skimmed.Root != nil && m.description.Root == nil }
