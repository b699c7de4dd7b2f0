package asheron

import (
	asheronscrub "brickshark/bundle/asheron/scrub"
	"brickshark/bundle/scrub"
	"brickshark/viewer/export/excerpt"
)

var _ excerpt.ScrubAdviser = Game{}

func (Game) ScrubRules() scrub.Rules { return asheronscrub.Rules }
