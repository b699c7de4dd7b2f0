package packet

import "brickshark/decode/wire"

func init() {
	register[MailRequest](World, 23, wire.ToServer)
	register[MailResponse](Client, 49, wire.ToClient)
}

// The mail messages with a known layout.
const (
	mailSendRequest = iota
	mailSendResponse
	mailNotificationResponse
	mailDataRequest
	mailDataResponse
	mailCollectRequest
	mailCollectResponse
	mailDeleteRequest
	mailDeleteResponse
	mailReadRequest
	mailReadResponse
	mailNotificationRequest
)

var (
	mailMessages = wire.Sequence(
		"SendRequest", "SendResponse", "NotificationResponse", "DataRequest", "DataResponse",
		"AttachmentCollectRequest", "AttachmentCollectResponse", "DeleteRequest", "DeleteResponse", "ReadRequest",
		"ReadResponse", "NotificationRequest", "AuctionCreate", "AuctionCreationResponse", "AuctionCancel",
		"AuctionCancelResponse", "AuctionList", "AuctionListResponse", "AuctionBid", "AuctionBidResponse", "UnknownError",
	)
	mailSendStatuses = wire.Sequence(
		"Success", "NotEnoughCoins", "AttachmentNotFound", "ItemCannotBeMailed", "CannotMailSelf", "RecipientNotFound",
		"RecipientDifferentFaction", "UnHandled7", "ModerationFailure", "SenderAccountIsMuted", "UnHandled10",
		"RecipientIsIgnored", "UnHandled12", "RecipientIsFTP", "UnknownError",
	)
	mailNoticeStatuses = wire.Sequence(
		"NewMail", "UnHandled", "AuctionWon", "AuctionSold", "AuctionOutbided", "AuctionExpired", "AuctionCancelled",
		"AuctionUpdated", "UnknownError",
	)
	mailCollectStatuses = wire.Sequence(
		"Success", "AttachmentNotFound", "NoSpaceInInventory", "MailNotFound", "Throttled", "UnknownError",
	)
	mailDeleteStatuses = wire.Sequence("Success", "HasAttachments", "NotFound", "Throttled", "UnknownError")
	mailReadStatuses   = wire.Sequence("Success", "UnknownError")
)

// MailRequest is anything that a client asks of its mailbox. MessageID says which of the other fields are sent.
type MailRequest struct {
	MessageID        uint32
	Draft            MailDraft
	Padding          uint32
	MailID, PlayerID int64
}

func (m *MailRequest) Wire(c *wire.Codec) {
	c.Enum(mailMessages).U32("messageID", &m.MessageID)
	switch m.MessageID {
	case mailSendRequest:
		c.Nested("mailInfo", &m.Draft)
	case mailCollectRequest, mailDeleteRequest:
		m.wireMailID(c)
		c.CharacterID("playerID", &m.PlayerID)
	case mailReadRequest:
		m.wireMailID(c)
	case mailDataRequest, mailNotificationRequest: // no parameters
	}
}

func (m *MailRequest) wireMailID(c *wire.Codec) {
	mailPadding(c).U32("padding", &m.Padding)
	c.StoredID("mailID", &m.MailID)
}

// MailResponse answers a MailRequest or announces new mail. MessageID says which of the other fields are sent.
type MailResponse struct {
	MessageID uint32
	Status    uint32 // in the list of letters, whether the request was throttled
	MailID    int64
	Notice    MailNotice
	Padding   uint16
	Letters   []MailLetter
}

func (m *MailResponse) Wire(c *wire.Codec) {
	c.Enum(mailMessages).U32("messageID", &m.MessageID)
	switch m.MessageID {
	case mailSendResponse:
		c.Enum(mailSendStatuses).U32("status", &m.Status)
	case mailNotificationResponse:
		c.Enum(mailNoticeStatuses).U32("status", &m.Status)
		m.Notice.Wire(c)
	case mailDataResponse:
		m.wireLetters(c)
	case mailCollectResponse:
		m.wireOutcome(c, mailCollectStatuses)
	case mailDeleteResponse:
		m.wireOutcome(c, mailDeleteStatuses)
	case mailReadResponse:
		m.wireOutcome(c, mailReadStatuses)
	}
}

