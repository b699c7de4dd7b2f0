package index

import "brickshark/bundle/estimated"

// HasEstimatedTimes reports whether the capture's times were worked out from its packets. They count as invented too.
func (x *Index) HasEstimatedTimes() bool { return estimated.In(x.Metadata()) }
