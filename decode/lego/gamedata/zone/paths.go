package zone

// Each path has its own version, and its type decides what follows its header and each waypoint's position. Nothing
// gives a path's size, so one that cannot be read takes the rest with it.

const (
	movementPath = iota
	platformPath
	propertyPath
	cameraPath
	spawnerPath
	showcasePath
	racePath
	railPath
)

// The others are to turn back at the end, and to stop there.
const loopBehaviour = 0

var pathTypes = [...]string{"movement", "platform", "property", "camera", "spawner", "showcase", "race", "rail"}

func (l *loader) paths(r *reader) {
	// The block ends the file, so its size is not needed; without it, a file that was cut keeps its first paths.
	r.skip(8) // size and version
	r.each(r.u32(), func() {
		path, usable := readPath(r)
		switch {
		case r.err != nil:
		case usable:
			l.zone.Paths = append(l.zone.Paths, path)
		default:
			l.faults.add(badPath, path.Name)
		}
	})
}

func readPath(r *reader) (path Path, usable bool) {
	version := r.u32()
	path.Name = wideText(r.list8(2))
	if version <= 2 {
		r.list8(2) // the type's name
	}
	kind := r.u32()
	if kind >= uint32(len(pathTypes)) {
		r.fail("%q has the unknown type %d", path.Name, kind)
		return path, false
	}
	path.Type, usable = pathTypes[kind], true
	r.skip(4) // flags
	// Paths that nothing travels keep the default behaviour, which is to loop.
	loops := r.u32() == loopBehaviour
	path.Closed = kind == propertyPath || loops && kind != spawnerPath && kind != showcasePath
	skipPathSettings(r, kind, version)
	r.each(r.u32(), func() {
		point := r.vec3()
		path.Points, usable = append(path.Points, point), usable && finite(point[:]...)
		skipWaypointSettings(r, kind, version)
	})
	return path, usable
}

func skipPathSettings(r *reader, kind, version uint32) {
	switch kind {
	case platformPath:
		if version >= 18 {
			r.skip(1) // moves by time
		} else if version >= 13 {
			r.list8(2) // sound
		}
	case propertyPath:
		r.skip(20) // kind of boundary, price, rental time, zone
		if version >= 5 {
			r.list8(2)  // name
			r.list32(2) // description
		}
		if version >= 6 {
			r.skip(4) // kind of property
		}
		if version >= 7 {
			r.skip(12) // clone limit, reputation multiplier, rental period
		}
		if version >= 8 {
			r.skip(4 + vec3Size + 4) // achievement, arrival point, build height
		}
	case cameraPath:
		r.list8(2) // next path
		if version >= 14 {
			r.skip(1) // turns the player
		}
	case spawnerPath:
		r.skip(24) // LOT, respawn time, most to spawn, number to keep, object ID
		if version >= 9 {
			r.skip(1) // active on load
		}
	}
}

func skipWaypointSettings(r *reader, kind, version uint32) {
	switch kind {
	case movementPath:
		skipWaypointConfig(r)
	case platformPath:
		r.skip(quatSize + 9) // locks the player, speed, wait
		if version >= 13 {
			r.list8(2) // sound on leaving
			r.list8(2) // sound on arriving
		}
	case cameraPath:
		r.skip(quatSize + 20) // time, field of view, tension, continuity, bias
	case spawnerPath:
		r.skip(quatSize)
		skipWaypointConfig(r)
	case racePath:
		r.skip(quatSize + 14) // two flags, the gate's width and height, distance to the end
	case railPath:
		r.skip(quatSize)
		if version >= 17 {
			r.skip(4) // speed
		}
		skipWaypointConfig(r)
	}
}

func skipWaypointConfig(r *reader) {
	r.each(r.u32(), func() {
		r.list8(2) // key
		r.list8(2) // value
	})
}