func (m *MailResponse) wireLetters(c *wire.Codec) {
	c.U32("throttled", &m.Status)
	count := uint16(len(m.Letters))
	c.Framing().U16("count", &count)
	mailPadding(c).U16("padding", &m.Padding)
	wire.Counted(c, "playerMail", &m.Letters, int(count), wire.Struct[MailLetter](c))
}

func (m *MailResponse) wireOutcome(c *wire.Codec, statuses wire.Names) {
	c.Enum(statuses).U32("status", &m.Status)
	c.StoredID("mailID", &m.MailID)
}

// mailPadding marks the next field as a gap between aligned fields, where the original servers left old memory.
func mailPadding(c *wire.Codec) *wire.Codec { return c.Framing().As(wire.Junk) }

// MailText is the writing on a letter.
type MailText struct {
	Subject, Body wire.Text
	Name          wire.Text // the other party
}

func (m *MailText) wireText(c *wire.Codec, nameKey string) {
	c.Text("subject", &m.Subject, wire.FixedWide(50), wire.Typed)
	c.Text("body", &m.Body, wire.FixedWide(400), wire.Typed)
	c.Text(nameKey, &m.Name, wire.FixedWide(32), wire.PlayerName)
}

// MailDraft is a letter as its writer sends it.
type MailDraft struct {
	MailText
	Currency, ItemID    int64
	ItemCount, Language uint16
	Padding             uint32
}

func (m *MailDraft) Wire(c *wire.Codec) {
	m.wireText(c, "recipient")
	c.I64("attachedCurrency", &m.Currency)
	c.StoredID("itemID", &m.ItemID)
	c.U16("itemCount", &m.ItemCount)
	c.Labelled(locales).U16("languageCode", &m.Language)
	mailPadding(c).U32("padding", &m.Padding)
}

// MailLetter is a letter in the mailbox.
type MailLetter struct {
	ID int64
	MailText
	Currency             int64
	ItemID, ItemSubkey   int64
	ItemLOT              int32 // -1 without an attachment
	ItemCount, Language  uint16
	SubjectType          uint8
	Expires, Sent        uint64 // Unix seconds
	WasRead, IsLocalized wire.Bool8
	Padding              [4]uint32
	PaddingByte          uint8
}

func (m *MailLetter) Wire(c *wire.Codec) {
	c.StoredID("id", &m.ID)
	m.wireText(c, "senderUsername")
	mailPadding(c).U32("padding1", &m.Padding[0])
	c.I64("attachedCurrency", &m.Currency)
	c.StoredID("itemID", &m.ItemID)
	c.LOT("itemLOT", &m.ItemLOT)
	mailPadding(c).U32("padding2", &m.Padding[1])
	c.StoredID("itemSubkey", &m.ItemSubkey)
	c.U16("itemCount", &m.ItemCount)
	c.U8("subjectType", &m.SubjectType)
	mailPadding(c).U8("padding3", &m.PaddingByte)
	mailPadding(c).U32("padding4", &m.Padding[2])
	c.As(wire.Clock).U64("expirationDate", &m.Expires)
	c.As(wire.Clock).U64("timeSent", &m.Sent)
	c.Bool8("wasRead", &m.WasRead)
	c.Bool8("isLocalized", &m.IsLocalized)
	c.Labelled(locales).U16("languageCode", &m.Language)
	mailPadding(c).U32("padding5", &m.Padding[3])
}

// MailNotice says how many letters are unread. Stock leaves all but the count at 0; the original servers also
// sent the character, and -1 where an item's template would be.
type MailNotice struct {
	UnknownID, PlayerID, AuctionID int64
	ItemLOT                        int32
	Unknown, Count, Padding        uint32
}

func (m *MailNotice) Wire(c *wire.Codec) {
	c.ObjectID("unknownID", &m.UnknownID)
	c.CharacterID("playerID", &m.PlayerID)
	c.StoredID("auctionID", &m.AuctionID)
	c.LOT("itemLOT", &m.ItemLOT)
	mailPadding(c).U32("unknown", &m.Unknown)
	c.U32("mailCount", &m.Count)
	mailPadding(c).U32("padding", &m.Padding)
}
