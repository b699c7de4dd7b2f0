package bundle

import "brickshark/bundle/inside"

func init() {
	inside.ForkTimeline = func(timeline any) any { return timeline.(*Timeline).fork() }
}

func (t *Timeline) fork() *Timeline {
	fork, reader := *t, *t.reader
	reader.cache = &blockCache{file: reader.cache.file, size: reader.cache.size, spared: cachedBlocks - 3}
	fork.reader = &reader
	return &fork
}
