package gamemsg

import "brickshark/decode/wire"

func init() {
	register[ClientNotifyPet](659, wire.ToClient)
	register[NotifyPet](660, wire.ToServer)
	register[BounceNotification](932, wire.ToServer)
	register[RequestClientBounce](934, wire.ToClient)
}

var petNotificationTypes = wire.Sequence(
	"", "OWNER_DIED", "OWNER_ON_PET_BOUNCER", "OWNER_USED_BOUNCER", "PET_ON_JUMP_ACTIVATED_OBJ", "PET_OFF_SWITCH",
	"PET_AT_DIG_LOCATION", "PET_LEFT_DIG_LOCATION", "END_SIGNAL", "PET_TO_DESPAWN", "GO_TO_OBJECT", "OWNER_RESURRECTED",
	"OWNER_ON_DIG", "RELEASED", "OWNER_OFF_PET_BOUNCER", "OWNER_OFF_DIG",
)

// ClientNotifyPet tells the client's copy of a pet what has happened to it or its owner.
type ClientNotifyPet struct {
	ObjIDSource         int64
	PetNotificationType uint32
}

func (m *ClientNotifyPet) Wire(c *wire.Codec) {
	c.ObjectID("objIDSource", &m.ObjIDSource)
	c.Enum(petNotificationTypes).U32("petNotificationType", &m.PetNotificationType)
}

// NotifyPet tells the player's pet about an object, such as a bouncer that its owner has used.
type NotifyPet struct {
	ObjIDSource, ObjToNotifyPetAbout int64
	PetNotificationType              uint32
}

func (m *NotifyPet) Wire(c *wire.Codec) {
	c.ObjectID("objIDSource", &m.ObjIDSource)
	c.ObjectID("objToNotifyPetAbout", &m.ObjToNotifyPetAbout)
	c.Enum(petNotificationTypes).U32("petNotificationType", &m.PetNotificationType)
}

// BounceNotification reports that a bouncer has launched something, or failed to.
type BounceNotification struct {
	ObjIDBounced, ObjIDBouncer int64
	Success                    bool
}

func (m *BounceNotification) Wire(c *wire.Codec) {
	c.ObjectID("objIDBounced", &m.ObjIDBounced)
	c.ObjectID("objIDBouncer", &m.ObjIDBouncer)
	c.Bit("success", &m.Success)
}

// RequestClientBounce has a client play out a bounce.
type RequestClientBounce struct {
	BounceTargetID                            int64
	BounceTargetPosOnServer, BouncedObjLinVel wire.Vec3
	RequestSourceID                           int64
	AllBounced, AllowClientOverride           bool
}

func (m *RequestClientBounce) Wire(c *wire.Codec) {
	c.ObjectID("bounceTargetID", &m.BounceTargetID)
	c.Vec3("bounceTargetPosOnServer", &m.BounceTargetPosOnServer)
	c.Vec3("bouncedObjLinVel", &m.BouncedObjLinVel)
	c.ObjectID("requestSourceID", &m.RequestSourceID)
	c.Bit("allBounced", &m.AllBounced)
	c.Bit("allowClientOverride", &m.AllowClientOverride)
}
