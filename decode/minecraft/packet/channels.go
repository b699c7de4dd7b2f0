package packet

import "brickshark/decode/wire"

// CustomPayload is a message on a plugin channel.
type CustomPayload struct {
	Channel wire.Text
	Data    []byte
}

func (p *CustomPayload) Wire(c *wire.Codec) { channelMessage(c, &p.Channel, &p.Data) }

// ClientCustomPayload is a message on a plugin channel. The game itself sends books and the names of items this way.
type ClientCustomPayload struct {
	Channel wire.Text
	Data    []byte
}

func (p *ClientCustomPayload) Wire(c *wire.Codec) { channelMessage(c, &p.Channel, &p.Data) }

// channelMessage shows the data as bytes, and also as fields if it reads exactly in the layout of one of the game's own
// channels. An editor gets those fields in place of the bytes.
func channelMessage(c *wire.Codec, channel *wire.Text, data *[]byte) {
	var content wire.Layout
	if c.Editing() {
		content = readContent(channel.Value, *data)
	}
	text(c, "channel", channel, wire.GameText)
	if content != nil {
		content.Wire(c)
		*data, _, _ = wire.Encode(content) // what no longer fits is left out
		return
	}
	start := c.Pos()
	if size := sizeToEnd(c, *data); size > maxShownData {
		bulkBytes(c, "data", data, size, wire.Typed)
	} else {
		c.View("data", data, size, wire.Typed)
	}
	if listing(c) {
		c.Show("bytes", nil)
		for _, layout := range []wire.Layout{new(brand), new(itemName), new(book), new(commandBlock)} {
			layout.Wire(c)
		}
	} else if c.Describing() {
		if content = readContent(channel.Value, *data); content != nil {
			c.Embedded("data", *data, start, contentOf(channel.Value).Wire)
		}
	}
}

// maxShownData is the most that the game sends on a channel. Mods send more.
const maxShownData = 32767

func contentOf(channel string) wire.Layout {
	switch channel {
	case "MC|Brand":
		return new(brand)
	case "MC|ItemName":
		return new(itemName)
	case "MC|BEdit", "MC|BSign":
		return new(book)
	case "MC|AdvCdm":
		return new(commandBlock)
	}
	return nil
}

// readContent is nil unless the channel has a layout that reads the data exactly.
func readContent(channel string, data []byte) wire.Layout {
	content := contentOf(channel)
	if content == nil {
		return nil
	}
	var c wire.Codec
	c.Read(data)
	content.Wire(&c)
	if status(&c, content) != wire.Exact {
		return nil
	}
	return content
}

// brand is the name of the program at one end. A proxy puts its own and the server's in it.
type brand struct{ name wire.Text }

func (b *brand) Wire(c *wire.Codec) { text(c, "brand", &b.name, wire.Hardware) }

// itemName is what the player typed into an anvil.
type itemName struct{ name wire.Text }

func (i *itemName) Wire(c *wire.Codec) { text(c, "itemName", &i.name, wire.Typed) }

// book is one that the player wrote in or signed.
type book struct{ item Slot }

func (b *book) Wire(c *wire.Codec) { c.Nested("book", &b.item) }

// commandBlock is what the player typed into a command block, or into a minecart with one.
type commandBlock struct {
	isMinecart, trackOutput bool
	place                   Location
	entityID                int32
	command                 wire.Text
}

func (b *commandBlock) Wire(c *wire.Codec) {
	c.ByteBool("minecart", &b.isMinecart)
	if sent(c, b.isMinecart) {
		c.As(wire.ObjectID).BigI32("entityId", &b.entityID)
	}
	if sent(c, !b.isMinecart) {
		wideLocation(c, "location", &b.place)
	}
	text(c, "command", &b.command, wire.Command)
	c.ByteBool("trackOutput", &b.trackOutput)
}
