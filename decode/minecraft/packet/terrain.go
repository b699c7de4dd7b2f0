package packet

import (
	"fmt"
	"iter"

	"brickshark/decode/minecraft/chunk"
	"brickshark/decode/minecraft/nbt"
	"brickshark/decode/wire"
)

// MapChunk loads a column, replaces some of its sections, or unloads it.
type MapChunk struct {
	X         int32 // in columns
	Z         int32
	GroundUp  bool   // the column is whole
	BitMap    uint16 // the sections that are sent
	ChunkData []byte
}

func (p *MapChunk) Wire(c *wire.Codec) {
	c.BigI32("x", &p.X)
	c.BigI32("z", &p.Z)
	c.ByteBool("groundUp", &p.GroundUp)
	c.BigU16("bitMap", &p.BitMap)
	countedBulkBytes(c, "chunkData", &p.ChunkData, wire.Plain)
	if c.Describing() {
		p.summarize(c.Last())
	}
}

// Unloads reports whether the client is to forget the column.
func (p *MapChunk) Unloads() bool { return p.GroundUp && p.BitMap == 0 }

// Column cuts up the data. The packet does not say whether it has sky light, but its size does.
func (p *MapChunk) Column() (chunk.Column, error) {
	if p.BitMap == 0 && len(p.ChunkData) == 0 {
		return chunk.Column{}, nil
	}
	contents := chunk.Contents{BitMap: p.BitMap, Biomes: p.GroundUp}
	contents.SkyLight = len(p.ChunkData) != contents.Size()
	return chunk.Read(p.ChunkData, contents)
}

// MapChunkBulk loads several whole columns.
type MapChunkBulk struct {
	SkyLightSent bool
	Meta         []ColumnMeta
	Data         []byte
}

func (p *MapChunkBulk) Wire(c *wire.Codec) {
	c.ByteBool("skyLightSent", &p.SkyLightSent)
	list(c, "meta", &p.Meta, wire.CountVar, wire.Struct[ColumnMeta](c))
	bulkBytes(c, "data", &p.Data, sizeToEnd(c, p.Data), wire.Plain)
	if c.Describing() {
		p.summarize(c.Last())
	}
}

// Columns cuts up the data, into a column for each of Meta. After an error it still gives those that were there.
func (p *MapChunkBulk) Columns() (columns []chunk.Column, err error) {
	rest := p.Data
	for _, meta := range p.Meta {
		contents := chunk.Contents{BitMap: meta.BitMap, SkyLight: p.SkyLightSent, Biomes: true}
		size := min(contents.Size(), len(rest))
		column, err := chunk.Read(rest[:size], contents)
		if err != nil {
			return columns, err
		}
		columns, rest = append(columns, column), rest[size:]
	}
	if len(rest) > 0 {
		return columns, fmt.Errorf("%d bytes follow the last column", len(rest))
	}
	return columns, nil
}

// ColumnMeta is the place and the sections of a column in a MapChunkBulk.
type ColumnMeta struct {
	X      int32
	Z      int32
	BitMap uint16
}

func (p *ColumnMeta) Wire(c *wire.Codec) {
	c.BigI32("x", &p.X)
	c.BigI32("z", &p.Z)
	c.BigU16("bitMap", &p.BitMap)
}

// BlocksSetBy gives the places and new states of the single blocks that a packet changes. Most packets have none.
func BlocksSetBy(body wire.Layout) iter.Seq2[Location, int32] {
	return func(yield func(Location, int32) bool) {
		switch p := body.(type) {
		case *BlockChange:
			yield(p.Location, p.Type)
		case *MultiBlockChange:
			for _, record := range p.Records {
				if !yield(p.Location(record), record.BlockID) {
					return
				}
			}
		case *Explosion:
			for _, by := range p.AffectedBlockOffsets {
				if !yield(Location{X: int32(p.X) + int32(by.X), Y: int32(p.Y) + int32(by.Y), Z: int32(p.Z) + int32(by.Z)}, Air) {
					return
				}
			}
		}
	}
}

// Air is the state of a place without a block.
const Air = 0

// BlockChange sets one block.
type BlockChange struct {
	Location Location
	Type     int32 // the block's ID times 16, plus its metadata
}

func (p *BlockChange) Wire(c *wire.Codec) {
	location(c, "location", &p.Location)
	c.VarInt("type", &p.Type)
	label(c, blockStateName)
}

// MultiBlockChange sets blocks within one column.
type MultiBlockChange struct {
	ChunkX  int32
	ChunkZ  int32
	Records []BlockRecord
}

func (p *MultiBlockChange) Wire(c *wire.Codec) {
	c.BigI32("chunkX", &p.ChunkX)
	c.BigI32("chunkZ", &p.ChunkZ)
	list(c, "records", &p.Records, wire.CountVar, wire.Struct[BlockRecord](c))
}

