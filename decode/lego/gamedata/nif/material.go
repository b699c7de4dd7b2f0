package nif

import (
	"github.com/go-gl/mathgl/mgl32"

	"brickshark/decode/lego/gamedata/dds"
)

// withProperty replaces what a property of this block's type decides.
func (w *walker) withProperty(before Material, ref int32) Material {
	m := before
	kind, r := w.open(ref)
	w.named(r)
	switch kind {
	case "NiMaterialProperty":
		r.skip(vec3Size) // ambient
		diffuse := readColor(r)
		r.skip(vec3Size) // specular
		m.Emissive = readColor(r)
		r.skip(4) // gloss
		m.Diffuse = diffuse.Vec4(fraction(r.f32()))
	case "NiAlphaProperty":
		const blends, tests, factorOne = 1, 1 << 9, 0
		flags := r.u16()
		m.Blend, m.AlphaTest, m.Threshold = flags&blends != 0, flags&tests != 0, uint8(r.u8())
		destination := flags >> 5 & 15
		m.Additive = m.Blend && destination == factorOne
	case "NiVertexColorProperty":
		m.IgnoreColors = r.u16()>>4&3 == 0
	case "NiStencilProperty":
		m.TwoSided = r.u16()>>10&3 == 3
	case "NiTexturingProperty":
		const repeatsV, repeatsU = 1 << 12, 1 << 13
		m.Texture = nil
		r.skip(2)
		if slots := r.u32(); slots > 0 && r.flag() {
			source, flags := r.ref(), r.u16()
			m.Texture, m.uvSet = w.texture(source), flags&0xFF
			m.RepeatU, m.RepeatV = flags&repeatsU != 0, flags&repeatsV != 0
		}
	default:
		return before
	}
	if !w.intact(ref, r) {
		return before
	}
	return m
}

func readColor(r *reader) mgl32.Vec3 {
	return mgl32.Vec3{fraction(r.f32()), fraction(r.f32()), fraction(r.f32())}
}

// texture is nil if there is no picture to be had.
func (w *walker) texture(ref int32) *Texture {
	if known, seen := w.textures[ref]; seen {
		return known
	}
	w.textures[ref] = nil
	kind, r := w.open(ref)
	if kind != "NiSourceTexture" {
		return nil
	}
	w.named(r)
	external, name, pixels := r.flag(), w.name(r), r.ref()
	if !w.intact(ref, r) {
		return nil
	}
	if !external && pixels != none {
		w.textures[ref] = w.embedded(pixels, name)
	} else if name != "" {
		w.textures[ref] = &Texture{Name: name}
	}
	return w.textures[ref]
}

// embedded gives one Texture for a block of pixels, however many sources name it.
func (w *walker) embedded(ref int32, name string) *Texture {
	if known, seen := w.textures[ref]; seen {
		return known
	}
	kind, r := w.open(ref)
	w.textures[ref] = nil
	if image := w.readPixels(kind, r); w.intact(ref, r) {
		w.textures[ref] = &Texture{Name: name, Embedded: image}
	}
	return w.textures[ref]
}

func (w *walker) readPixels(kind string, r *reader) *dds.Image {
	const firstWithSRGB = 0x14030004
	if kind != "NiPixelData" && kind != "NiPersistentSrcTextureRendererData" {
		r.fail("it is not a texture's pixels")
	}
	format, bitsPerPixel := r.u32(), r.u8()
	r.skip(9)
	if tiling := r.u32(); tiling != 0 {
		r.fail("its pixels are tiled for a console")
	}
	if w.version >= firstWithSRGB {
		r.skip(1)
	}
	masks, palette := readChannels(r), r.ref()
	layout := dds.Layout{Bits: int(bitsPerPixel)}
	switch format {
	case 0, 1:
		layout.Masks = masks
	case 2, 3:
		layout.Palette = w.readPalette(palette)
	case 4:
		layout = dds.Layout{Compression: dds.DXT1}
	case 5:
		layout = dds.Layout{Compression: dds.DXT3}
	case 6:
		layout = dds.Layout{Compression: dds.DXT5}
	default:
		r.fail("its pixels have format %d, which is not read", format)
	}
	levelCount := r.u32()
	r.skip(4) // bytes in a pixel
	levels := reader{data: r.items(levelCount, 12)}
	size := r.u32()
	r.skip(4) // faces, or a padded size
	if kind != "NiPixelData" {
		r.skip(8) // faces and platform
	}
	pixels := reader{data: r.items(size, 1)}
	width, height := levels.u32(), levels.u32()
	pixels.items(levels.u32(), 1) // before the largest level; the others follow it
	if r.err != nil {
		return nil
	}
	image, err := dds.New(layout, width, height, levelCount, pixels.data)
	if err != nil {
		r.fail("%w", err)
	}
	return image
}

// readChannels gives the masks of red, green, blue and alpha. The channels are listed from the lowest bit up.
func readChannels(r *reader) (masks [4]uint32) {
	shift := uint32(0)
	for range 4 {
		channel := r.u32()
		r.skip(4) // convention
		bits := r.u8()
		r.skip(1) // signed
		if channel < uint32(len(masks)) && bits > 0 {
			masks[channel] = (1<<bits - 1) << shift
		}
		shift += bits
	}
	return masks
}

// readPalette is nil if the block is none.
func (w *walker) readPalette(ref int32) *[256][4]uint8 {
	kind, r := w.open(ref)
	hasAlpha, entries := r.flag(), r.items(r.u32(), 4)
	if kind != "NiPalette" || r.err != nil {
		return nil
	}
	var palette [256][4]uint8
	for i := range min(len(palette), len(entries)/4) {
		palette[i] = [4]uint8(entries[4*i:])
		if !hasAlpha {
			palette[i][3] = 255
		}
	}
	return &palette
}
