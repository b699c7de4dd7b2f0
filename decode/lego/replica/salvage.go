package replica

import "brickshark/decode/wire"

// throughPhysics is the slots up to the last that can place an object.
const throughPhysics Layout = 1<<(PhantomPhysics+1) - 1

// SalvagePose is where the construction just read puts its object, for one that no layout fitted. Physics comes
// first on the wire, so it is seldom what failed; a rotation of unit length is taken as proof of the right bits.
// It overwrites the components of the Result's packet.
func (t *Tracker) SalvagePose(number int32) (position wire.Vec3, rotation wire.Quat, known bool) {
	variants := t.Object(number).variants
	if variants == noVariants || t.packet.Op != Construction {
		return position, rotation, false
	}
	t.codec.Read(t.data)
	t.packet.wireStart(&t.codec)
	if !t.readFamily() {
		return position, rotation, false
	}
	for _, layout := range t.variants[variants].layouts {
		t.packet.Layout = layout & throughPhysics
		t.codec.Rewind(t.start)
		t.packet.wireComponents(&t.codec)
		if p, q, sent := t.packet.Pose(); sent && t.codec.OK() && isUnit(q) {
			return p, q, true
		}
	}
	return position, rotation, false
}

func isUnit(q wire.Quat) bool {
	square := q[0]*q[0] + q[1]*q[1] + q[2]*q[2] + q[3]*q[3]
	return square > 0.999 && square < 1.001
}
