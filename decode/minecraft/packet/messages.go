package packet

import "brickshark/decode/wire"

// Chat is a line of chat or a notice.
type Chat struct {
	Message  wire.Text // a chat component: see package chat
	Position int8
}

func (p *Chat) Wire(c *wire.Codec) {
	chatText(c, "message", &p.Message)
	c.Enum(chatPositions).I8("position", &p.Position)
}

// ClientChat is a line that the player typed.
type ClientChat struct {
	Message wire.Text
}

func (p *ClientChat) Wire(c *wire.Codec) {
	typedLine(c, "message", &p.Message)
}

// ClientTabComplete asks how a line could go on.
type ClientTabComplete struct {
	Text  wire.Text
	Block wire.Opt[Location] // the one looked at
}

func (p *ClientTabComplete) Wire(c *wire.Codec) {
	typedLine(c, "text", &p.Text)
	optional(c, "block", &p.Block, func(name string, l *Location) { location(c, name, l) })
}

// typedLine is chat, or a command if it starts with a slash.
func typedLine(c *wire.Codec, name string, line *wire.Text) {
	kind := func() wire.Kind {
		if len(line.Value) > 0 && line.Value[0] == '/' {
			return wire.Command
		}
		return wire.Typed
	}
	text(c, name, line, kind())
	if c.Detailing() {
		c.Last().Kind = kind()
	}
}

// TabComplete answers a ClientTabComplete, mostly with the names of players.
type TabComplete struct {
	Matches []wire.Text
}

func (p *TabComplete) Wire(c *wire.Codec) {
	list(c, "matches", &p.Matches, wire.CountVar, c.TextAs(wire.VarStr, wire.Typed))
}

// The actions of a Title.
const (
	TitleSetTitle = iota
	TitleSetSubtitle
	TitleSetTimes
	TitleHide
	TitleReset
)

// Title shows large text in the middle of the screen.
type Title struct {
	Action  int32
	Text    wire.Text
	FadeIn  int32 // in ticks
	Stay    int32
	FadeOut int32
}

func (p *Title) Wire(c *wire.Codec) {
	c.Enum(titleActions).VarInt("action", &p.Action)
	if sent(c, p.Action == TitleSetTitle || p.Action == TitleSetSubtitle) {
		chatText(c, "text", &p.Text)
	}
	if sent(c, p.Action == TitleSetTimes) {
		c.BigI32("fadeIn", &p.FadeIn)
		c.BigI32("stay", &p.Stay)
		c.BigI32("fadeOut", &p.FadeOut)
	}
}
