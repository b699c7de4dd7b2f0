package render

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
	"time"

	"brickshark/decode/sorting"
	"brickshark/world3d/prop"
)

// MaxPropMemory is how many bytes the meshes and textures of props take at most, with the copy kept for picking.
const MaxPropMemory = 512 << 20

// propKind is a shape that actors share.
type propKind struct {
	name    string
	read    bool // at some time, so that the fields up to the next gap are known
	source  string
	notices []string
	bounds  prop.Box
	bytes   int // with its textures; 0 if there is nothing to draw

	*resident // nil unless it is on the GPU

	frame int     // the last that wanted it
	rank  float32 // in that frame: the squared distance of its nearest actor from what the camera looks at
}

// outOfView is added to the rank of an actor that is not in the picture.
const outOfView = 1e9

// resident is a shape on the GPU.
type resident struct {
	details   []detail // the nearest first
	geometry  int
	surfaces  []surface
	textures  []*texture
	outlines  []outline // of the nearest level of detail
	meshBytes int
}

// detail is a level of detail, and the actors that this frame draws in it.
type detail struct {
	far            float32
	solid, blended []surface
	placed         []*placed
}

type surface struct {
	number uint32
	cutout bool
	bounds prop.Box
}

type textureKey struct {
	name           string
	clampU, clampV bool
}

type texture struct {
	key                  textureKey
	number, bytes, users int
}

// propStore reads shapes, the most wanted first, and keeps them on the GPU within a limit.
type propStore struct {
	gl           PropGL
	shapes       Shapes
	limit, bytes int
	kinds        map[string]*propKind
	textures     map[textureKey]*texture
	bakery       bakery

	frame    int
	wanted   []*propKind // by this frame
	behindAt time.Time   // when the last frame ran out of time, if it did
	full     bool        // something in the picture had no room
}

// use forgets all that other shapes gave.
func (s *propStore) use(shapes Shapes) {
	for _, kind := range s.kinds {
		s.evict(kind)
	}
	*s = propStore{
		gl: s.gl, limit: s.limit, shapes: shapes, frame: 1,
		kinds: map[string]*propKind{}, textures: map[textureKey]*texture{}, bakery: bakery{},
	}
}

func (s *propStore) kind(name string) *propKind {
	if s.kinds[name] == nil {
		s.kinds[name] = &propKind{name: name}
	}
	return s.kinds[name]
}

func (s *propStore) want(kind *propKind, rank float32) {
	if kind.frame != s.frame {
		kind.frame, kind.rank, s.wanted = s.frame, rank, append(s.wanted, kind)
	} else if rank < kind.rank {
		kind.rank = rank
	}
}

// slice is how long this frame may read. Where drawing is slow, as without a GPU, reading gets as long as that took.
func (s *propStore) slice() time.Duration {
	const shortest, longest = 8 * time.Millisecond, 500 * time.Millisecond
	const usualFrame = 25 * time.Millisecond
	if s.behindAt.IsZero() {
		return shortest
	}
	return min(max(time.Since(s.behindAt)-usualFrame, shortest), longest)
}

// load reads some of what this frame lacked, and reports whether another frame would show more.
func (s *propStore) load() (unfinished bool) {
	var missing []*propKind
	for _, kind := range s.wanted {
		if kind.resident == nil && (!kind.read || kind.bytes > 0) {
			missing = append(missing, kind)
		}
	}
	slices.SortStableFunc(missing, func(a, b *propKind) int { return cmp.Compare(a.rank, b.rank) })
	deadline := time.Now().Add(s.slice())
	s.behindAt, s.full = time.Time{}, false
	noRoomFor := math.MaxInt // and so none for what is larger and less wanted
	for _, kind := range missing {
		if kind.read && (kind.bytes >= noRoomFor || !s.hasRoom(kind, kind.bytes)) {
			noRoomFor, s.full = min(noRoomFor, kind.bytes), s.full || kind.rank < outOfView
			continue
		}
		if unfinished && time.Now().After(deadline) {
			s.behindAt = time.Now()
			break
		}
		s.read(kind)
		unfinished = true
	}
	return unfinished
}

// yieldsTo reports whether a shape should make room for another. The margin keeps two from taking turns.
func (s *propStore) yieldsTo(kind, other *propKind) bool {
	return kind.resident != nil && (kind.frame != s.frame || kind.rank > 1.2*other.rank+1)
}

// hasRoom does not count on textures that several shapes use.
func (s *propStore) hasRoom(kind *propKind, bytes int) bool {
	room := s.limit - s.bytes
	if room >= bytes {
		return true
	}
	for _, other := range s.kinds {
		if !s.yieldsTo(other, kind) {
			continue
		}
		room += other.meshBytes
		for _, texture := range other.textures {
			if texture.users == 1 {
				room += texture.bytes
			}
		}
	}
	return room >= bytes
}

// makeRoom evicts what has not been wanted for longest, and then what is wanted least.
func (s *propStore) makeRoom(kind *propKind, bytes int) {
	if s.bytes+bytes <= s.limit {
		return
	}
	for _, other := range slices.SortedFunc(maps.Values(s.kinds), func(a, b *propKind) int {
		return cmp.Or(cmp.Compare(a.frame, b.frame), cmp.Compare(b.rank, a.rank), cmp.Compare(a.name, b.name))
	}) {
		if s.bytes+bytes > s.limit && s.yieldsTo(other, kind) {
			s.evict(other)
		}
	}
}

func (s *propStore) evict(kind *propKind) {
	if kind.resident == nil {
		return
	}
	for _, surface := range kind.surfaces {
		s.gl.Discard(int(surface.number))
	}
	s.gl.Discard(kind.geometry)
	s.releaseTextures(kind.textures)
	s.bytes -= kind.meshBytes
	kind.resident = nil
}

