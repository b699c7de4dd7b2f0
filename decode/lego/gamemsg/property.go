package gamemsg

import "brickshark/decode/wire"

// IDDownloadPropertyData is the message that says whose property a world is.
const IDDownloadPropertyData = 716

func init() {
	register[None](717, wire.ToServer)  // QUERY_PROPERTY_DATA
	register[None](860, wire.ToClient)  // OPEN_PROPERTY_MANAGEMENT
	register[None](861, wire.ToClient)  // OPEN_PROPERTY_VENDOR
	register[None](1511, wire.ToServer) // GET_HOT_PROPERTY_DATA
	register[None](1553, wire.ToClient) // PROPERTY_ENTRANCE_BEGIN
	register[DownloadPropertyData](IDDownloadPropertyData, wire.ToClient)
	register[PropertyRentalResponse](750, wire.ToClient)
	register[SetPropertyAccess](1366, wire.ToServer)
	register[UpdatePropertyOrModelForFilterCheck](863, wire.ToServer)
	register[UpdatePropertyPerformanceCost](1547, wire.ToServer)
	register[ReportOffensiveProperty](1200, wire.ToServer)
	register[PropertyEntranceSync](842, wire.ToServer)
	register[PropertySelectQuery](845, wire.ToClient)
	register[EnterProperty1](840, wire.ToServer)
	register[SendHotPropertyData](1510, wire.ToClient)
}

var (
	propertyAccessTypes    = wire.Sequence("private", "friends", "public")
	propertyReviewStatuses = wire.Sequence("approved", "pending", "rejected")
)

// DownloadPropertyData describes a property: its owner, its rent, who may visit and where one may build.
type DownloadPropertyData struct {
	PropertyID                int64
	TemplateID                int32
	MapID                     uint16
	VendorMapID               uint16
	CloneID                   uint32
	Name                      wire.Text
	Description               wire.Text
	OwnerName                 wire.Text
	OwnerID                   int64
	PropertyType              uint32
	ZoneCode                  uint32
	Rent                      uint32
	RentalPeriod              uint32
	ExpirationDate            uint64
	RentAmount                uint32
	Reputation                uint64
	SpawnName                 wire.Text
	TemplateName              wire.Text
	TemplateDescription       wire.Text
	RentDuration              uint32
	Votes                     uint32
	DurationType              uint32
	Renew                     uint8
	OwnerAccountID            int64
	ModerationStatus          uint32
	RejectionReason           wire.Text
	LastLogoutTime            uint64
	DayOfMonthPlaqueWasBought uint32
	RepAchievementReq         uint32
	ZonePosition              wire.Vec3
	MaxBuildHeight            float32
	RentalDate                uint64
	AccessType                uint8
	PathPositions             []wire.Vec3 // the corners of the building area
}

func (m *DownloadPropertyData) Wire(c *wire.Codec) {
	c.StoredID("propertyId", &m.PropertyID)
	c.I32("templateId", &m.TemplateID)
	c.U16("mapId", &m.MapID)
	c.U16("vendorMapId", &m.VendorMapID)
	c.U32("cloneId", &m.CloneID)
	c.Text("name", &m.Name, wide, wire.Typed)
	c.Text("description", &m.Description, wide, wire.Typed)
	c.Text("ownerName", &m.OwnerName, wide, wire.PlayerName)
	c.CharacterID("ownerId", &m.OwnerID)
	c.U32("propertyType", &m.PropertyType)
	c.U32("zoneCode", &m.ZoneCode)
	c.U32("rent", &m.Rent)
	c.U32("rentalPeriod", &m.RentalPeriod)
	c.As(wire.Clock).U64("expirationDate", &m.ExpirationDate)
	c.U32("rentAmount", &m.RentAmount)
	c.U64("reputation", &m.Reputation)
	c.Text("spawnName", &m.SpawnName, wide, wire.GameText)
	c.Text("templateName", &m.TemplateName, wide, wire.GameText)
	c.Text("templateDescription", &m.TemplateDescription, wide, wire.GameText)
	c.U32("rentDuration", &m.RentDuration)
	c.U32("votes", &m.Votes)
	c.U32("durationType", &m.DurationType)
	c.U8("renew", &m.Renew)
	c.As(wire.Account).I64("ownerAccountID", &m.OwnerAccountID)
	c.Labelled(propertyReviewStatuses).U32("moderationStatus", &m.ModerationStatus)
	c.Text("rejectionReason", &m.RejectionReason, wide, wire.Typed)
	c.As(wire.Clock).U64("lastLogoutTime", &m.LastLogoutTime)
	c.As(wire.Clock).U32("dayOfMonthPlaqueWasBought", &m.DayOfMonthPlaqueWasBought)
	c.U32("repAchievementReq", &m.RepAchievementReq)
	c.Vec3("zonePosition", &m.ZonePosition)
	c.F32("maxBuildHeight", &m.MaxBuildHeight)
	c.As(wire.Clock).U64("rentalDate", &m.RentalDate)
	c.Labelled(propertyAccessTypes).U8("accessType", &m.AccessType)
	wire.List(c, "pathPositions", &m.PathPositions, wire.Count32, c.Vec3)
}

