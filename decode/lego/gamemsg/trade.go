package gamemsg

import "brickshark/decode/wire"

func init() {
	register[ClientTradeRequest](868, wire.ToServer)
	register[ServerTradeInvite](870, wire.ToClient)
	register[ServerTradeInitialReply](873, wire.ToClient)
	register[ServerTradeFinalReply](874, wire.ToClient)
	register[ClientTradeUpdate](875, wire.ToServer)
	register[ServerTradeUpdate](877, wire.ToClient)
	register[None](878, wire.ToServer)        // CLIENT_TRADE_CANCEL
	register[TradeAccept](880, wire.ToServer) // CLIENT_TRADE_ACCEPT
	register[None](883, wire.ToClient)        // SERVER_TRADE_CANCEL
	register[TradeAccept](884, wire.ToClient) // SERVER_TRADE_ACCEPT
}

var tradeInviteResults = wire.Sequence(
	"NOT_FOUND", "INVITE_SENT", "OUT_OF_RANGE", "ALREADY_TRADING", "GENERAL_ERROR",
)

// ClientTradeRequest asks another player to trade.
type ClientTradeRequest struct {
	NeedInvitePopUp bool
	InviteeID       int64
}

func (m *ClientTradeRequest) Wire(c *wire.Codec) {
	c.Bit("bNeedInvitePopUp", &m.NeedInvitePopUp)
	c.CharacterID("i64Invitee", &m.InviteeID)
}

// ServerTradeInvite passes a request to trade on to the invited player.
type ServerTradeInvite struct {
	NeedInvitePopUp bool
	RequesterID     int64
	Name            wire.Text
}

func (m *ServerTradeInvite) Wire(c *wire.Codec) {
	c.Bit("bNeedInvitePopUp", &m.NeedInvitePopUp)
	c.CharacterID("i64Requestor", &m.RequesterID)
	c.Text("wsName", &m.Name, wide, wire.PlayerName)
}

// ServerTradeInitialReply says whether an invitation to trade was delivered.
type ServerTradeInitialReply struct {
	InviteeID int64
	Result    int32
	Name      wire.Text
}

func (m *ServerTradeInitialReply) Wire(c *wire.Codec) {
	c.CharacterID("i64Invitee", &m.InviteeID)
	c.Labelled(tradeInviteResults).I32("resultType", &m.Result)
	c.Text("wsName", &m.Name, wide, wire.PlayerName)
}

// ServerTradeFinalReply says whether the invited player agreed to trade.
type ServerTradeFinalReply struct {
	Agreed    bool
	InviteeID int64
	Name      wire.Text
}

func (m *ServerTradeFinalReply) Wire(c *wire.Codec) {
	c.Bit("bResult", &m.Agreed)
	c.CharacterID("i64Invitee", &m.InviteeID)
	c.Text("wsName", &m.Name, wide, wire.PlayerName)
}

// TradeAccept is a player accepting the offers, and the notice of that to the other player.
type TradeAccept struct {
	First bool
}

func (m *TradeAccept) Wire(c *wire.Codec) { c.Bit("bFirst", &m.First) }

// ClientTradeUpdate is everything that the player now offers.
type ClientTradeUpdate struct {
	Currency uint64
	Items    []TradeItem
}

func (m *ClientTradeUpdate) Wire(c *wire.Codec) {
	c.U64("i64Currency", &m.Currency)
	wire.List(c, "inventoryMap", &m.Items, wire.Count32, wire.Struct[TradeItem](c))
}

// ServerTradeUpdate is everything that the other player now offers.
type ServerTradeUpdate struct {
	AboutToPerform bool
	Offer          ClientTradeUpdate
}

func (m *ServerTradeUpdate) Wire(c *wire.Codec) {
	c.Bit("bAboutToPerform", &m.AboutToPerform)
	m.Offer.Wire(c)
}

// TradeItem is one stack in an offer.
type TradeItem struct {
	Key       int64 // the same as ItemID
	ItemID    int64
	LOT       int32
	Subkey    wire.Opt[int64]
	Count     wire.Opt[uint32]
	Slot      wire.Opt[uint16]
	Inventory wire.Opt[uint32]
	Config    wire.Opt[TradeItemConfig]
	Unknown   bool
}

func (m *TradeItem) Wire(c *wire.Codec) {
	c.StoredID("key", &m.Key)
	c.StoredID("itemID", &m.ItemID)
	c.LOT("templateID", &m.LOT)
	tradeOptional(c, "subkey", &m.Subkey, c.StoredID)
	tradeOptional(c, "count", &m.Count, c.U32)
	tradeOptional(c, "slot", &m.Slot, c.U16)
	tradeOptional(c.Labelled(inventoryTypes), "inventoryType", &m.Inventory, c.U32)
	tradeOptional(c, "config", &m.Config, wire.Struct[TradeItemConfig](c))
	c.Bit("unknownFlag", &m.Unknown)
}

// tradeOptional is wire.Optional, except that JSON shows an absent field as null.
func tradeOptional[T any](c *wire.Codec, name string, o *wire.Opt[T], field func(string, *T)) {
	wire.Optional(c, name, o, field)
	if !o.Set {
		c.Show(name, nil)
	}
}

// TradeItemConfig is an offered item's name-value list, left as the bytes that were sent.
type TradeItemConfig struct {
	Size       uint32 // once inflated
	Compressed bool
	Data       []byte
}

func (m *TradeItemConfig) Wire(c *wire.Codec) {
	sent := uint32(len(m.Data))
	if !c.Reading() && !m.Compressed {
		m.Size = sent
	}
	c.U32("size", &m.Size)
	if c.Bit("compressed", &m.Compressed) {
		c.U32("compressedSize", &sent)
	} else {
		sent = m.Size
		c.Unsent(func() { c.Show("compressedSize", int64(0)) })
	}
	c.Bytes("data", &m.Data, int(sent), wire.Document)
}
