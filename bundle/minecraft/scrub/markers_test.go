package scrub_test

import (
	"encoding/base64"
	"encoding/binary"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"
	"testing"

	"brickshark/decode/minecraft/nbt"
	"brickshark/decode/minecraft/packet"
	"brickshark/decode/wire"
)

// mayStay has the fields in which the game names its own things.
var mayStay = strings.Fields(`
	OpenWindow.InventoryType NamedSoundEffect.SoundName PlayLogin.LevelType Respawn.LevelType ScoreboardObjective.Type
	ScoreboardTeam.NameTagVisibility SpawnEntityPainting.Title Statistics.Entries.Name UpdateAttributes.Properties.Key
	tag:id`)

// planter fills layouts, with a marker of its own in each text, UUID and run of bytes.
type planter struct {
	variant int64               // goes into every small number, and so picks the layout's action
	form    func(string) string // makes a text of a marker
	paths   map[string]string   // by marker
}

// marker is 16 letters, so that it passes for a name, an identifier and a UUID.
func (p *planter) marker(path string) string {
	letters := []byte(fmt.Sprintf("Zq%012dqZ", len(p.paths)))
	for i := 2; i < 14; i++ {
		letters[i] += 'a' - '0'
	}
	p.paths[string(letters)] = path
	return string(letters)
}

func (p *planter) fill(value reflect.Value, path string) {
	switch field := value.Addr().Interface().(type) {
	case *wire.Text:
		*field = wire.NewText(p.form(p.marker(path)))
	case *packet.UUID:
		copy(field[:], p.marker(path))
	case *[]byte:
		*field = []byte(p.marker(path))
	case **nbt.Tag:
		*field = p.tags()
	case *packet.Metadata:
		*field = packet.Metadata{
			{Type: packet.MetadataString, Key: 2, Text: wire.NewText(p.form(p.marker(path)))},
			{Type: packet.MetadataSlot, Key: 10, Item: packet.Slot{NBTData: p.tags()}},
		}
	default:
		p.fillByKind(value, path)
	}
}

func (p *planter) fillByKind(value reflect.Value, path string) {
	switch value.Kind() {
	case reflect.Struct:
		for i := range value.NumField() {
			if value.Field(i).CanSet() {
				p.fill(value.Field(i), path+"."+value.Type().Field(i).Name)
			}
		}
	case reflect.Slice:
		value.Set(reflect.MakeSlice(value.Type(), 1, 1))
		p.fill(value.Index(0), path)
	case reflect.Bool:
		value.SetBool(true)
	case reflect.Int8, reflect.Int32:
		value.SetInt(p.variant)
	case reflect.String, reflect.Pointer, reflect.Map, reflect.Interface:
		panic(path + " is of a type that the test cannot fill")
	default:
	}
}

func compound(name string, items ...nbt.Tag) nbt.Tag {
	return nbt.Tag{Type: nbt.Compound, Name: wire.NewText(name), Items: items}
}

func (p *planter) tags() *nbt.Tag {
	text := func(name string) nbt.Tag {
		return nbt.Tag{Type: nbt.String, Name: wire.NewText(name), Text: wire.NewText(p.form(p.marker("tag:" + name)))}
	}
	list := func(name string, item nbt.Tag) nbt.Tag {
		return nbt.Tag{Type: nbt.List, Name: wire.NewText(name), ItemType: item.Type, Items: []nbt.Tag{item}}
	}
	long := func(name string) nbt.Tag { // the end of a marker tells it from the others
		marker := p.marker("tag:" + name)
		p.paths[marker[8:]] = p.paths[marker]
		return nbt.Tag{Type: nbt.Long, Name: wire.NewText(name), Number: int64(binary.BigEndian.Uint64([]byte(marker[8:])))}
	}
	skin := func(name string) nbt.Tag {
		return compound(name, text("Id"), text("Name"), compound("Properties", list("textures", compound("", text("Value"), text("Signature")))))
	}
	root := compound(p.marker("the root tag's name"),
		compound("display", text("Name"), list("Lore", text("Lore"))), list("pages", text("pages")), text("title"), text("author"),
		skin("SkullOwner"), skin("Owner"), text("ExtraType"), text("CustomName"), text("Lock"), text("Command"), text("LastOutput"),
		compound("BlockEntityTag", text("Text1"), text("id")), text("OwnerUUID"), long("UUIDMost"), long("ownerOfAPlugin"), text("ofAPlugin"),
		compound(p.marker("a tag's name")), nbt.Tag{Type: nbt.ByteArray, Name: wire.NewText("Data"), Bytes: []byte(p.marker("tag:Data"))},
	)
	return &root
}