// PropertyRentalResponse answers a request to rent a property.
type PropertyRentalResponse struct {
	CloneID    uint32
	Code       uint32 // 0 is success
	PropertyID int64
	RentDue    int64
}

func (m *PropertyRentalResponse) Wire(c *wire.Codec) {
	c.U32("cloneid", &m.CloneID)
	c.U32("code", &m.Code)
	c.StoredID("propertyID", &m.PropertyID)
	c.I64("rentdue", &m.RentDue)
}

// SetPropertyAccess chooses who may visit.
type SetPropertyAccess struct {
	AccessType wire.Opt[uint8]
	Renew      wire.Opt[int32]
}

func (m *SetPropertyAccess) Wire(c *wire.Codec) {
	wire.Default(c.Labelled(propertyAccessTypes), "accessType", &m.AccessType, 0, c.U8)
	wire.Default(c, "renew", &m.Renew, 0, c.I32)
}

// UpdatePropertyOrModelForFilterCheck submits a new name and description for a property or a model.
type UpdatePropertyOrModelForFilterCheck struct {
	IsProperty     bool
	UGCID          int64
	PlayerID       int64
	WorldID        int64
	NewDescription wire.Text
	NewName        wire.Text
}

func (m *UpdatePropertyOrModelForFilterCheck) Wire(c *wire.Codec) {
	c.Bit("isProperty", &m.IsProperty)
	c.StoredID("ugcId", &m.UGCID)
	c.CharacterID("playerId", &m.PlayerID)
	c.StoredID("worldId", &m.WorldID)
	c.Text("newDescription", &m.NewDescription, wide, wire.Typed)
	c.Text("newName", &m.NewName, wide, wire.Typed)
}

// UpdatePropertyPerformanceCost is the client's estimate of how hard a property is to run.
type UpdatePropertyPerformanceCost struct {
	PerformanceCost wire.Opt[float32]
}

func (m *UpdatePropertyPerformanceCost) Wire(c *wire.Codec) {
	wire.Default(c, "performanceCost", &m.PerformanceCost, 0, c.F32)
}

// ReportOffensiveProperty reports a property to the moderators.
type ReportOffensiveProperty struct {
	Description wire.Text
	PlaqueID    int64
}

func (m *ReportOffensiveProperty) Wire(c *wire.Codec) {
	c.Text("description", &m.Description, wide, wire.Typed)
	c.ObjectID("propertyPlaqueObjectID", &m.PlaqueID)
}

// PropertyEntranceSync asks a launch pad for one page of its list of properties.
type PropertyEntranceSync struct {
	IncludeNullAddress     bool
	IncludeNullDescription bool
	PlayersOwn             bool
	UpdateUI               bool
	NumResults             int32
	ReputationTime         int32
	SortMethod             int32
	StartIndex             int32
	FilterText             wire.Text
}

