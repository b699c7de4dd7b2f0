package packet

import "brickshark/decode/wire"

func init() {
	registerChatRequest[FriendRequest](7)
	registerChatRequest[FriendAnswer](8)
	registerChatRequest[RemoveFriend](9)
	registerChatQuery(10)
	register[FriendInvitation](Client, 27, wire.ToClient)
	register[AddFriendResponse](Client, 28, wire.ToClient)
	register[RemoveFriendResponse](Client, 29, wire.ToClient)
	register[FriendList](Client, 30, wire.ToClient)
	register[FriendUpdate](Client, 31, wire.ToClient)

	registerChatRequest[IgnoreRequest](11)
	registerChatRequest[IgnoreRequest](12)
	registerChatQuery(13)
	register[AddIgnoreResponse](Client, 32, wire.ToClient)
	register[RemoveIgnoreResponse](Client, 33, wire.ToClient)
	register[IgnoreList](Client, 34, wire.ToClient)
}

// FriendRequest asks a player to be friends, or a friend to be best friends.
type FriendRequest struct {
	Name       wire.Text
	BestFriend uint8
}

func (m *FriendRequest) Wire(c *wire.Codec) {
	c.Text("friendName", &m.Name, name33, wire.PlayerName)
	c.U8("isBestFriendRequest", &m.BestFriend)
}

// FriendInvitation shows a FriendRequest to the player who was asked.
type FriendInvitation struct {
	Requestor  wire.Text
	BestFriend uint8
}

func (m *FriendInvitation) Wire(c *wire.Codec) {
	c.Text("requestorName", &m.Requestor, name33, wire.PlayerName)
	c.U8("isBestFriendRequest", &m.BestFriend)
}

// FriendAnswer is that player's reply.
type FriendAnswer struct {
	Response uint8
	Name     wire.Text
}

var friendAnswers = wire.Sequence("ACCEPTED", "REJECTED", "BUSY", "CANCELLED")

func (m *FriendAnswer) Wire(c *wire.Codec) {
	c.Enum(friendAnswers).U8("responseCode", &m.Response)
	c.Text("friendName", &m.Name, name33, wire.PlayerName)
}

// AddFriendResponse tells a player what came of a FriendRequest.
type AddFriendResponse struct {
	Response           uint8
	OnlineOrBestFriend uint8
	Name               wire.Text
	Friend             wire.Opt[NewFriend] // DarkflameServer sends it only on acceptance, the original servers always
}

var addFriendResponses = wire.Sequence(
	"ACCEPTED", "ALREADYFRIEND", "INVALIDCHARACTER", "GENERALERROR", "YOURFRIENDSLISTFULL", "THEIRFRIENDLISTFULL",
	"DECLINED", "BUSY", "NOTONLINE", "WAITINGAPPROVAL", "MYTHRAN", "CANCELLED", "FRIENDISFREETRIAL",
)

func (m *AddFriendResponse) Wire(c *wire.Codec) {
	c.Enum(addFriendResponses).U8("responseCode", &m.Response)
	c.U8("isOnlineOrBestFriend", &m.OnlineOrBestFriend)
	c.Text("friendName", &m.Name, name33, wire.PlayerName)
	if c.More(&m.Friend.Set, 8) {
		m.Friend.Value.Wire(c)
		return
	}
	m.Friend.Value = NewFriend{}
	c.Unsent(func() { m.Friend.Value.Wire(c) })
}

// NewFriend is the end of an AddFriendResponse.
type NewFriend struct {
	ID                    int64
	Zone                  ZoneID
	BestFriend, FreeTrial uint8
}

func (m *NewFriend) Wire(c *wire.Codec) {
	c.CharacterID("friendID", &m.ID)
	c.Nested("zoneID", &m.Zone)
	c.U8("isBestFriend", &m.BestFriend)
	c.U8("isFreeTrial", &m.FreeTrial)
}

// RemoveFriend ends a friendship.
type RemoveFriend struct {
	Name wire.Text
}

func (m *RemoveFriend) Wire(c *wire.Codec) { c.Text("friendName", &m.Name, name33, wire.PlayerName) }

// RemoveFriendResponse tells each of the two players that their friendship has ended.
type RemoveFriendResponse struct {
	Success uint8
	Name    wire.Text
}

func (m *RemoveFriendResponse) Wire(c *wire.Codec) {
	c.U8("isSuccessful", &m.Success)
	c.Text("friendName", &m.Name, name33, wire.PlayerName)
}

