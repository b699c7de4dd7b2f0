package message_test

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"strconv"
	"strings"
	"testing"

	"brickshark/bundle"
	"brickshark/bundle/asheron/pcapimport"
	"brickshark/bundle/pcap"
	"brickshark/decode/asheron/message"
	"brickshark/decode/fixtures"
	"brickshark/decode/wire"
)

func equipRecords(t *testing.T) (records []bundle.Record) {
	capture := fixtures.Must(os.ReadFile(fixtures.Outside(t, "asherons-call/equip-session.pcap")))
	var out bytes.Buffer
	fixtures.Must(0, pcapimport.Import(&out, pcap.Frames(bytes.NewReader(capture), int64(len(capture))), func(float64) error { return nil }))
	reader := fixtures.Must(bundle.NewReader(bytes.NewReader(out.Bytes()), int64(out.Len())))
	for {
		record, err := reader.Next()
		if errors.Is(err, io.EOF) {
			return records
		}
		record.Data = bytes.Clone(fixtures.Must(record, err).Data)
		if !record.IsGap() {
			records = append(records, record)
		}
	}
}

// Our names for the other parser's.
var equipNames = map[string]string{
	"Character_CharacterOptionsEvent":          "GAME_ACTION SET_CHARACTER_OPTIONS",
	"Communication_TextboxString":              "SERVER_MESSAGE",
	"Effects_PlayScriptType":                   "PLAY_EFFECT",
	"Effects_SoundEvent":                       "SOUND",
	"Inventory_GetAndWieldItem":                "GAME_ACTION GET_AND_WIELD_ITEM",
	"Inventory_PickupEvent":                    "PICKUP_EVENT",
	"Inventory_PutItemInContainer":             "GAME_ACTION PUT_ITEM_IN_CONTAINER",
	"Item_Appraise":                            "GAME_ACTION IDENTIFY_OBJECT",
	"Item_ObjDescEvent":                        "OBJECT_DESCRIPTION",
	"Item_ServerSaysContainId":                 "GAME_EVENT INVENTORY_PUT_OBJ_IN_CONTAINER",
	"Item_SetAppraiseInfo":                     "GAME_EVENT IDENTIFY_OBJECT_RESPONSE",
	"Item_WearItem":                            "GAME_EVENT WIELD_OBJECT",
	"Magic_DispelEnchantment":                  "GAME_EVENT MAGIC_DISPEL_ENCHANTMENT",
	"Magic_UpdateEnchantment":                  "GAME_EVENT MAGIC_UPDATE_ENCHANTMENT",
	"Movement_SetObjectMovement":               "MOTION",
	"Qualities_PrivateUpdateAttribute2ndLevel": "PRIVATE_UPDATE_VITAL_LEVEL",
	"Qualities_PrivateUpdateInt":               "PRIVATE_UPDATE_INT",
	"Qualities_UpdateInstanceId":               "PUBLIC_UPDATE_INSTANCE_ID",
	"Qualities_UpdateInt":                      "PUBLIC_UPDATE_INT",
}

// The other parser's fields that are not on the wire, and so not compared.
var derivedFields = map[string]bool{"MessageType": true, "MessageDirection": true, "CommandListLength": true}

// The other parser reads these two of an enchantment in the wrong order, which gives every spell category 1.
var swappedFields = map[string]string{"HasEquipmentSet": "spellCategory", "SpellCategory": "hasEquipmentSet"}