func (m *PropertyEntranceSync) Wire(c *wire.Codec) {
	c.Bit("includeNullAddress", &m.IncludeNullAddress)
	c.Bit("includeNullDescription", &m.IncludeNullDescription)
	c.Bit("playersOwn", &m.PlayersOwn)
	c.Bit("updateUI", &m.UpdateUI)
	c.I32("numResults", &m.NumResults)
	c.I32("reputationTime", &m.ReputationTime)
	c.I32("sortMethod", &m.SortMethod)
	c.I32("startIndex", &m.StartIndex)
	c.Text("filterText", &m.FilterText, text, wire.Typed)
}

// PropertySelectQuery is one page of a launch pad's list of properties.
type PropertySelectQuery struct {
	NavOffset           int32
	ThereAreMore        bool
	CloneID             int32
	HasFeaturedProperty bool
	WasFriends          bool
	Properties          []ListedProperty
}

func (m *PropertySelectQuery) Wire(c *wire.Codec) {
	c.I32("navOffset", &m.NavOffset)
	c.Bit("thereAreMore", &m.ThereAreMore)
	c.I32("cloneId", &m.CloneID)
	c.Bit("hasFeaturedProperty", &m.HasFeaturedProperty)
	c.Bit("wasFriends", &m.WasFriends)
	wire.List(c, "properties", &m.Properties, wire.Count32, wire.Struct[ListedProperty](c))
}

// ListedProperty is one row of that list.
type ListedProperty struct {
	CloneID           uint32
	OwnerName         wire.Text
	Name              wire.Text
	Description       wire.Text
	Reputation        float32
	IsBestFriend      bool
	IsFriend          bool
	IsModApproved     bool
	IsAlt             bool
	IsOwned           bool
	AccessType        uint32
	DateLastPublished uint64
	PerformanceCost   float32
}

func (m *ListedProperty) Wire(c *wire.Codec) {
	c.U32("cloneId", &m.CloneID)
	c.Text("ownerName", &m.OwnerName, wide, wire.PlayerName)
	c.Text("name", &m.Name, wide, wire.Typed)
	c.Text("description", &m.Description, wide, wire.Typed)
	c.F32("reputation", &m.Reputation)
	c.Bit("isBff", &m.IsBestFriend)
	c.Bit("isFriend", &m.IsFriend)
	c.Bit("isModApproved", &m.IsModApproved)
	c.Bit("isAlt", &m.IsAlt)
	c.Bit("isOwned", &m.IsOwned)
	c.Labelled(propertyAccessTypes).U32("accessType", &m.AccessType)
	c.As(wire.Clock).U64("dateLastPublished", &m.DateLastPublished)
	c.F32("performanceCost", &m.PerformanceCost)
}

// EnterProperty1 picks the row of a launch pad's list to travel to.
type EnterProperty1 struct {
	Index        int32
	ReturnToZone bool
}

func (m *EnterProperty1) Wire(c *wire.Codec) {
	c.I32("index", &m.Index)
	c.Bit("returnToZone", &m.ReturnToZone)
}

// SendHotPropertyData lists the properties that the news screen features.
type SendHotPropertyData struct {
	Properties []HotProperty
}

func (m *SendHotPropertyData) Wire(c *wire.Codec) {
	wire.List(c, "properties", &m.Properties, wire.Count32, wire.Struct[HotProperty](c))
}

// HotProperty is one featured property.
type HotProperty struct {
	PropertyID      int64
	OwnerID         int64
	OwnerName       wire.Text
	Reputation      uint64
	TemplateID      int32
	Name            wire.Text
	Description     wire.Text
	PerformanceCost float32
	LastPublished   uint64
	CloneID         uint32
}

func (m *HotProperty) Wire(c *wire.Codec) {
	c.StoredID("propertyId", &m.PropertyID)
	c.CharacterID("ownerId", &m.OwnerID)
	c.Text("ownerName", &m.OwnerName, wide, wire.PlayerName)
	c.U64("reputation", &m.Reputation)
	c.I32("templateId", &m.TemplateID)
	c.Text("name", &m.Name, wide, wire.Typed)
	c.Text("description", &m.Description, wide, wire.Typed)
	c.F32("performanceCost", &m.PerformanceCost)
	c.As(wire.Clock).U64("lastPublished", &m.LastPublished)
	c.U32("cloneId", &m.CloneID)
}
