package zone

// ParseZoneFile reads a .luz without the files that it names.
func ParseZoneFile(data []byte) (z *Zone, levels []string, terrain string, err error) {
	var l loader
	levels, terrain, err = l.luz(data)
	return l.finished(), levels, terrain, err
}

// ParseLevel reads a .lvl on its own. With an error, it also gives the objects before the damage.
func ParseLevel(data []byte) (*Zone, error) {
	var l loader
	err := l.level(data)
	return l.finished(), err
}

// ParseTerrain reads a .raw on its own. With an error, it also gives the chunks before the damage.
func ParseTerrain(data []byte) (*Zone, error) {
	var l loader
	err := l.terrain(data)
	return l.finished(), err
}