// forms hide a marker in each place that a text has for one.
var forms = []func(string) string{
	func(m string) string { return m },
	func(m string) string { return "/msg " + m },
	func(m string) string {
		return base64.StdEncoding.EncodeToString([]byte(`{"profileName":"` + m + `"}`))
	},
	func(m string) string {
		return strings.ReplaceAll(`{"text":"<M> M","M":"M","color":"M","insertion":"M","extra":["M",{"selector":"M"},`+
			`{"score":{"name":"M","objective":"M","value":"M"}},{"translate":"M %s","with":["M"]},{"translate":"chat.type.text","with":["M",["M"]]}],`+
			`"clickEvent":{"action":"open_url","value":"M"},"hoverEvent":{"action":"show_entity","value":{"text":"{name:M}"}},`+
			`"description":"M","favicon":"M","version":{"name":"M"},"players":{"sample":[{"name":"M","id":"M"}]}}`, "M", m)
	},
}

func TestOnlyTheGamesOwnNamesSurviveInAnyLayout(t *testing.T) {
	p, bodies := &planter{paths: map[string]string{}}, []wire.Layout(nil)
	for _, packetType := range packet.All() {
		for p.variant = range 5 {
			for _, p.form = range forms {
				body := packetType.New()
				value := reflect.ValueOf(body).Elem()
				p.fill(value, value.Type().Name())
				bodies = append(bodies, body)
			}
		}
	}
	for _, channel := range []string{"MC|Brand", "MC|ItemName"} {
		bodies = append(bodies, &packet.ClientCustomPayload{Channel: wire.NewText(channel), Data: []byte("\x10" + p.marker(channel))})
	}
	p.form = forms[0]
	book, _, _ := wire.Encode(&packet.Slot{BlockID: 386, NBTData: p.tags()})
	bodies = append(bodies, &packet.ClientCustomPayload{Channel: wire.NewText("MC|BSign"), Data: book})

	for name, store := range map[string]storer{"plain": packet.Store, "deflated": packet.StoreDeflated} {
		original := captureOf(store, bodies...)
		anonymous, summary := anonymise(original)
		if planted, all := p.found(original), slices.Compact(slices.Sorted(maps.Values(p.paths))); !slices.Equal(planted, all) {
			t.Errorf("%s: no variant sends %q", name, slices.DeleteFunc(all, func(path string) bool { return slices.Contains(planted, path) }))
		}
		if got := p.found(anonymous); !slices.Equal(got, slices.Sorted(slices.Values(mayStay))) {
			t.Errorf("%s: markers are left in %q", name, got)
		}
		// The chunks, whose data is not of the size of any section.
		if cut := inexact(anonymous); !slices.Equal(cut, []string{"play.map_chunk", "play.map_chunk_bulk"}) || summary.Dropped > 0 {
			t.Errorf("%s: %q do not read; %+v", name, cut, summary)
		}
	}
}

// found lists the paths of the markers in a bundle.
func (p *planter) found(file []byte) []string {
	paths := map[string]bool{}
	for _, straw := range haystack(file) {
		for i := range straw {
			for _, size := range []int{8, 16} {
				if i >= size-1 && straw[i] == 'Z' && p.paths[string(straw[i+1-size:i+1])] != "" {
					paths[p.paths[string(straw[i+1-size:i+1])]] = true
				}
			}
		}
	}
	return slices.Sorted(maps.Keys(paths))
}
