package playback

import (
	"errors"
	"fmt"
	"slices"
	"sort"
	"sync"
	"time"

	"brickshark/bundle"
	"brickshark/decode/minecraft/chat"
	"brickshark/decode/minecraft/packet"
	"brickshark/decode/wire"
	"brickshark/viewer/game"
	"brickshark/viewer/game/minecraft"
	"brickshark/viewer/index"
	"brickshark/world3d"
	"brickshark/world3d/voxel"
)

// Recording is a capture's scene, and beside it the details that only the real game can show.
type Recording struct {
	mutex   sync.Mutex // the index serves one goroutine at a time
	x       *index.Index
	reading *minecraft.Reading
	decoder packet.Decoder
	players []*world3d.Player // those that have a place at some time, the captured ones first

	chat    history[string]
	details map[*world3d.Actor]*details
	skins   map[packet.UUID][]packet.PlayerProperty
	daytime map[world3d.WorldID]history[packet.UpdateTime]
	loads   map[place]history[load]
	signs   map[place]history[packet.UpdateSign]
}

// place is a column of one world.
type place struct {
	world  world3d.WorldID
	column voxel.ColumnID
}

// load is where to find a column's light and biomes.
type load struct {
	record, nth int
	joined      []byte // of a packet that is spread over several records
}

// history is values in order of time.
type history[T any] []moment[T]

type moment[T any] struct {
	time  int64
	value T
}

func (h history[T]) with(time int64, value T) history[T] { return append(h, moment[T]{time, value}) }

// until includes the time.
func (h history[T]) until(time int64) history[T] {
	return h[:sort.Search(len(h), func(i int) bool { return h[i].time > time })]
}

func (h history[T]) at(time int64) (value T, known bool) {
	if h = h.until(time); len(h) > 0 {
		return h[len(h)-1].value, true
	}
	return value, false
}

// between leaves the first time out. It is empty if that is the later one.
func (h history[T]) between(after, until int64) history[T] {
	h = h.until(until)
	return h[len(h.until(after)):]
}

// NewRecording takes over a finished index.
func NewRecording(x *index.Index) (*Recording, error) {
	reading, is := x.Reading().(*minecraft.Reading)
	if !is {
		return nil, fmt.Errorf("only captures of Minecraft 1.8 can be played in the game, and this one is of %s", x.Game().Terms().Title)
	}
	r := &Recording{
		x: x, reading: reading,
		details: map[*world3d.Actor]*details{}, skins: map[packet.UUID][]packet.PlayerProperty{},
		daytime: map[world3d.WorldID]history[packet.UpdateTime]{}, loads: map[place]history[load]{}, signs: map[place]history[packet.UpdateSign]{},
	}
	for _, captured := range []bool{true, false} {
		for _, player := range x.Scene().Players {
			if _, figure := figureOf(player, x.Start()); figure != nil && player.Captured == captured {
				r.players = append(r.players, player)
			}
		}
	}
	if len(r.players) == 0 {
		return nil, errors.New("there is nothing to play: the capture shows no player in a world")
	}
	return r, r.gather()
}

// figureOf is the player in its world at a time, or in its first before that. Stays without a known place do not count.
func figureOf(player *world3d.Player, time int64) (world *world3d.World, figure *world3d.Actor) {
	if world = player.WorldAt(time); world != nil {
		if figure = world.FigureOf(player); figure != nil {
			return world, figure
		}
	}
	for _, stay := range player.Stays {
		if stay.World == nil || figure != nil && stay.Time > time {
			continue
		}
		if placed := stay.World.FigureOf(player); placed != nil {
			world, figure = stay.World, placed
		}
	}
	return world, figure
}

