package packet_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"brickshark/decode/fixtures"
	"brickshark/decode/wire"
)

// differences holds a field to minecraft-protocol's value of the same name, and lists what either has alone.
func differences(path string, theirs any, ours *wire.Field, record []byte) (all []string) {
	if ours == nil {
		return []string{path + " is missing"}
	}
	theirs = simplified(theirs, ours)
	switch theirs := theirs.(type) {
	case map[string]any:
		for name, value := range theirs {
			all = append(all, differences(path+"."+name, value, ours.Child(name), record)...)
		}
		for _, f := range shown(ours) {
			if _, has := theirs[f.Name]; !has {
				all = append(all, path+"."+f.Name+" is only ours")
			}
		}
		return all
	case []any:
		entries := shown(ours)
		if ours.Shape != wire.Array || len(entries) != len(theirs) {
			return []string{fmt.Sprintf("%s has %d entries, want %d", path, len(entries), len(theirs))}
		}
		for i, value := range theirs {
			all = append(all, differences(path+"."+strconv.Itoa(i), value, ours.Child(strconv.Itoa(i)), record)...)
		}
		return all
	}
	if !isEqual(theirs, ours, record[ours.Start/8:ours.End/8]) {
		return []string{fmt.Sprintf("%s is %#v, want %#v", path, ours.Value, theirs)}
	}
	return nil
}

func shown(parent *wire.Field) []*wire.Field {
	return slices.DeleteFunc(slices.Clone(parent.Children), func(f *wire.Field) bool { return f.Framing })
}

// isEqual looks for secrets and large runs of bytes, which have no value, in the bytes that their field covers.
func isEqual(theirs any, ours *wire.Field, covered []byte) bool {
	switch theirs := theirs.(type) {
	case []byte:
		if value, isShown := ours.Value.([]byte); isShown {
			return bytes.Equal(value, theirs)
		}
		return bytes.HasSuffix(covered, theirs) && len(covered)-len(theirs) <= 3
	case string:
		if ours.Kind == wire.Secret {
			return ours.Value == nil && string(covered[1:]) == theirs
		}
		value, _ := ours.Value.(string)
		return ours.Value == theirs || strings.HasPrefix(value, theirs+" (") && len(covered) == 1
	case json.Number:
		if value, isFloat := ours.Value.(float64); isFloat {
			return value == fixtures.Must(theirs.Float64())
		}
		value := fmt.Sprint(ours.Value)
		return value == theirs.String() || strings.HasSuffix(value, " ("+theirs.String()+")")
	}
	return ours.Value == theirs
}

// simplified takes off what JavaScript wraps around buffers, longs and NBT.
func simplified(theirs any, ours *wire.Field) any {
	if halves, isList := theirs.([]any); isList && len(halves) == 2 && ours.Shape == wire.Leaf {
		return strconv.FormatInt(integer(halves[0])<<32|int64(uint32(integer(halves[1]))), 10)
	}
	object, _ := theirs.(map[string]any)
	kind, isWrapped := object["type"].(string)
	switch keys := strings.Join(slices.Sorted(maps.Keys(object)), " "); {
	case kind == "Buffer":
		return bytesOf(object["data"])
	case !isWrapped || keys != "type value" && keys != "name type value":
		return theirs
	case kind == "byteArray":
		return bytesOf(object["value"])
	}
	return simplified(object["value"], ours)
}

func integer(number any) int64 { return fixtures.Must(number.(json.Number).Int64()) }

func bytesOf(numbers any) []byte {
	data := []byte{}
	for _, number := range numbers.([]any) {
		data = append(data, byte(integer(number)))
	}
	return data
}