// FriendList is all of a player's friends, which the client asks for in each world.
type FriendList struct {
	Response uint8
	Length   uint16             // the client ignores it, and DarkflameServer always says 1
	Friends  wire.Opt[[]Friend] // an error may come without
}

func (m *FriendList) Wire(c *wire.Codec) {
	c.U8("responseCode", &m.Response)
	c.U16("packetLength", &m.Length)
	wireSocialList(c, "friends", &m.Friends, m.Response)
}

// wireSocialList is a list of friends or ignored players, which may be missing if the response is not 0.
func wireSocialList[T any, P wire.LayoutOf[T]](c *wire.Codec, name string, list *wire.Opt[[]T], response uint8) {
	if c.More(&list.Set, 8) || response == 0 {
		wire.List(c, name, &list.Value, wire.Count16, wire.Struct[T, P](c))
	} else {
		wire.Counted(c, name, &list.Value, 0, nil)
	}
}

// Friend is an entry of a FriendList.
type Friend struct {
	Online, BestFriend, FreeTrial wire.Bool8
	Padding, EndPadding           []byte
	Zone                          ZoneID
	ID                            int64
	Name                          wire.Text
}

func (m *Friend) Wire(c *wire.Codec) {
	c.Bool8("isOnline", &m.Online)
	c.Bool8("isBestFriend", &m.BestFriend)
	c.Bool8("isFTP", &m.FreeTrial)
	c.Framing().Bytes("padding", &m.Padding, 5, wire.Junk)
	c.Nested("zoneID", &m.Zone)
	c.CharacterID("friendID", &m.ID)
	c.Text("friendName", &m.Name, name33, wire.PlayerName)
	c.Framing().Bytes("endPadding", &m.EndPadding, 6, wire.Junk)
}

// FriendUpdate says that a friend has come, gone or changed world.
type FriendUpdate struct {
	Type                  uint8
	Name                  wire.Text
	Zone                  ZoneID
	BestFriend, FreeTrial uint8
}

var friendUpdateTypes = wire.Sequence("LOGOUT", "LOGIN", "TRANSFER", "FREE_TRIAL_CHANGE")

func (m *FriendUpdate) Wire(c *wire.Codec) {
	c.Labelled(friendUpdateTypes).U8("notifyType", &m.Type)
	c.Text("friendName", &m.Name, name33, wire.PlayerName)
	c.Nested("zoneID", &m.Zone)
	c.U8("isBestFriend", &m.BestFriend)
	c.U8("isFreeTrial", &m.FreeTrial)
}

// IgnoreRequest starts or stops ignoring a player.
type IgnoreRequest struct {
	Name wire.Text
}

func (m *IgnoreRequest) Wire(c *wire.Codec) { c.Text("playerName", &m.Name, name33, wire.PlayerName) }

// AddIgnoreResponse says whether a player is now ignored.
type AddIgnoreResponse struct {
	Response uint8
	Name     wire.Text
	ID       int64
}

var addIgnoreResponses = wire.Sequence("SUCCESS", "ALREADY_IGNORED", "PLAYER_NOT_FOUND", "GENERAL_ERROR")

func (m *AddIgnoreResponse) Wire(c *wire.Codec) {
	c.Enum(addIgnoreResponses).U8("responseCode", &m.Response)
	c.Text("playerName", &m.Name, name33, wire.PlayerName)
	c.CharacterID("playerID", &m.ID)
}

// RemoveIgnoreResponse says that a player is no longer ignored.
type RemoveIgnoreResponse struct {
	Response int8
	Name     wire.Text
}

func (m *RemoveIgnoreResponse) Wire(c *wire.Codec) {
	c.I8("responseCode", &m.Response)
	c.Text("playerName", &m.Name, name33, wire.PlayerName)
}

// IgnoreList is everyone whom a player ignores. It starts like a FriendList, under other keys.
type IgnoreList struct {
	Response uint8
	Length   uint16 // DarkflameServer always says 0
	Ignored  wire.Opt[[]IgnoredPlayer]
}

func (m *IgnoreList) Wire(c *wire.Codec) {
	c.U8("isFreeTrial", &m.Response)
	c.U16("padding", &m.Length)
	wireSocialList(c, "ignored", &m.Ignored, m.Response)
}

// IgnoredPlayer is an entry of an IgnoreList.
type IgnoredPlayer struct {
	ID      int64
	Name    wire.Text
	Padding []byte
}

func (m *IgnoredPlayer) Wire(c *wire.Codec) {
	c.CharacterID("playerID", &m.ID)
	c.Text("playerName", &m.Name, name33, wire.PlayerName)
	c.Framing().Bytes("padding", &m.Padding, 6, wire.Junk)
}
