package packet

import (
	"strconv"

	"brickshark/decode/lego/ldf"
	"brickshark/decode/wire"
)

// The packets of choosing a character and entering a world with it.
var (
	IDCharacterListRequest = IDOf(World, 2)
	IDCharacterList        = IDOf(Client, 6)
	IDCharacterLogin       = IDOf(World, 4)
	IDCreateCharacter      = IDOf(Client, 4)
)

func init() {
	register[Empty](World, 2, wire.ToServer)
	register[CharacterList](Client, 6, wire.ToClient)
	register[CharacterCreateRequest](World, 3, wire.ToServer)
	register[CharacterCreateResponse](Client, 7, wire.ToClient)
	register[CharacterLogin](World, 4, wire.ToServer)
	register[CharacterDeleteRequest](World, 6, wire.ToServer)
	register[CharacterDeleteResponse](Client, 11, wire.ToClient)
	register[CharacterRenameRequest](World, 7, wire.ToServer)
	register[CharacterRenameResponse](Client, 8, wire.ToClient)
	register[CreateCharacter](Client, 4, wire.ToClient)
	register[MakeGMResponse](Client, 16, wire.ToClient)
}

// Look is a character's appearance.
type Look struct {
	ShirtColor, ShirtStyle, PantsColor, HairStyle, HairColor uint32
	LeftHand, RightHand, Eyebrows, Eyes, Mouth               uint32
}

func (m *Look) Wire(c *wire.Codec) {
	c.U32("shirtColor", &m.ShirtColor)
	c.U32("shirtStyle", &m.ShirtStyle)
	c.U32("pantsColor", &m.PantsColor)
	c.U32("hairStyle", &m.HairStyle)
	c.U32("hairColor", &m.HairColor)
	c.U32("leftHand", &m.LeftHand)
	c.U32("rightHand", &m.RightHand)
	c.U32("eyebrows", &m.Eyebrows)
	c.U32("eyes", &m.Eyes)
	c.U32("mouth", &m.Mouth)
}

// CharacterList is an account's characters. The server sends it asked or not.
type CharacterList struct {
	Selected   uint8
	Characters []ListedCharacter
}

func (m *CharacterList) Wire(c *wire.Codec) {
	count := uint8(len(m.Characters))
	c.Framing().U8("count", &count)
	c.U8("selectedCharacterIndex", &m.Selected)
	wire.Counted(c, "characters", &m.Characters, int(count), wire.Struct[ListedCharacter](c))
}

// ListedCharacter is one entry of a CharacterList.
type ListedCharacter struct {
	ID                       int64
	Unknown1                 uint32
	Name, UnapprovedName     wire.Text
	NameRejected, FreeToPlay wire.Bool8
	Unknown2                 [10]byte
	Look                     Look
	Unknown3                 uint32
	LastZone                 ZoneID
	LastLogin                uint64
	Equipped                 []int32
}

func (m *ListedCharacter) Wire(c *wire.Codec) {
	c.CharacterID("objectID", &m.ID)
	c.As(wire.Junk).U32("unknown1", &m.Unknown1)
	c.Text("name", &m.Name, name33, wire.PlayerName)
	c.Text("unapprovedName", &m.UnapprovedName, name33, wire.PlayerName)
	c.Bool8("nameRejected", &m.NameRejected)
	c.Bool8("isFreeToPlay", &m.FreeToPlay)
	c.ByteArray("unknown2", m.Unknown2[:], wire.Junk)
	m.Look.Wire(c)
	c.As(wire.Junk).U32("unknown3", &m.Unknown3)
	c.U16("zoneID", &m.LastZone.Map)
	c.As(wire.Handle).U16("zoneInstance", &m.LastZone.Instance)
	c.U32("zoneClone", &m.LastZone.Clone)
	c.As(wire.Clock).U64("lastLogin", &m.LastLogin)
	wire.List(c, "equippedItems", &m.Equipped, wire.Count16, c.LOT)
}

// CharacterCreateRequest makes a character. The three indices pick its name until the typed one is approved.
type CharacterCreateRequest struct {
	Name                wire.Text
	First, Middle, Last uint32
	Unknown             [9]byte
	Look                Look
	Padding             wire.Opt[uint8] // the retail client sends it
}

func (m *CharacterCreateRequest) Wire(c *wire.Codec) {
	c.Text("name", &m.Name, name33, wire.PlayerName)
	c.As(wire.PlayerName).U32("firstNameIndex", &m.First)
	c.As(wire.PlayerName).U32("middleNameIndex", &m.Middle)
	c.As(wire.PlayerName).U32("lastNameIndex", &m.Last)
	c.ByteArray("unknown", m.Unknown[:], wire.Junk)
	m.Look.Wire(c)
	if c.More(&m.Padding.Set, 8) {
		c.Framing().As(wire.Junk).U8("padding", &m.Padding.Value)
	}
}

// CharacterCreateResponse answers a CharacterCreateRequest.
type CharacterCreateResponse struct {
	Response uint8
}

