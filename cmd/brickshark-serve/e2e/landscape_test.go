package e2e

import (
	"bytes"
	"encoding/binary"
	"math"
	"math/rand/v2"
	"net/netip"

	"brickshark/bundle/minecraft/session"
	"brickshark/decode/fixtures"
	"brickshark/decode/minecraft/chunk"
	"brickshark/decode/minecraft/packet"
	"brickshark/decode/wire"
)

// Minecraft's numbers for some blocks.
const (
	mcStone, mcGrass, mcDirt, mcBedrock, mcWater, mcLava, mcSand = 1 << 4, 2 << 4, 3 << 4, 7 << 4, 9 << 4, 11 << 4, 12 << 4
	mcLog, mcLeaves, mcTallGrass, mcFlower                       = 17 << 4, 18 << 4, 31<<4 | 1, 38 << 4

	seaLevel = 62
)

// visitMinecraft is a bundle of one player who stands at a place. The script sends packets at times in seconds.
func visitMinecraft(x, y, z float64, script func(send func(seconds float64, body wire.Layout))) []byte {
	var file bytes.Buffer
	output := fixtures.Must(session.NewOutput(&file, session.Summary{}))
	connection := output.Open(netip.AddrPort{}, netip.AddrPort{})
	send := func(seconds float64, body wire.Layout) {
		fixtures.Must(0, connection.Layout(body, 1_700_000_000_000_000+int64(seconds*1e6)))
	}
	send(0, &packet.LoginSuccess{UUID: wire.NewText("00000000-0000-3000-8000-000000000001"), Username: wire.NewText("Surveyor")})
	send(0, &packet.PlayLogin{EntityID: 1, LevelType: wire.NewText("default")})
	send(0, &packet.Position{X: x, Y: y, Z: z})
	send(0, &packet.ClientPosition{X: x, Y: y, Z: z, OnGround: true})
	script(send)
	fixtures.Must(0, output.Flush())
	return file.Bytes()
}

// smoothNoise goes from -1 to 1, and varies over about one unit.
func smoothNoise(x, y, z float64) (value float64) {
	for corner := range 8 {
		weight, hash := 1.0, uint32(0)
		for axis, at := range [...]float64{x, y, z} {
			floor := math.Floor(at)
			part := at - floor
			part = part * part * (3 - 2*part)
			if corner>>axis&1 == 0 {
				weight *= 1 - part
			} else {
				weight, floor = weight*part, floor+1
			}
			hash = (hash ^ uint32(int32(floor))) * 0x9E3779B1
			hash ^= hash >> 15
		}
		value += weight * (float64(hash*0x85EBCA6B>>16)/32768 - 1)
	}
	return value
}

func groundHeight(x, z int) int {
	return int(68 + 16*smoothNoise(float64(x)/70, 0.5, float64(z)/70) + 5*smoothNoise(float64(x)/19, 7.5, float64(z)/19))
}

// isCave winds tunnels where two noises are both near zero.
func isCave(x, y, z int) bool {
	u, v, w := float64(x)/28, float64(y)/16, float64(z)/28
	return math.Abs(smoothNoise(u, v, w)) < 0.1 && math.Abs(smoothNoise(u+50.5, v+50.5, w+50.5)) < 0.12
}

// landscapeColumn has hills, lakes, trees, grass, ores and caves, in about the game's amounts.
func landscapeColumn(columnX, columnZ int) *chunk.Column {
	random, column := rand.New(rand.NewPCG(uint64(columnX), uint64(columnZ))), &chunk.Column{Biomes: make([]byte, chunk.BiomesSize)}
	set := func(x, y, z int, block uint16) {
		section := &column.Sections[y/chunk.Side]
		if section.Blocks == nil {
			*section = chunk.Section{Blocks: make([]byte, chunk.BlocksSize), BlockLight: make([]byte, chunk.LightSize), SkyLight: make([]byte, chunk.LightSize)}
		}
		binary.LittleEndian.PutUint16(section.Blocks[2*chunk.Index(x, y, z):], block)
	}
	inStone := []uint16{16 << 4, 15 << 4, 14 << 4, 73 << 4, 56 << 4, 13 << 4, mcStone + 1, mcStone + 3, mcStone + 5}
	for at := range chunk.Side * chunk.Side {
		x, z := columnX*chunk.Side+at%chunk.Side, columnZ*chunk.Side+at/chunk.Side
		ground := groundHeight(x, z)
		for y := range max(ground, seaLevel) + 1 {
			block := uint16(mcStone)
			switch cave := y > 4 && y < ground-3 && isCave(x, y, z); {
			case y > ground:
				block = mcWater
			case y <= random.IntN(4):
				block = mcBedrock
			case cave && y <= 10:
				block = mcLava
			case cave:
				block = 0
			case y > ground-4 && ground <= seaLevel+1:
				block = mcSand
			case y == ground:
				block = mcGrass
			case y > ground-4:
				block = mcDirt
			case random.IntN(25) == 0:
				block = inStone[random.IntN(len(inStone))]
			}
			set(x, y, z, block)
		}
		if chance := random.IntN(100); ground > seaLevel+1 && chance < 12 {
			set(x, ground+1, z, mcTallGrass)
		} else if ground > seaLevel+1 && chance == 12 {
			set(x, ground+1, z, mcFlower+uint16(random.IntN(9)))
		}
	}
	for range random.IntN(4) {
		x, z, kind := columnX*chunk.Side+2+random.IntN(12), columnZ*chunk.Side+2+random.IntN(12), uint16(random.IntN(2)*2)
		ground := groundHeight(x, z)
		for at := 0; at < 100 && ground > seaLevel+1; at++ {
			if dx, dz, dy := at%5-2, at/5%5-2, at/25; dx*dx+dz*dz <= [...]int{5, 5, 2, 1}[dy] {
				set(x+dx, ground+4+dy, z+dz, mcLeaves+kind)
			}
			set(x, ground+1+at%5, z, mcLog+kind)
		}
	}
	return column
}

// sendLandscape sends the columns up to a radius from the origin, in packets of ten as Mojang's server does.
func sendLandscape(send func(float64, wire.Layout), radius int) {
	side, bulk := 2*radius+1, &packet.MapChunkBulk{SkyLightSent: true}
	for i := range side * side {
		x, z := i%side-radius, i/side-radius
		data, contents := landscapeColumn(x, z).Append(bulk.Data)
		bulk.Data, bulk.Meta = data, append(bulk.Meta, packet.ColumnMeta{X: int32(x), Z: int32(z), BitMap: contents.BitMap})
		if len(bulk.Meta) == 10 || i == side*side-1 {
			send(0, bulk)
			bulk = &packet.MapChunkBulk{SkyLightSent: true}
		}
	}
}
