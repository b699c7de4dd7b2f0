package lxfml

import (
	"cmp"
	"encoding/xml"
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/go-gl/mathgl/mgl64"
)

// isPart includes the Bricks of version 2.1. In later versions a Brick only holds Parts.
func (e *element) isPart() bool {
	name := e.start.Name.Local
	return name == "Part" || name == "Brick" && e.inScene && attribute(e.start, "brickID") != ""
}

func (e *element) part() (part Part, err error) {
	if e.fault != nil {
		return part, e.fault
	}
	if !e.inScene && !e.hasBone {
		return part, errors.New("it has no bone to place it")
	}
	design := cmp.Or(attribute(e.start, "designID"), attribute(e.start, "brickID"))
	part.Design, err = leadingID(design)
	if err != nil {
		return part, fmt.Errorf("its design ID %.40q is not a number", design)
	}
	// Zero stands for the part's main material. A part that names none is still worth showing.
	for material := range strings.SplitSeq(cmp.Or(attribute(e.start, "materials"), attribute(e.start, "materialID")), ",") {
		if id, err := leadingID(material); err == nil && id != 0 {
			part.Material = id
			break
		}
	}
	for i := range part.Transform {
		value := e.place.At(i/4, i%4)
		if math.IsNaN(value) || math.Abs(value) > math.MaxFloat32 {
			return part, errors.New("its place is out of range")
		}
		part.Transform[i] = float32(value)
	}
	return part, nil
}

func attribute(start xml.StartElement, name string) string {
	for _, a := range start.Attr {
		if a.Name.Local == name {
			return strings.TrimSpace(a.Value)
		}
	}
	return ""
}

// leadingID drops what later programs append, as in the design "3001;A" and the material "21:0".
func leadingID(text string) (int32, error) {
	if end := strings.IndexAny(text, ";:"); end >= 0 {
		text = text[:end]
	}
	id, err := strconv.ParseUint(strings.TrimSpace(text), 10, 31)
	return int32(id), err
}

func number(text string) (float64, error) {
	value, err := strconv.ParseFloat(strings.TrimSpace(text), 64)
	if err != nil || math.IsNaN(value) || math.IsInf(value, 0) {
		return 0, fmt.Errorf("%.40q in its place is not a finite number", text)
	}
	return value, nil
}

// bonePlace reads an angle, or else four columns: where the x, y and z axes point, and the origin.
func bonePlace(bone xml.StartElement) (place mgl64.Mat4, err error) {
	text := attribute(bone, "transformation")
	if text == "" && attribute(bone, "angle") != "" {
		return anglePlace(bone)
	}
	if count := strings.Count(text, ",") + 1; count != 12 {
		return place, fmt.Errorf("its transformation %.40q is not 12 numbers", text)
	}
	place = mgl64.Ident4()
	for i, field := range strings.Split(text, ",") {
		place[i/3*4+i%3], err = number(field)
		if err != nil {
			break
		}
	}
	return place, err
}

// anglePlace reads a turn in degrees around an axis, followed by a move. Version 2.1 has other names for the move,
// and its axis goes through a pivot. What is left out is zero.
func anglePlace(start xml.StartElement) (place mgl64.Mat4, err error) {
	read := func(name string) float64 {
		value, fault := number(cmp.Or(attribute(start, name), "0"))
		err = cmp.Or(err, fault)
		return value
	}
	vector := func(x, y, z string) mgl64.Vec3 { return mgl64.Vec3{read(x), read(y), read(z)} }
	move := vector("tx", "ty", "tz").Add(vector("x", "y", "z"))
	pivot, axis, angle := vector("rotPivX", "rotPivY", "rotPivZ"), vector("ax", "ay", "az"), read("angle")
	place = mgl64.Ident4()
	if axis.Len() > 0 {
		place = mgl64.HomogRotate3D(mgl64.DegToRad(angle), axis.Normalize())
	}
	place.SetCol(3, move.Add(pivot).Sub(place.Mat3().Mul3x1(pivot)).Vec4(1))
	return place, err
}