func (s *propStore) releaseTextures(textures []*texture) {
	for _, texture := range textures {
		texture.users--
		if texture.users == 0 && texture.number != 0 {
			s.gl.Discard(texture.number)
			s.bytes -= texture.bytes
			delete(s.textures, texture.key)
		}
	}
}

// read learns all about a shape, and uploads it if there is room.
func (s *propStore) read(kind *propKind) {
	shape := s.shapes.Read(kind.name)
	kind.read, kind.source, kind.notices, kind.bytes = true, shape.Source, slices.Clone(shape.Notices), 0
	parts, sources, err := s.pack(shape)
	if err != nil {
		kind.notices = append(kind.notices, fmt.Sprintf("%s cannot be drawn: %v.", cmp.Or(kind.source, kind.name), err))
	}
	if len(parts) == 0 {
		return
	}
	loaded := &resident{details: detailsOf(parts)}
	kind.bounds = prop.NoBox()
	for _, part := range parts {
		kind.bounds.Stretch(part.bounds.Low)
		kind.bounds.Stretch(part.bounds.High)
		loaded.meshBytes += part.gpuBytes()
		if part.near < loaded.details[0].far {
			outline := part.outline()
			loaded.outlines, loaded.meshBytes = append(loaded.outlines, outline), loaded.meshBytes+outline.bytes()
		}
	}
	kind.bytes = loaded.meshBytes
	images := s.readTextures(kind, loaded, sources)
	newBytes := loaded.meshBytes
	for texture := range images {
		newBytes += texture.bytes
	}
	if !s.hasRoom(kind, newBytes) {
		s.releaseTextures(loaded.textures)
		return
	}
	s.makeRoom(kind, newBytes)
	for texture, image := range images {
		texture.number = s.gl.Texture(image, texture.key.clampU, texture.key.clampV)
		s.textures[texture.key] = texture
	}
	loaded.geometry = s.gl.Geometry(join(parts))
	first := 0
	for _, part := range parts {
		s.addSurface(loaded, part, first)
		first += len(part.indices)
	}
	kind.resident, s.bytes = loaded, s.bytes+newBytes
}

func (s *propStore) pack(shape Shape) ([]*packed, map[textureKey]*prop.Texture, error) {
	switch {
	case shape.Prop != nil:
		return pack(shape.Prop)
	case shape.Model == nil:
		return nil, nil, nil
	case shape.Model.Bricks > maxBakedBricks:
		return nil, nil, fmt.Errorf("it is above the limit of %d bricks", maxBakedBricks)
	}
	return pack(s.bakery.bake(shape.Model))
}

// readTextures makes the shape a user of its textures, and gives the pixels of those that are not on the GPU.
func (s *propStore) readTextures(kind *propKind, loaded *resident, sources map[textureKey]*prop.Texture) map[*texture]prop.Image {
	images := map[*texture]prop.Image{}
	for _, key := range sorting.SortedFunc(maps.Keys(sources), func(a, b textureKey) int { return cmp.Compare(a.name, b.name) }) {
		if kind.bytes > s.limit {
			break
		}
		used := s.textures[key]
		if used == nil {
			image, err := sources[key].Read()
			if err == nil {
				image, err = image.ForGPU(s.gl.ReadsDXT())
			}
			if err != nil {
				kind.notices = append(kind.notices, fmt.Sprintf("The texture %s is left out: %v.", key.name, err))
				continue
			}
			used = &texture{key: key, bytes: image.Bytes()}
			if image.Format == prop.RGBA && len(image.Levels) == 1 {
				used.bytes += used.bytes / 3 // the GPU makes the other levels
			}
			images[used] = image
		}
		used.users++
		loaded.textures, kind.bytes = append(loaded.textures, used), kind.bytes+used.bytes
	}
	return images
}

// detailsOf splits distance wherever a surface begins or ends. The first level reaches to the eye and the last to the
// horizon, since our camera goes where the game's does not.
func detailsOf(parts []*packed) (details []detail) {
	const most = 16
	var edges []float32
	for _, part := range parts {
		edges = append(edges, part.near, part.far)
	}
	slices.Sort(edges)
	edges = slices.Compact(edges)
	for _, far := range edges[1:min(len(edges), 1+most)] {
		details = append(details, detail{far: far})
	}
	if details == nil {
		return []detail{{far: math.MaxFloat32}}
	}
	return details
}

func (s *propStore) addSurface(loaded *resident, part *packed, first int) {
	material := part.material
	if texture := s.textures[part.texture]; texture != nil {
		material.Texture = texture.number
	}
	uploaded := surface{uint32(s.gl.Surface(loaded.geometry, first, len(part.indices), material)), material.AlphaTest > 0, part.bounds}
	loaded.surfaces = append(loaded.surfaces, uploaded)
	for i := range loaded.details {
		switch level := &loaded.details[i]; {
		case level.far <= part.near || level.far > part.far:
		case material.Blend == prop.Opaque:
			level.solid = append(level.solid, uploaded)
		default:
			level.blended = append(level.blended, uploaded)
		}
	}
}

// notices are about the shapes that this frame wanted.
func (s *propStore) notices() (notices []string) {
	const most = 3
	for _, kind := range s.wanted {
		notices = append(notices, kind.notices...)
	}
	slices.Sort(notices)
	notices = slices.Compact(notices)
	if more := len(notices) - most; more > 1 {
		notices = append(notices[:most], fmt.Sprintf("There are %d more notices about meshes. Select an object to see its own.", more))
	}
	if s.full {
		notices = append(notices, fmt.Sprintf("Some objects are markers, because meshes and textures may take only %d MiB.", s.limit>>20))
	}
	return notices
}
