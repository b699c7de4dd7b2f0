package game

// Likener is a Decoder that has an object for each connection that sees a thing. Without it, a packet that is sent to
// several connections is described anew for each.
type Likener interface {
	// ReadAlike reports whether the same bytes have the same description with either object. Neither is None.
	ReadAlike(object, other int32) bool
}
