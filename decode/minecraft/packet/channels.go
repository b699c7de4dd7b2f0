package packet

import "brickshark/decode/wire"

// CustomPayload is a message on a plugin channel.
type CustomPayload struct {
	Channel wire.Text
	Data    []byte
}

func (p *CustomPayload) Wire(c *wire.Codec) {
	text(c, "channel", &p.Channel, wire.GameText)
	channelData(c, p.Channel.Value, &p.Data)
}

// ClientCustomPayload is a message on a plugin channel. The game itself sends books and the names of items this way.
type ClientCustomPayload struct {
	Channel wire.Text
	Data    []byte
}

func (p *ClientCustomPayload) Wire(c *wire.Codec) {
	text(c, "channel", &p.Channel, wire.GameText)
	channelData(c, p.Channel.Value, &p.Data)
}

func channelData(c *wire.Codec, _ string, data *[]byte) {
	c.View("data", data, sizeToEnd(c, *data), wire.Typed)
}

func statusText(c *wire.Codec, name string, t *wire.Text) { text(c, name, t, wire.Typed) }
