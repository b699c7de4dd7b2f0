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

func (e *element) part() (part Part, err error) {
	if e.fault != nil {
		return part, e.fault
	}
	if !e.inScene && !e.hasBone {
		return part, errors.New("it has no bone to place it")
	}
	design := attribute(e.start, "designID")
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

// bonePlace reads four columns: where the x, y and z axes point, and the origin.
func bonePlace(text string) (place mgl64.Mat4, err error) {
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

// scenePlace reads a turn in degrees around an axis, followed by a move. What is left out is zero.
func scenePlace(start xml.StartElement) (place mgl64.Mat4, err error) {
	var values [7]float64
	for i, name := range [...]string{"tx", "ty", "tz", "ax", "ay", "az", "angle"} {
		values[i], err = number(cmp.Or(attribute(start, name), "0"))
		if err != nil {
			return place, err
		}
	}
	place = mgl64.Translate3D(values[0], values[1], values[2])
	if axis := mgl64.Vec3(values[3:6]); axis.Len() > 0 {
		place = place.Mul4(mgl64.HomogRotate3D(mgl64.DegToRad(values[6]), axis.Normalize()))
	}
	return place, nil
}