var creationResponses = wire.Sequence(
	"SUCCESS", "OBJECT_ID_UNAVAILABLE", "NAME_NOT_ALLOWED", "PREDEFINED_NAME_IN_USE", "CUSTOM_NAME_IN_USE",
)

func (m *CharacterCreateResponse) Wire(c *wire.Codec) {
	c.Enum(creationResponses).U8("response", &m.Response)
}

// CharacterLogin picks the character to play.
type CharacterLogin struct {
	ID int64
}

func (m *CharacterLogin) Wire(c *wire.Codec) { c.CharacterID("playerID", &m.ID) }

// CharacterDeleteRequest deletes a character for good.
type CharacterDeleteRequest struct {
	ID int64
}

func (m *CharacterDeleteRequest) Wire(c *wire.Codec) { c.CharacterID("objectID", &m.ID) }

// CharacterDeleteResponse answers a CharacterDeleteRequest.
type CharacterDeleteResponse struct {
	Success wire.Bool8
}

func (m *CharacterDeleteResponse) Wire(c *wire.Codec) { c.Bool8("success", &m.Success) }

// CharacterRenameRequest proposes another name.
type CharacterRenameRequest struct {
	ID   int64
	Name wire.Text
}

func (m *CharacterRenameRequest) Wire(c *wire.Codec) {
	c.CharacterID("objectID", &m.ID)
	c.Text("name", &m.Name, name33, wire.PlayerName)
}

// CharacterRenameResponse answers a CharacterRenameRequest.
type CharacterRenameResponse struct {
	Response uint8
}

var renameResponses = wire.Sequence("SUCCESS", "UNKNOWN_ERROR", "NAME_UNAVAILABLE", "NAME_IN_USE")

func (m *CharacterRenameResponse) Wire(c *wire.Codec) {
	c.Enum(renameResponses).U8("response", &m.Response)
}

// MakeGMResponse answers a change of staff level.
type MakeGMResponse struct {
	Success                    wire.Bool8
	Highest, Previous, Current uint16
}

var gmLevels = wire.Sequence(
	"CIVILIAN", "FORUM_MODERATOR", "JUNIOR_MODERATOR", "MODERATOR", "SENIOR_MODERATOR", "LEAD_MODERATOR",
	"JUNIOR_DEVELOPER", "INACTIVE_DEVELOPER", "DEVELOPER", "OPERATOR",
)

func (m *MakeGMResponse) Wire(c *wire.Codec) {
	c.Bool8("success", &m.Success)
	c.Enum(gmLevels).U16("highestLevel", &m.Highest)
	c.Enum(gmLevels).U16("previousLevel", &m.Previous)
	c.Enum(gmLevels).U16("newLevel", &m.Current)
}

// CreateCharacter gives the client its own character, save included, once the level has loaded.
type CreateCharacter struct {
	Data ldf.Sized
}

// characterKeys gives the JSON keys of the entries that DarkflameServer sends.
var characterKeys = map[string]string{
	"objid": "objectID", "template": "templateID", "xmlData": "xmlData", "name": "name", "gmlevel": "gmLevel",
	"chatmode": "chatMode", "reputation": "reputation", "propertycloneid": "propertyCloneID",
}

func (m *CreateCharacter) Wire(c *wire.Codec) {
	m.Data.Wire(c.Framing(), "ldf")
	if !c.Describing() {
		return
	}
	block := c.Last()
	var others []*ldf.Entry
	shown := map[string]bool{}
	for i := range m.Data.Entries {
		entry := &m.Data.Entries[i]
		key := characterKeys[entry.Key.Value]
		if key == "" || shown[key] {
			others = append(others, entry)
			continue
		}
		shown[key] = true
		c.As(entry.Kind()).Show(key, characterValue(key, entry))
		c.Last().Start = block.Start
	}
	if others != nil {
		c.BeginArray("otherEntries")
		for _, entry := range others {
			c.As(entry.Kind()).Show("", entry.String())
		}
		c.End()
		c.Last().Walk(func(f *wire.Field) { f.Start = block.Start })
	}
}

func characterValue(key string, entry *ldf.Entry) any {
	switch entry.Type {
	case ldf.Wide:
		return entry.Text.Value
	case ldf.Narrow:
		return wire.Str32.OrLatin1().Display(entry.Text.Value)
	case ldf.U64, ldf.ID:
		return strconv.FormatInt(entry.Int, 10)
	case ldf.I32, ldf.U32:
		if level := gmLevels[entry.Int]; level != "" && key == "gmLevel" {
			return level + " (" + strconv.FormatInt(entry.Int, 10) + ")"
		}
		return entry.Int
	default:
		return entry.String()
	}
}

// Character is the ID and name that the packet gives, or 0 and "".
func (m *CreateCharacter) Character() (id int64, name string) {
	if entry := m.Data.Entries.Find("objid"); entry != nil {
		id = entry.Int
	}
	if entry := m.Data.Entries.Find("name"); entry != nil {
		name = entry.Text.Value
	}
	return id, name
}
