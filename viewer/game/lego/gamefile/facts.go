package gamefile

import (
	"encoding/json"
	"fmt"
	"math"

	"brickshark/world3d/prop"
)

// Fact is one thing about a file, under its JSON key.
type Fact struct {
	Key   string
	Value any
}

// Facts is a JSON object whose keys keep their order.
type Facts []Fact

// MarshalJSON writes that object.
func (facts Facts) MarshalJSON() ([]byte, error) {
	text := []byte("{")
	for i, fact := range facts {
		value, err := json.Marshal(fact.Value)
		if err != nil {
			return nil, err
		}
		if i > 0 {
			text = append(text, ',')
		}
		text = fmt.Appendf(text, "%q:%s", fact.Key, value)
	}
	return append(text, '}'), nil
}

func (facts Facts) withNotices(notices []string) Facts {
	if len(notices) == 0 {
		return facts
	}
	return append(facts, Fact{"notices", notices})
}

// rounded keeps three decimal places.
func rounded(values ...float64) []float64 {
	for i, value := range values {
		values[i] = math.Round(value*1000)/1000 + 0 // adding turns -0 into 0
	}
	return values
}

// corners is a box's lowest and highest, or nil for a box around nothing.
func corners(box prop.Box) (both [][]float64) {
	if box == prop.NoBox() {
		return nil
	}
	for _, corner := range [][3]float32{box.Low, box.High} {
		both = append(both, rounded(float64(corner[0]), float64(corner[1]), float64(corner[2])))
	}
	return both
}

// mean adds up vectors of one length.
type mean struct {
	sums  []float64
	count int
}

func (m *mean) add(vector ...float32) {
	if m.sums == nil {
		m.sums = make([]float64, len(vector))
	}
	for i, value := range vector {
		m.sums[i] += float64(value)
	}
	m.count++
}

// value is nil if nothing was added.
func (m *mean) value() (vector []float64) {
	for _, sum := range m.sums {
		vector = append(vector, sum/float64(m.count))
	}
	return rounded(vector...)
}
