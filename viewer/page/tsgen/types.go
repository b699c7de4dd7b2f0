package main

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"path"
	"reflect"
	"regexp"
	"slices"
	"strings"

	"brickshark/viewer/page"
	"brickshark/viewer/page/stage"
)

// attachments are what the engine sends beside the JSON of an answer.
var attachments = map[reflect.Type]string{reflect.TypeFor[stage.Frame](): "ImageBitmap", reflect.TypeFor[page.JobState](): "Blob"}

// renamed would otherwise hide a type of the DOM's that the page uses.
var renamed = map[string]string{"Node": "FieldNode"}

// translator gives Go types the TypeScript types of their JSON. It takes slices and maps never to be nil, nor the
// pointers in a slice. A field is optional if it is tagged omitempty, in a request as well.
type translator struct {
	inRequest    bool
	named        map[string]reflect.Type
	declarations map[string]string
	sources      map[string]*source // by package
	err          error
}

func newTranslator() *translator {
	return &translator{named: map[string]reflect.Type{}, declarations: map[string]string{}, sources: map[string]*source{}}
}

func (t *translator) typeOf(goType reflect.Type) string {
	if goType.Implements(reflect.TypeFor[json.Marshaler]()) {
		return "unknown"
	}
	switch goType.Kind() {
	case reflect.Interface:
		return "unknown"
	case reflect.Bool:
		return "boolean"
	case reflect.String:
		if values := t.sourceOf(goType).constants[goType.Name()]; len(values) > 0 {
			return t.declare(goType, func() string { return strings.Join(values, " | ") })
		}
		return "string"
	case reflect.Pointer:
		return t.typeOf(goType.Elem()) + " | null"
	case reflect.Slice:
		if goType.Elem().Kind() == reflect.Uint8 {
			return "string" // base64
		}
		return strings.TrimSuffix(t.typeOf(goType.Elem()), " | null") + "[]"
	case reflect.Array:
		return "[" + strings.Join(slices.Repeat([]string{t.typeOf(goType.Elem())}, goType.Len()), ", ") + "]"
	case reflect.Map:
		return "Record<string, " + t.typeOf(goType.Elem()) + ">"
	case reflect.Struct:
		return t.declare(goType, func() string { return t.structOf(goType) })
	}
	if !goType.ConvertibleTo(reflect.TypeFor[float64]()) {
		t.err = errors.Join(t.err, fmt.Errorf("%v has no JSON", goType))
	}
	return "number"
}

// declare returns the type's name, or its definition if it has none.
func (t *translator) declare(goType reflect.Type, define func() string) string {
	if goType.Name() == "" {
		return define()
	}
	name := nameOf(goType)
	if other := t.named[name]; other == nil {
		t.named[name] = goType
		t.declarations[name] = t.comment("", goType, "") + "export type " + name + " = " + define() + ";\n"
	} else if other != goType {
		t.err = errors.Join(t.err, fmt.Errorf("%v and %v would both be called %s", other, goType, name))
	}
	return name
}

func (t *translator) structOf(goType reflect.Type) string {
	var embedded, fields string
	for i := range goType.NumField() {
		field := goType.Field(i)
		key, options, _ := strings.Cut(field.Tag.Get("json"), ",")
		if field.Anonymous && key == "" {
			embedded += strings.TrimSuffix(t.typeOf(field.Type), " | null") + " & "
			continue
		}
		if !field.IsExported() || key == "-" {
			continue
		}
		key = cmp.Or(key, t.keyOf(field))
		value := t.typeOf(field.Type)
		if strings.Contains(options, "string") {
			value = "string"
		}
		if strings.Contains(options, "omit") {
			key, value = key+"?", strings.TrimSuffix(value, " | null")
		}
		fields += t.comment("  ", goType, field.Name) + "  " + key + ": " + value + ";\n"
	}
	if attachment := attachments[goType]; attachment != "" {
		fields += "  attachment?: " + attachment + ";\n"
	}
	return embedded + "{\n" + fields + "}"
}

var leadingCapitals = regexp.MustCompile(`^[A-Z]+`)

// keyOf is for a field without a tag. Go writes its name as it is, and reads it in any case.
func (t *translator) keyOf(field reflect.StructField) string {
	if t.inRequest {
		return leadingCapitals.ReplaceAllStringFunc(field.Name, strings.ToLower)
	}
	return field.Name
}

var typeArgument = regexp.MustCompile(`\[.*?(\w+)\]`)

// nameOf gives Row for page.Row, Frame for page/stage.Frame, StatsRow for stats.Row, and ListingOfEvent for page.Listing[game.Event].
func nameOf(goType reflect.Type) string {
	name := capitalised(typeArgument.ReplaceAllString(goType.Name(), "Of$1"))
	if !strings.HasPrefix(goType.PkgPath(), "brickshark/viewer/page") {
		return capitalised(path.Base(goType.PkgPath())) + name
	}
	return cmp.Or(renamed[name], name)
}

func capitalised(name string) string { return strings.ToUpper(name[:1]) + name[1:] }
