package packet

import "brickshark/decode/wire"

func init() {
	register[GeneralNotify](Common, 2, wire.ToClient)
	register[CheatReport](World, 30, wire.ToServer)
	register[Empty](World, 32, wire.ToServer)
	register[HelpRequest](World, 91, wire.ToServer)
	register[HTTPMonitorInfo](Client, 17, wire.ToClient)
	register[DebugOutput](Client, 26, wire.ToClient)
}

// GeneralNotify is a notice about the connection. The only known type, 0, says that another login was ended.
type GeneralNotify struct {
	Type       int32
	MessageBox wire.Bool8
}

func (m *GeneralNotify) Wire(c *wire.Codec) {
	c.I32("notifyType", &m.Type)
	c.Bool8("showMessageBox", &m.MessageBox)
}

// CheatReport is the client's own report of something that looks like tampering.
type CheatReport struct {
	Info float32
	Type int32
}

var cheatReportTypes = wire.Names{
	1: "DebuggerActive", 2: "CharacterPosLength", 5: "CharacterVelLength", 6: "CharacterRunMultiplier",
	7: "CharacterGravityScale", 9: "Unknown_9", 10: "Unknown_10", 12: "RacingBoostTimeTooLong",
	13: "SomeRacingManipCheat", 14: "FdbFailedChecksum",
}

func (m *CheatReport) Wire(c *wire.Codec) {
	c.F32("cheatInfo", &m.Info)
	c.Enum(cheatReportTypes).I32("cheatType", &m.Type)
}

// HelpRequest asks for the five topics of the help window.
type HelpRequest struct {
	Language int32
}

var helpLanguages = wire.Sequence("en_US", "pl_US", "de_DE", "en_GB")

func (m *HelpRequest) Wire(c *wire.Codec) { c.Labelled(helpLanguages).I32("language", &m.Language) }

// HTTPMonitorInfo says where a world's status pages are, and which there are.
type HTTPMonitorInfo struct {
	Port                               uint16
	OpenWeb, Sum, Detail, Who, Objects wire.Bool8
}

func (m *HTTPMonitorInfo) Wire(c *wire.Codec) {
	c.As(wire.Address).U16("port", &m.Port)
	c.Bool8("openWeb", &m.OpenWeb)
	c.Bool8("supportsSum", &m.Sum)
	c.Bool8("supportsDetail", &m.Detail)
	c.Bool8("supportsWho", &m.Who)
	c.Bool8("supportsObjects", &m.Objects)
}

// DebugOutput is free text from the server, for developers.
type DebugOutput struct {
	Data wire.Text
}

func (m *DebugOutput) Wire(c *wire.Codec) { c.Text("data", &m.Data, wire.Str32, wire.Typed) }
