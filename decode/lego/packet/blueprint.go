package packet

import (
	"brickshark/decode/lego/gamedata/sd0"
	"brickshark/decode/wire"
)

func init() {
	register[BlueprintSaveResponse](Client, 21, wire.ToClient)
	register[BlueprintLoadItemResponse](Client, 23, wire.ToClient)
	register[UGCManifestRequest](World, 27, wire.ToServer)
	register[UGCManifestResponse](Client, 60, wire.ToClient)
	register[UGCDownloadFailed](World, 120, wire.ToServer)
}

// BlueprintSaveResponse gives the client brick-built models, after it has saved one or on entering a property.
type BlueprintSaveResponse struct {
	LocalID int64
	Reason  uint32
	Models  []Blueprint
}

var blueprintSaveReasons = wire.Sequence(
	"EverythingWorked", "SaveCancelled", "CantBeginTransaction", "SaveBlueprintFailed", "SaveUgobjectFailed",
	"CantEndTransaction", "SaveFilesFailed", "BadInput", "NotEnoughBricks", "InventoryFull", "ModelGenerationFailed",
	"PlacementFailed", "GmLevelInsufficient", "WaitForPreviousSave", "FindMatchesFailed",
)

func (m *BlueprintSaveResponse) Wire(c *wire.Codec) {
	c.StoredID("localId", &m.LocalID)
	c.Enum(blueprintSaveReasons).U32("reasonCode", &m.Reason)
	wire.List(c, "models", &m.Models, wire.Count32, wire.Struct[Blueprint](c))
}

// Blueprint is one brick-built model.
type Blueprint struct {
	ID   int64
	Data []byte // LXFML, compressed as sd0
}

func (m *Blueprint) Wire(c *wire.Codec) {
	c.StoredID("blueprintId", &m.ID)
	sd0.Model(c, "data", &m.Data)
}

// BlueprintLoadItemResponse gives the new ID of a model's item that the player has opened for building.
type BlueprintLoadItemResponse struct {
	Success           uint8
	ItemID, NewItemID int64
}

func (m *BlueprintLoadItemResponse) Wire(c *wire.Codec) {
	c.U8("success", &m.Success)
	c.StoredID("itemId", &m.ItemID)
	c.StoredID("destItemId", &m.NewItemID)
}

var ugcResourceTypes = wire.Sequence("LXFML", "NIF", "HKX", "DDS")

// UGCManifestRequest asks about one of the files that are made from a blueprint.
type UGCManifestRequest struct {
	BlueprintID int64
	Type        uint8
}

func (m *UGCManifestRequest) Wire(c *wire.Codec) {
	c.StoredID("blueprintId", &m.BlueprintID)
	c.Enum(ugcResourceTypes).U8("resourceType", &m.Type)
}

// UGCManifestResponse lets the client see whether its copy of that file is current.
type UGCManifestResponse struct {
	UGCManifestRequest
	Valid wire.Bool8
	Size  uint32
	MD5   [16]byte
}

func (m *UGCManifestResponse) Wire(c *wire.Codec) {
	m.UGCManifestRequest.Wire(c)
	c.Bool8("valid", &m.Valid)
	c.U32("fileSize", &m.Size)
	c.ByteArray("md5", m.MD5[:], wire.Plain)
}

// UGCDownloadFailed reports a blueprint's file that the client did not get.
type UGCDownloadFailed struct {
	Type                     uint32
	BlueprintID, CharacterID int64
	Status                   uint32 // HTTP's, or 0
}

func (m *UGCDownloadFailed) Wire(c *wire.Codec) {
	c.Labelled(ugcResourceTypes).U32("resType", &m.Type)
	c.StoredID("blueprintId", &m.BlueprintID)
	c.U32("statusCode", &m.Status)
	c.CharacterID("charId", &m.CharacterID)
}
