package chunk_test

import (
	"bytes"
	"testing"

	"brickshark/decode/minecraft/chunk"
)

func TestAColumnIsCutWhereTheFormatSays(t *testing.T) {
	for _, hasSky := range []bool{false, true} {
		// Sections 0 and 5 are sent. The place 1, 82, 3 is number 561 of the second.
		data := make([]byte, 2*8192+2*2048, 30000)
		data[8192+2*561], data[8192+2*561+1] = 0x3E, 0x02
		data[2*8192+2048+280] = 0x90
		if hasSky {
			data = data[:len(data)+2*2048]
			data[2*8192+3*2048+280] = 0xF0
		}
		data = append(data, bytes.Repeat([]byte{4}, 256)...)
		column, err := chunk.Read(data, chunk.Contents{BitMap: 0b100001, SkyLight: hasSky, Biomes: true})
		section, index := column.Sections[5], chunk.Index(-15, 82, 19)
		if err != nil || column.Block(-15, 82, 19) != 35<<4|14 || chunk.Light(section.BlockLight, index) != 9 || column.Biomes[0] != 4 {
			t.Fatalf("the block is %d, %v", column.Block(1, 82, 3), err)
		}
		if hasSky != (section.SkyLight != nil) || hasSky && chunk.Light(section.SkyLight, index) != 15 {
			t.Error("the sky light is wrong")
		}
		if &section.Blocks[0] != &data[8192] || column.Block(1, 20, 3) != 0 || column.Block(1, 256, 3) != 0 {
			t.Error("the blocks were copied, or there are some where none were sent")
		}
		if summary := column.Summarize(1); summary.Blocks != 1 || summary.Top != 82 || summary.Commonest[0].ID != 35 {
			t.Errorf("the summary is %+v", summary)
		}
	}
}

func FuzzRead(f *testing.F) {
	f.Add([]byte{1, 2, 3}, uint16(0b101), true, true, int8(0))
	f.Add([]byte{1}, uint16(1), false, false, int8(-1))
	f.Fuzz(func(t *testing.T, pattern []byte, bitMap uint16, hasSky, hasBiomes bool, extra int8) {
		contents := chunk.Contents{BitMap: bitMap, SkyLight: hasSky && bitMap != 0, Biomes: hasBiomes}
		size := max(contents.Size()+int(extra), 0)
		data := bytes.Repeat(append(pattern, 0), size/(len(pattern)+1)+1)[:size]
		column, err := chunk.Read(data, contents)
		if (err == nil) != (size == contents.Size()) {
			t.Fatalf("%d bytes for %+v give %v", size, contents, err)
		}
		column.Summarize(3)
		if again, same := column.Append(nil); err == nil && (!bytes.Equal(again, data) || same != contents) {
			t.Fatalf("%+v is written back as %+v", contents, same)
		}
	})
}
