// Package markup edits the game's XML, which is characters' saves and brick models, by the kind of each value. It is
// not public API and may change.
package markup

import (
	"cmp"
	"encoding/xml"
	"errors"
	"io"
	"slices"
	"strings"

	"brickshark/decode/wire"
)

// Value is an attribute's value or, with no Attribute, a run of text.
type Value struct {
	Element, Attribute string
	Kind               wire.Kind
	Text               string
	Inside             string // the element around Element, with its type if it has one: "in 2" for a bag
	Tag                *Tag   // nil for a run of text
}

// Tag is an element's place in its document.
type Tag struct {
	Name   string
	Parent *Tag // nil for the document itself
	Turn   int  // among its parent's children of that name, from 1

	attributes []xml.Attr
	byName     map[string]string // made when first needed
	children   map[string]int
}

// Attribute is the value of one of the tag's attributes, or "".
func (t *Tag) Attribute(name string) string {
	const fewEnoughToSearch = 16
	if len(t.attributes) <= fewEnoughToSearch {
		if at := slices.IndexFunc(t.attributes, func(a xml.Attr) bool { return a.Name.Local == name }); at >= 0 {
			return t.attributes[at].Value
		}
		return ""
	}
	if t.byName == nil {
		t.byName = map[string]string{}
		for _, attribute := range slices.Backward(t.attributes) {
			t.byName[attribute.Name.Local] = attribute.Value
		}
	}
	return t.byName[name]
}

func (t *Tag) child(element xml.StartElement) *Tag {
	if t.children == nil {
		t.children = map[string]int{}
	}
	t.children[element.Name.Local]++
	return &Tag{Name: element.Name.Local, attributes: element.Attr, Parent: t, Turn: t.children[element.Name.Local]}
}

// Edit offers each attribute's value and each run of text to change, and returns the document with its answers.
// Unchanged tags keep their spelling. Comments and the like have no kind, and are left out.
func Edit(document string, change func(Value) string) (string, error) {
	document, _, _ = strings.Cut(strings.TrimPrefix(document, "\uFEFF"), "\x00")
	document = strings.ToValidUTF8(document, "?") // old saves have names in Latin-1
	decoder := xml.NewDecoder(strings.NewReader(document))
	decoder.CharsetReader = func(_ string, input io.Reader) (io.Reader, error) { return input, nil }
	var out strings.Builder
	out.Grow(len(document))
	open := &Tag{}
	for tags := 0; ; {
		start := decoder.InputOffset()
		token, err := decoder.RawToken()
		if errors.Is(err, io.EOF) && tags > 0 {
			return out.String(), nil
		} else if err != nil {
			return "", err
		}
		source := document[start:decoder.InputOffset()]
		switch token := token.(type) {
		case xml.StartElement:
			tags++
			open = open.child(token)
			out.WriteString(editTag(token, open, source, change))
		case xml.EndElement:
			open = cmp.Or(open.Parent, open)
			out.WriteString(source)
		case xml.CharData:
			if strings.TrimSpace(source) != "" {
				source = escape(change(Value{Kind: wire.Typed, Text: string(token)}))
			}
			out.WriteString(source)
		case xml.ProcInst:
			if token.Target == "xml" {
				out.WriteString(`<?xml version="1.0" encoding="UTF-8" standalone="no" ?>`)
			}
		}
	}
}

func (t *Tag) typedName() string {
	if kind := t.Attribute("t"); kind != "" {
		return t.Name + " " + kind
	}
	return t.Name
}

func editTag(tag xml.StartElement, place *Tag, source string, change func(Value) string) string {
	changed, inside := false, place.Parent.typedName()
	for i, attribute := range tag.Attr {
		prefix, value := splitType(tag.Name.Local, attribute.Value)
		tag.Attr[i].Value = prefix + change(Value{tag.Name.Local, attribute.Name.Local, kindOf(tag.Name.Local, attribute.Name.Local, value), value, inside, place})
		changed = changed || tag.Attr[i].Value != attribute.Value
	}
	if !changed {
		return source
	}
	var out strings.Builder
	out.WriteString("<" + qualified(tag.Name))
	for _, attribute := range tag.Attr {
		out.WriteString(" " + qualified(attribute.Name) + `="` + escape(attribute.Value) + `"`)
	}
	if strings.HasSuffix(source, "/>") {
		out.WriteByte('/')
	}
	return out.String() + ">"
}

func qualified(name xml.Name) string { return strings.TrimPrefix(name.Space+":"+name.Local, ":") }

func escape(text string) string {
	var out strings.Builder
	_ = xml.EscapeText(&out, []byte(text)) // a builder takes everything
	return out.String()
}
