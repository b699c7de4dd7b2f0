package page

import "reflect"

// recheck finds out which of the files in use the store still holds, since another tab can forget or replace them.
// They stay in use either way.
func (l *library) recheck() GameData {
	l.restore()
	stored := library{store: l.store}
	stored.restore()
	for slot, file := range l.files {
		if file != nil {
			other := stored.files[slot]
			file.remembered = other != nil && other.Name == file.Name && reflect.DeepEqual(other.parsed, file.parsed)
		}
	}
	return l.status()
}
