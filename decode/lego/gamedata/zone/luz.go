package zone

import "fmt"

// A .luz file has a header, the scenes (a level each), boundary lines, the terrain's file name, the zone's name and
// description, the transitions between scenes, and a block of paths.

const (
	oldestLUZ, newestLUZ = 30, 41
	maxLevels            = 4096
)

// luz reads the spawn point and the paths, and returns the names of the zone's other files.
func (l *loader) luz(data []byte) (levels []string, terrain string, err error) {
	r := &reader{data: data}
	version := r.u32()
	if version < oldestLUZ || version > newestLUZ {
		r.fail("it has version %d, and only %d to %d are known", version, oldestLUZ, newestLUZ)
	}
	if version >= 36 {
		r.skip(4) // revision
	}
	r.skip(4) // zone ID
	if version >= 38 {
		if position, rotation := r.vec3(), r.quat(); finite(position[:]...) && finite(rotation[:]...) {
			l.zone.HasSpawn, l.zone.Spawn, l.zone.SpawnRotation = true, position, rotation
		} else {
			l.faults.add(badSpawn, fmt.Sprint(position))
		}
	}
	levels = levelNames(r, version)
	r.list8(3*vec3Size + 8) // boundary lines
	terrain = string(r.list8(1))
	if r.err != nil {
		return nil, "", r.err
	}
	if version >= 35 {
		r.list8(1) // name
		r.list8(1) // description
		skipTransitions(r, version)
		l.paths(r)
		if r.err != nil {
			l.faults.add(brokenPaths, r.err.Error())
		}
	}
	return levels, terrain, nil
}

func levelNames(r *reader, version uint32) (names []string) {
	readCount := r.u32
	if version < 37 {
		readCount = r.u8
	}
	count := readCount()
	if count > maxLevels {
		r.fail("it lists %d levels, and the limit is %d", count, maxLevels)
	}
	r.each(count, func() {
		names = append(names, string(r.list8(1)))
		if version < 33 {
			return
		}
		r.skip(8)  // scene and layer
		r.list8(1) // name
		if version == 33 {
			r.skip(vec3Size + 4)
		}
		r.skip(3) // colour in the editor
	})
	return names
}

func skipTransitions(r *reader, version uint32) {
	points := 2
	if version < 39 {
		points = 5
	}
	r.each(r.u32(), func() {
		if version < 40 {
			r.list8(1) // name
			r.skip(4)  // width
		}
		r.skip(points * (8 + vec3Size))
	})
}
