package replica

import (
	"fmt"
	"strings"

	"brickshark/decode/wire"
)

// SoundData is the music and ambience that a volume starts.
type SoundData struct {
	Changed              bool
	Cues                 []MusicCue
	Parameters           []MusicParameter
	Ambient2D, Ambient3D []AmbientSound
	Mixers               []MixerProgram
}

func (d *SoundData) wire(c *wire.Codec) {
	if c.Flag("changed", &d.Changed) {
		wire.List(c, "musicCues", &d.Cues, wire.Count8, wire.Struct[MusicCue](c))
		wire.List(c, "musicParameters", &d.Parameters, wire.Count8, wire.Struct[MusicParameter](c))
		wire.List(c, "ambientSounds2D", &d.Ambient2D, wire.Count8, wire.Struct[AmbientSound](c))
		wire.List(c, "ambientSounds3D", &d.Ambient3D, wire.Count8, wire.Struct[AmbientSound](c))
		wire.List(c, "mixerPrograms", &d.Mixers, wire.Count8, wire.Struct[MixerProgram](c))
	}
}

// MixerProgram is a named setting of the volumes.
type MixerProgram struct {
	Name   wire.Text
	Result uint32
}

func (m *MixerProgram) Wire(c *wire.Codec) {
	c.Text("name", &m.Name, shortName, wire.GameText)
	c.U32("result", &m.Result)
}

// MusicCue is a piece of music, and how long it plays before it gives way.
type MusicCue struct {
	MixerProgram
	BoredomTime float32
}

func (m *MusicCue) Wire(c *wire.Codec) {
	m.MixerProgram.Wire(c)
	c.F32("boredomTime", &m.BoredomTime)
}

// MusicParameter steers the music.
type MusicParameter struct {
	Name  wire.Text
	Value float32
}

func (m *MusicParameter) Wire(c *wire.Codec) {
	c.Text("name", &m.Name, shortName, wire.GameText)
	c.F32("value", &m.Value)
}

// AmbientSound is a sound event, known by its GUID.
type AmbientSound struct {
	Data1, Result uint32
	Data2, Data3  uint16
	Data4         [8]byte
}

func (s *AmbientSound) Wire(c *wire.Codec) {
	c.Begin("guid")
	c.U32("data1", &s.Data1)
	c.U16("data2", &s.Data2)
	c.U16("data3", &s.Data3)
	c.ByteArray("data4", s.Data4[:], wire.Plain)
	c.End()
	if c.Describing() {
		tail := strings.ReplaceAll(strings.Trim(fmt.Sprint(s.Data4), "[]"), " ", ",")
		c.Last().Value = fmt.Sprintf("%d-%d-%d-%s", s.Data1, s.Data2, s.Data3, tail)
	}
	c.U32("result", &s.Result)
}
