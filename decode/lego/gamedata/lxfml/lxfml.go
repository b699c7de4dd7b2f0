// Package lxfml reads brick models in LEGO's XML format. It is not public API and may change.
//
// Version 5 lists Bricks, each of one or more Parts, which their Bones place in the model. Version 4 has a
// Scene of nested Groups and Parts, each placed in its parent. Version 2.1 has Models of nested Groups and Bricks,
// each turned about a pivot. The game ships scenes under other version numbers too, so the elements decide how a
// file is read. An .lxf is a zip of one model and its picture.
package lxfml

import (
	"bytes"
	"cmp"
	"encoding/xml"
	"errors"
	"fmt"
	"io"

	"github.com/go-gl/mathgl/mgl64"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

const (
	// MaxParts is the most parts that are read from one model.
	MaxParts = 500_000
	// MaxDepth is how deep elements may nest.
	MaxDepth = 256

	maxPartNotices = 5
)

// Model is the parts of a file, in its order.
type Model struct {
	Name                  string
	Version, MinorVersion int
	Parts                 []Part
	Notices               []string // what was missing or odd, as sentences
}

// Part is one moulded piece. Of several materials it has the first, and of several bones the place of the first.
type Part struct {
	Design, Material int32
	Transform        [12]float32 // three rows: world = rows * (x, y, z, 1)
}

// Sniff reports whether a file that starts like this is LXFML.
func Sniff(start []byte) bool {
	_, err := readRoot(newDecoder(start))
	return err == nil
}

// Parse reads a model. Only data that is not LXFML gives an error; damage gives the parts before it and a notice.
func Parse(data []byte) (*Model, error) {
	decoder := newDecoder(data)
	root, err := readRoot(decoder)
	if err != nil {
		return nil, err
	}
	major, _ := leadingID(cmp.Or(attribute(root, "versionMajor"), attribute(root, "majorVersion")))
	minor, _ := leadingID(cmp.Or(attribute(root, "versionMinor"), attribute(root, "minorVersion")))
	r := reader{
		model: &Model{Name: attribute(root, "name"), Version: int(major), MinorVersion: int(minor)},
		open:  []element{{start: root, place: mgl64.Ident4()}},
	}
	err = r.read(decoder)
	if r.skipped > maxPartNotices {
		r.notice("In all, %d parts were skipped.", r.skipped)
	}
	if err != nil {
		r.notice("The model is cut short or damaged, so the rest is missing: %.200v.", err)
	} else if len(r.model.Parts) == 0 {
		r.notice("The model has no bricks.")
	}
	return r.model, nil
}

func newDecoder(data []byte) *xml.Decoder {
	decoder := xml.NewDecoder(transform.NewReader(bytes.NewReader(data), unicode.BOMOverride(unicode.UTF8.NewDecoder())))
	// Editors leave the declaration as it was when they save in another encoding, and only names could be affected.
	decoder.CharsetReader = func(_ string, input io.Reader) (io.Reader, error) { return input, nil }
	decoder.Strict = false
	return decoder
}

func readRoot(decoder *xml.Decoder) (root xml.StartElement, err error) {
	for {
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			return root, errors.New("it is not an LXFML model: it has no <LXFML> element")
		} else if err != nil {
			return root, fmt.Errorf("it is not an LXFML model: %w", err)
		}
		if start, isStart := token.(xml.StartElement); isStart {
			if start.Name.Local != "LXFML" {
				return root, fmt.Errorf("it is not an LXFML model: it starts with <%.40s>", start.Name.Local)
			}
			return start, nil
		}
	}
}

type reader struct {
	model   *Model
	open    []element
	skipped int
}

// element is one that has not ended yet.
type element struct {
	start   xml.StartElement
	place   mgl64.Mat4
	fault   error // why place is unknown
	inScene bool
	hasBone bool
}

func (r *reader) notice(format string, values ...any) {
	r.model.Notices = append(r.model.Notices, fmt.Sprintf(format, values...))
}

// read stops at the end of the root, since the game pads some models with zeros.
func (r *reader) read(decoder *xml.Decoder) error {
	for len(r.open) > 0 {
		token, err := decoder.Token()
		if err != nil {
			return err
		}
		switch token := token.(type) {
		case xml.StartElement:
			if len(r.open) == MaxDepth {
				return fmt.Errorf("its elements nest more than %d deep", MaxDepth)
			}
			r.begin(token)
		case xml.EndElement:
			last := len(r.open) - 1
			if ended := &r.open[last]; ended.isPart() {
				if len(r.model.Parts) == MaxParts {
					return fmt.Errorf("it has more than %d parts", MaxParts)
				}
				r.add(ended)
			}
			r.open = r.open[:last]
		}
	}
	return nil
}

func (r *reader) begin(start xml.StartElement) {
	parent := &r.open[len(r.open)-1]
	e := element{start: start, place: parent.place, fault: parent.fault, inScene: parent.inScene}
	switch name := start.Name.Local; {
	case name == "Scene" || name == "Models":
		e.inScene = true
	case name == "Bone" && parent.start.Name.Local == "Part" && !parent.hasBone:
		parent.hasBone = true
		parent.place, parent.fault = bonePlace(start)
	case e.inScene && e.fault == nil && (name == "Model" || name == "Group" || e.isPart()):
		var local mgl64.Mat4
		local, e.fault = anglePlace(start)
		e.place = e.place.Mul4(local)
	}
	r.open = append(r.open, e)
}

func (r *reader) add(e *element) {
	part, err := e.part()
	if err == nil {
		r.model.Parts = append(r.model.Parts, part)
	} else {
		r.skipped++
		if r.skipped <= maxPartNotices {
			r.notice("Part %d was skipped: %v.", len(r.model.Parts)+r.skipped, err)
		}
	}
}