// Location is the place in the world of one of the records.
func (p *MultiBlockChange) Location(record BlockRecord) Location {
	x, z := int32(record.HorizontalPos>>4), int32(record.HorizontalPos&15)
	return Location{X: p.ChunkX*chunk.Side + x, Y: int32(record.Y), Z: p.ChunkZ*chunk.Side + z}
}

// BlockRecord is one block of a MultiBlockChange.
type BlockRecord struct {
	HorizontalPos uint8 // x times 16, plus z
	Y             uint8
	BlockID       int32 // as BlockChange's Type
}

func (p *BlockRecord) Wire(c *wire.Codec) {
	c.U8("horizontalPos", &p.HorizontalPos)
	c.U8("y", &p.Y)
	c.VarInt("blockId", &p.BlockID)
	label(c, blockStateName)
}

// BlockAction plays a note block, moves a piston or opens a chest.
type BlockAction struct {
	Location Location
	Byte1    uint8
	Byte2    uint8
	BlockID  int32 // without metadata
}

func (p *BlockAction) Wire(c *wire.Codec) {
	location(c, "location", &p.Location)
	c.U8("byte1", &p.Byte1)
	c.U8("byte2", &p.Byte2)
	c.VarInt("blockId", &p.BlockID)
	label(c, blockName)
}

// BlockBreakAnimation shows the cracks in a block that someone is digging.
type BlockBreakAnimation struct {
	EntityID     int32
	Location     Location
	DestroyStage int8 // from 0 to 9; any other removes them
}

func (p *BlockBreakAnimation) Wire(c *wire.Codec) {
	entityID(c, "entityId", &p.EntityID)
	location(c, "location", &p.Location)
	c.I8("destroyStage", &p.DestroyStage)
}

// Explosion removes blocks and pushes the player.
type Explosion struct {
	X                    float32
	Y                    float32
	Z                    float32
	Radius               float32
	AffectedBlockOffsets []BlockOffset
	PlayerMotionX        float32
	PlayerMotionY        float32
	PlayerMotionZ        float32
}

func (p *Explosion) Wire(c *wire.Codec) {
	c.BigF32("x", &p.X)
	c.BigF32("y", &p.Y)
	c.BigF32("z", &p.Z)
	c.BigF32("radius", &p.Radius)
	list(c, "affectedBlockOffsets", &p.AffectedBlockOffsets, wire.CountBig32, wire.Struct[BlockOffset](c))
	c.BigF32("playerMotionX", &p.PlayerMotionX)
	c.BigF32("playerMotionY", &p.PlayerMotionY)
	c.BigF32("playerMotionZ", &p.PlayerMotionZ)
}

// BlockOffset is counted from an explosion's place, rounded towards zero.
type BlockOffset struct {
	X int8
	Y int8
	Z int8
}

func (p *BlockOffset) Wire(c *wire.Codec) {
	c.I8("x", &p.X)
	c.I8("y", &p.Y)
	c.I8("z", &p.Z)
}

// UpdateSign gives the lines of a sign.
type UpdateSign struct {
	Location Location
	Text1    wire.Text
	Text2    wire.Text
	Text3    wire.Text
	Text4    wire.Text
}

func (p *UpdateSign) Wire(c *wire.Codec) {
	location(c, "location", &p.Location)
	chatText(c, "text1", &p.Text1)
	chatText(c, "text2", &p.Text2)
	chatText(c, "text3", &p.Text3)
	chatText(c, "text4", &p.Text4)
}

// ClientUpdateSign is what the player wrote on a sign.
type ClientUpdateSign struct {
	Location Location
	Text1    wire.Text
	Text2    wire.Text
	Text3    wire.Text
	Text4    wire.Text
}

func (p *ClientUpdateSign) Wire(c *wire.Codec) {
	location(c, "location", &p.Location)
	chatText(c, "text1", &p.Text1)
	chatText(c, "text2", &p.Text2)
	chatText(c, "text3", &p.Text3)
	chatText(c, "text4", &p.Text4)
}

// OpenSignEntity lets the player write on a sign.
type OpenSignEntity struct {
	Location Location
}

func (p *OpenSignEntity) Wire(c *wire.Codec) {
	location(c, "location", &p.Location)
}

// TileEntityData gives the tags of a spawner, skull, banner or the like.
type TileEntityData struct {
	Location Location
	Action   uint8
	NBTData  *nbt.Tag
}

func (p *TileEntityData) Wire(c *wire.Codec) {
	location(c, "location", &p.Location)
	c.Enum(tileEntities).U8("action", &p.Action)
	nbt.Field(c, "nbtData", &p.NBTData)
}