func (r *Recording) gather() error {
	var wanted []packet.Type
	for _, body := range []wire.Layout{
		&packet.Chat{}, &packet.UpdateTime{}, &packet.UpdateSign{}, &packet.MapChunk{}, &packet.MapChunkBulk{},
		&packet.EntityMetadata{}, &packet.EntityEquipment{}, &packet.NamedEntitySpawn{}, &packet.SpawnEntityLiving{},
		&packet.SpawnEntity{}, &packet.SpawnEntityPainting{}, &packet.PlayerInfo{}, &packet.ErplPlayer{},
	} {
		kind, _ := packet.TypeOf(body)
		wanted = append(wanted, kind)
	}
	var joiner packet.Joiner
	lines := game.NewStory(r.x)
	err := r.x.Scan(nil, func(i int, record *bundle.Record) error {
		if record.IsGap() || !slices.Contains(wanted, packet.Identify(record.Data)) {
			return nil
		}
		data, source := joiner.Add(record.Data), load{record: i}
		if data == nil {
			return nil
		}
		if packet.FormOf(record.Data) == packet.Spread {
			source.joined = slices.Clone(data)
		}
		if decoded, status := r.decoder.Decode(data); status == wire.Exact {
			r.note(source, record, decoded.Body, lines)
		}
		return nil
	})
	for _, line := range lines.Events {
		r.chat = r.chat.with(r.x.Time(line.Index), line.Text)
	}
	return err
}

func (r *Recording) note(source load, record *bundle.Record, body wire.Layout, lines *game.Story) {
	i, world := source.record, game.WorldOf(record)
	time := r.x.Time(i)
	loaded := func(x, z int32) {
		at := place{world, voxel.ColumnID{X: x, Z: z}}
		r.loads[at] = r.loads[at].with(time, source)
		source.nth++
	}
	switch body := body.(type) {
	case *packet.Chat:
		if text := chat.Plain(body.Message.Value); body.Position != actionBar {
			lines.Once(i, record, game.Echo{Text: text}, text)
		}
	case *packet.UpdateTime:
		r.daytime[world] = r.daytime[world].with(time, *body)
	case *packet.UpdateSign:
		sign := *body
		for _, line := range []*wire.Text{&sign.Text1, &sign.Text2, &sign.Text3, &sign.Text4} {
			*line = component(chat.Plain(line.Value), "")
		}
		at := place{world, blockAt(sign.Location).Column()}
		r.signs[at] = r.signs[at].with(time, sign)
	case *packet.MapChunk:
		if body.GroundUp && !body.Unloads() {
			loaded(body.X, body.Z)
		}
	case *packet.MapChunkBulk:
		for _, column := range body.Meta {
			loaded(column.X, column.Z)
		}
	case *packet.ErplPlayer:
		for _, told := range body.Packets() {
			r.note(source, record, told, lines)
		}
	case *packet.PlayerInfo:
		r.noteSkins(body)
	default:
		if _, actor := r.x.Subject(i); actor != game.None {
			r.noteDetails(r.x.Scene().Actor(int(actor)), time, body)
		}
	}
}

// read gives nil for a packet that does not read exactly. The result is valid until the next call.
func (r *Recording) read(source load) (wire.Layout, error) {
	data := source.joined
	if data == nil {
		record, err := r.x.At(source.record)
		if err != nil {
			return nil, fmt.Errorf("the capture can no longer be read: %w", err)
		}
		data = record.Data
	}
	if decoded, status := r.decoder.Decode(data); status == wire.Exact {
		return decoded.Body, nil
	}
	return nil, nil
}

func (r *Recording) duration() time.Duration {
	const longest = 100 * 365 * 24 * time.Hour // a file's times can span more than a Duration holds
	return time.Duration(min(r.x.End()-r.x.Start(), longest.Microseconds())) * time.Microsecond
}

// Notices are sentences about what cannot be played as it was recorded.
func (r *Recording) Notices() []string {
	for _, world := range r.x.Scene().Worlds {
		if world.Blocks == nil {
			continue
		}
		store := world.Blocks.Store // which all worlds share
		if at, isFull := store.FullAt(); isFull {
			return []string{fmt.Sprintf("The capture's blocks reached the limit of %d MiB at %s. From then on, they are shown as they were then.",
				store.Limit>>20, clock(time.Duration(at-r.x.Start())*time.Microsecond))}
		}
	}
	return nil
}

func (r *Recording) names() (names []string) {
	for _, player := range r.players {
		names = append(names, playerName(player.Label()))
	}
	return names
}

func blockAt(at packet.Location) voxel.Position {
	return voxel.Position{X: int(at.X), Y: int(at.Y), Z: int(at.Z)}
}