func TestEquipSession(t *testing.T) {
	type expected struct {
		Type, Direction string
		Data            map[string]any
	}
	records := equipRecords(t)
	lines := fixtures.Lines[expected](fixtures.Outside(t, "asherons-call/equip-session.expected.jsonl"))
	if len(records) != 2088 || len(lines) != len(records) {
		t.Fatalf("%d records and %d expected messages", len(records), len(lines))
	}
	var decoder message.Decoder
	c := comparison{t: t, enums: fixtures.Parse[map[string]map[string]int64](fixtures.Must(os.ReadFile("testdata/enums.json")))}
	for i, want := range lines {
		direction := map[string]wire.Direction{"Send": wire.ToServer, "Recv": wire.ToClient}[want.Direction]
		if name := readExactly(t, &decoder, records[i].Data, direction).ID.Name(); name != equipNames[want.Type] {
			t.Fatalf("message %d is %s, want %s", i, name, want.Type)
		}
		root := decoder.Describe(records[i].Data, direction).Root
		root.Children = append(root.Children[1:], root.Child("header").Children...)
		c.compare(fmt.Sprint(i), "", want.Data, root)
	}
	if want := 29766; c.values != want {
		t.Errorf("compared %d values, want %d", c.values, want)
	}
}

// comparison pairs the other parser's values with our fields by name, and demands that neither has one to spare.
type comparison struct {
	t      *testing.T
	enums  map[string]map[string]int64 // by field: the other parser's labels, numbered as in Chorizite.ACProtocol and ACE
	values int
}

func (c *comparison) compare(path, name string, theirs any, ours *wire.Field) {
	switch v := theirs.(type) {
	case map[string]any:
		if ours.Shape == wire.Array {
			c.compareMap(path, name, v, ours)
		} else {
			c.compareObject(path, v, ours)
		}
	case []any:
		if len(v) != len(ours.Children) {
			c.t.Fatalf("%s has %d entries, want %d", path, len(ours.Children), len(v))
		}
		for i, entry := range v {
			c.compare(fmt.Sprint(path, ".", i), name, entry, ours.Children[i])
		}
	default:
		c.values++
		if !c.equal(name, theirs, ours.Value) {
			c.t.Fatalf("%s is %v, want %v", path, ours.Value, theirs)
		}
	}
}

func (c *comparison) compareObject(path string, theirs map[string]any, ours *wire.Field) {
	unpaired := map[string]*wire.Field{}
	for _, f := range ours.Children {
		if !f.Framing {
			unpaired[strings.ToLower(f.Name)] = f
		}
	}
	for name, value := range theirs {
		key := strings.ToLower(cmp.Or(swappedFields[name], name))
		if f := unpaired[key]; f != nil {
			c.compare(path+"."+name, name, value, f)
			delete(unpaired, key)
		} else if !derivedFields[name] && !isDefault(value) {
			c.t.Fatalf("%s lacks %s, which is %v", path, name, value)
		}
	}
	for name := range unpaired {
		c.t.Fatalf("%s has %s to spare", path, name)
	}
}

func (c *comparison) compareMap(path, name string, theirs map[string]any, ours *wire.Field) {
	if len(theirs) != len(ours.Children) {
		c.t.Fatalf("%s has %d entries, want %d", path, len(ours.Children), len(theirs))
	}
	values := map[any]*wire.Field{}
	for _, entry := range ours.Children {
		values[entry.Child("key").Value] = entry.Child("value")
	}
	for key, value := range theirs {
		ourValue := values[c.enums[name][key]]
		if ourValue == nil {
			c.t.Fatalf("%s lacks %s", path, key)
		}
		c.compare(path+"."+key, "", value, ourValue)
	}
}

func (c *comparison) equal(name string, theirs, ours any) bool {
	switch v := ours.(type) {
	case float64:
		number := fixtures.Must(theirs.(json.Number).Float64())
		return number == v || float64(float32(number)) == v
	case int64:
		if labels, isEnum := theirs.(string); isEnum {
			var sum int64
			for label := range strings.SplitSeq(labels, ", ") {
				number, known := c.enums[name][label]
				sum |= number
				if !known {
					return false
				}
			}
			return sum == v
		}
		return theirs == json.Number(strconv.FormatInt(v, 10))
	}
	return fmt.Sprint(theirs) == fmt.Sprint(ours)
}

// isDefault reports whether a value is what the other parser prints for a field that was not sent.
func isDefault(value any) bool {
	switch fmt.Sprint(value) {
	case "0", "<nil>", "[]", "map[]":
		return true
	}
	return false
}
