package packet

import "brickshark/decode/wire"

func init() {
	register[RequestSessionKey](Master, 4, wire.EitherWay)
	register[SetSessionKey](Master, 5, wire.EitherWay)
	register[SessionKeyResponse](Master, 6, wire.EitherWay)
	register[CreatePrivateZone](Master, 9, wire.EitherWay)
	register[RequestPrivateZone](Master, 10, wire.EitherWay)
	register[SetSessionKey](Master, 19, wire.EitherWay)
}

// RequestSessionKey is a world asking master for the key of an account that wants in.
type RequestSessionKey struct {
	Username wire.Text
}

func (m *RequestSessionKey) Wire(c *wire.Codec) {
	c.Text("username", &m.Username, name33, wire.Account)
}

// SetSessionKey is auth telling master of a login, or master telling the worlds.
type SetSessionKey struct {
	Key      uint32
	Username wire.Text
}

func (m *SetSessionKey) Wire(c *wire.Codec) {
	c.As(wire.Secret).U32("sessionKey", &m.Key)
	c.Text("username", &m.Username, wire.Fixed(33), wire.Account)
}

// SessionKeyResponse answers a RequestSessionKey.
type SessionKeyResponse struct {
	Key      uint32
	Username wire.Text
}

func (m *SessionKeyResponse) Wire(c *wire.Codec) {
	c.As(wire.Secret).U32("sessionKey", &m.Key)
	c.Text("username", &m.Username, name33, wire.Account)
}

// CreatePrivateZone starts a world that only those with the password can enter.
type CreatePrivateZone struct {
	Zone, Clone uint32
	Password    wire.Text
	EditMode    wire.Opt[wire.Bool8] // the world is for the level editor, and constructs none of the zone's objects
}

func (m *CreatePrivateZone) Wire(c *wire.Codec) {
	c.U32("zoneID", &m.Zone)
	c.U32("cloneID", &m.Clone)
	c.Text("password", &m.Password, wire.Str32, wire.Secret)
	masterTail(c, "editMode", &m.EditMode, 8, 0, c.Bool8)
}

// RequestPrivateZone asks for the way to the private world with a password.
type RequestPrivateZone struct {
	RequestID    uint64
	MythranShift wire.Bool8
	Password     wire.Text
}

func (m *RequestPrivateZone) Wire(c *wire.Codec) {
	c.As(wire.Handle).U64("requestID", &m.RequestID)
	c.Bool8("mythranShift", &m.MythranShift)
	c.Text("password", &m.Password, wire.Str32, wire.Secret)
}
