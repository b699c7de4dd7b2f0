package reading

func (d *decoder) ReadAlike(object, other int32) bool {
	return *d.replicas.Object(object) == *d.replicas.Object(other)
}
