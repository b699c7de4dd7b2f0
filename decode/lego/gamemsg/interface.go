package gamemsg

import (
	"brickshark/decode/lego/amf3"
	"brickshark/decode/lego/ldf"
	"brickshark/decode/wire"
)

func init() {
	register[DisplayChatBubble](495, wire.ToClient)
	register[DisplayMessageBox](529, wire.ToClient)
	register[MessageBoxRespond](530, wire.ToServer)
	register[ChoiceBoxRespond](531, wire.ToServer)
	register[DisplayTooltip](569, wire.ToClient)
	register[SlashCommandTextFeedback](857, wire.ToClient)
	register[BroadcastTextToChatbox](858, wire.ToClient)
	register[UIMessage](1184, wire.ToClient)
	register[UIMessage](1185, wire.ToClient) // UI_MESSAGE_SERVER_TO_ALL_CLIENTS
	register[SetNameBillboardState](1284, wire.ToClient)
	register[None](1284, wire.ToClient) // stock sends no parameters
	register[None](1337, wire.ToClient) // SHOW_BILLBOARD_INTERACT_ICON
}

// UIMessage passes a named event with its arguments to the user interface of one client, or of all.
type UIMessage struct {
	Args amf3.Value
	Name wire.Text
}

func (m *UIMessage) Wire(c *wire.Codec) {
	m.Args.Wire(c, "args")
	c.Text("strMessageName", &m.Name, text, wire.GameText)
}

// DisplayMessageBox opens or closes a dialog, whose answer goes to CallbackClient.
type DisplayMessageBox struct {
	Show           bool
	CallbackClient int64
	Identifier     wire.Text
	ImageID        int32
	Text, UserData wire.Text
}

func (m *DisplayMessageBox) Wire(c *wire.Codec) {
	c.Bit("bShow", &m.Show)
	c.ObjectID("callbackClient", &m.CallbackClient)
	c.Text("identifier", &m.Identifier, wide, wire.GameText)
	c.I32("imageID", &m.ImageID)
	c.Text("text", &m.Text, wide, wire.Typed)
	c.Text("userData", &m.UserData, wide, wire.Typed)
}

// MessageBoxRespond says which button of a dialog the player pressed.
type MessageBoxRespond struct {
	Button               int32
	Identifier, UserData wire.Text
}

func (m *MessageBoxRespond) Wire(c *wire.Codec) {
	c.I32("iButton", &m.Button)
	c.Text("identifier", &m.Identifier, wide, wire.GameText)
	c.Text("userData", &m.UserData, wide, wire.Typed)
}

// ChoiceBoxRespond says which of several choices the player took.
type ChoiceBoxRespond struct {
	ButtonIdentifier wire.Text
	Button           int32
	Identifier       wire.Text
}

func (m *ChoiceBoxRespond) Wire(c *wire.Codec) {
	c.Text("buttonIdentifier", &m.ButtonIdentifier, wide, wire.GameText)
	c.I32("iButton", &m.Button)
	c.Text("identifier", &m.Identifier, wide, wire.GameText)
}

// DisplayTooltip shows or hides a hint.
type DisplayTooltip struct {
	DoOrDie, NoRepeat, NoRevive, IsPropertyTooltip, Show bool
	Translate                                            bool
	Time                                                 int32
	ID                                                   wire.Text
	LocalizeParams                                       ldf.Lines
	ImageName, Text                                      wire.Text
}

func (m *DisplayTooltip) Wire(c *wire.Codec) {
	c.Bit("doOrDie", &m.DoOrDie)
	c.Bit("noRepeat", &m.NoRepeat)
	c.Bit("noRevive", &m.NoRevive)
	c.Bit("isPropertyTooltip", &m.IsPropertyTooltip)
	c.Bit("show", &m.Show)
	c.Bit("translate", &m.Translate)
	c.I32("time", &m.Time)
	c.Text("id", &m.ID, wide, wire.GameText)
	m.LocalizeParams.Wire(c, "localizeParams")
	c.Text("imageName", &m.ImageName, wide, wire.GameText)
	c.Text("text", &m.Text, wide, wire.Typed)
}

// DisplayChatBubble shows a speech bubble over an object.
type DisplayChatBubble struct {
	Text wire.Text
}

func (m *DisplayChatBubble) Wire(c *wire.Codec) { c.Text("wsText", &m.Text, wide, wire.Typed) }

// BroadcastTextToChatbox adds a line to the chat box, with values for its placeholders.
type BroadcastTextToChatbox struct {
	Attrs ldf.Lines
	Text  wire.Text
}

func (m *BroadcastTextToChatbox) Wire(c *wire.Codec) {
	m.Attrs.Wire(c, "attrs")
	c.Text("wsText", &m.Text, wide, wire.Typed)
}

// SlashCommandTextFeedback is the output of a slash command.
type SlashCommandTextFeedback struct {
	Text wire.Text
}

func (m *SlashCommandTextFeedback) Wire(c *wire.Codec) { c.Text("text", &m.Text, wide, wire.Typed) }

// SetNameBillboardState shows or hides the name over an object.
type SetNameBillboardState struct {
	OverrideDefault, State bool
}

func (m *SetNameBillboardState) Wire(c *wire.Codec) {
	c.Bit("overrideDefault", &m.OverrideDefault)
	c.Bit("state", &m.State)
}
