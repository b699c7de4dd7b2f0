package gamedata

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/klauspost/compress/zlib"
)

// In JSON, Behaviors is a string: base64 of zlib of lines with commas between their cells.
//
//	s,SKILL,BEHAVIOR
//	o,LOT,SKILL,...
//	b,BEHAVIOR,TEMPLATE,NAME=VALUE,...
//
// Lines that start otherwise are passed over.

// maxBehaviorText bounds the lines, of which the game's have about 1.3 MB.
const maxBehaviorText = 32 << 20

// MarshalJSON packs the rows. Those that do not load are left out.
func (b Behaviors) MarshalJSON() ([]byte, error) {
	var packed bytes.Buffer
	writer := zlib.NewWriter(&packed)
	_, err := writer.Write(b.lines())
	if err := cmp.Or(err, writer.Close()); err != nil {
		return nil, err
	}
	return json.Marshal(packed.Bytes())
}

// Equal compares the rows.
func (b Behaviors) Equal(other Behaviors) bool { return bytes.Equal(b.lines(), other.lines()) }

func (b Behaviors) lines() (text []byte) {
	rows, _ := b.Rows()
	if rows == nil {
		return nil
	}
	for _, skill := range slices.Sorted(maps.Keys(rows.Roots)) {
		text = fmt.Appendf(text, "s,%d,%d\n", skill, rows.Roots[skill])
	}
	for _, lot := range slices.Sorted(maps.Keys(rows.ObjectSkills)) {
		text = fmt.Appendf(text, "o,%d", lot)
		for _, skill := range rows.ObjectSkills[lot] {
			text = fmt.Appendf(text, ",%d", skill)
		}
		text = append(text, '\n')
	}
	for _, id := range slices.Sorted(maps.Keys(rows.Behaviors)) {
		text = fmt.Appendf(text, "b,%d,%d", id, rows.Behaviors[id].Template)
		for _, parameter := range rows.Behaviors[id].Parameters {
			text = fmt.Appendf(text, ",%s=%g", parameter.Name, parameter.Value)
		}
		text = append(text, '\n')
	}
	return text
}

// UnmarshalJSON only keeps the text.
func (b *Behaviors) UnmarshalJSON(text []byte) error {
	if string(text) == "null" {
		return nil
	}
	text = slices.Clone(text)
	b.load = sync.OnceValues(func() (*BehaviorRows, error) {
		rows, err := unpackBehaviors(text)
		if err != nil {
			return nil, fmt.Errorf("the game data's behavior tables are broken: %w", err)
		}
		return rows, nil
	})
	return nil
}

func unpackBehaviors(text []byte) (*BehaviorRows, error) {
	var packed []byte
	if err := json.Unmarshal(text, &packed); err != nil {
		return nil, err
	}
	reader, err := zlib.NewReader(bytes.NewReader(packed))
	if err != nil {
		return nil, err
	}
	lines, err := io.ReadAll(io.LimitReader(reader, maxBehaviorText+1))
	if err != nil {
		return nil, err
	}
	if len(lines) > maxBehaviorText {
		return nil, fmt.Errorf("they unpack to more than %d MiB", maxBehaviorText>>20)
	}
	rows := NewBehaviorRows()
	for line := range strings.Lines(string(lines)) {
		if err := rows.addLine(strings.TrimSuffix(line, "\n")); err != nil {
			return nil, err
		}
	}
	return rows, nil
}

func (r *BehaviorRows) addLine(line string) (err error) {
	number := func(cell string) int32 {
		value, failure := strconv.ParseInt(cell, 10, 32)
		err = cmp.Or(err, failure)
		return int32(value)
	}
	cells := strings.SplitN(line, ",", 3+maxParameters)
	if len(cells) < 3 {
		return errors.New("a row is cut short")
	}
	switch cells[0] {
	case "s":
		r.Roots[number(cells[1])] = number(cells[2])
	case "o":
		var skills []int32
		for _, cell := range cells[2:] {
			skills = append(skills, number(cell))
		}
		r.ObjectSkills[number(cells[1])] = skills
	case "b":
		behavior := Behavior{Template: number(cells[2])}
		for _, cell := range cells[3:] {
			name, digits, _ := strings.Cut(cell, "=")
			value, failure := strconv.ParseFloat(digits, 32)
			err = cmp.Or(err, failure)
			behavior.Parameters = append(behavior.Parameters, Parameter{name, float32(value)})
		}
		r.Behaviors[number(cells[1])] = behavior
	}
	return err
}
