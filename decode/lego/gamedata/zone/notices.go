package zone

import "fmt"

// fault is a kind of thing that a zone can load without.
type fault int

const (
	missingLevel fault = iota
	brokenLevel
	badObject
	badSpawn
	brokenPaths
	badPath
	missingTerrain
	brokenTerrain
	badChunk
	faultKinds
)

// wordings has a sentence for one case and, where a zone can have more, one for their count and the first.
var wordings = [faultKinds]struct{ one, many string }{
	missingLevel:   {"The level %s is missing.", "%d levels are missing, such as %s."},
	brokenLevel:    {"The level %s.", "%d levels are damaged; for example, %s."},
	badObject:      {"Object %s is left out, as its position is not finite.", "%d objects are left out, as their positions are not finite, such as %s."},
	badSpawn:       {one: "The spawn point %s is left out, as its placement is not finite."},
	brokenPaths:    {one: "The paths cannot be read in full: %s."},
	badPath:        {"The path %q is left out, as a waypoint is not finite.", "%d paths are left out, as waypoints are not finite, such as %q."},
	missingTerrain: {one: "The terrain %s is missing."},
	brokenTerrain:  {one: "The terrain %s."},
	badChunk:       {"Terrain chunk %s is left out.", "%d terrain chunks are left out, such as %s."},
}

type faults [faultKinds]struct {
	count int
	first string
}

func (f *faults) add(kind fault, what string) {
	f[kind].count++
	if f[kind].count == 1 {
		f[kind].first = what
	}
}

func (f *faults) sentences() (sentences []string) {
	for kind, found := range f {
		if found.count == 1 {
			sentences = append(sentences, fmt.Sprintf(wordings[kind].one, found.first))
		} else if found.count > 1 {
			sentences = append(sentences, fmt.Sprintf(wordings[kind].many, found.count, found.first))
		}
	}
	return sentences
}
