package objects

import "math"

// Stroke is all that a number did within one column of a plot. It then stays at Last until the next stroke.
type Stroke struct {
	Column int     `json:"column"`
	Low    float64 `json:"low"`
	High   float64 `json:"high"`
	Last   float64 `json:"last"`
	Ends   bool    `json:"ends,omitempty"` // there is no number after it
}

// Plot draws a value from one time to another, with one line for each part of a vector. Its size follows the columns
// and not the changes, yet no peak is lost.
func (v *Value) Plot(from, to int64, columns int) (lines [][]Stroke) {
	var numbers []float64
	for _, change := range v.Changes[max(v.Place(After(from)), 0) : v.Place(After(to))+1] {
		column := min(int(float64(max(change.Time-from, 0))/float64(max(to-from, 1))*float64(columns)), columns-1)
		numbers = v.Numbers(change.Value, numbers[:0])
		for len(lines) < len(numbers) {
			lines = append(lines, []Stroke{})
		}
		for part := range lines {
			number := math.NaN()
			if part < len(numbers) {
				number = numbers[part]
			}
			lines[part] = extend(lines[part], column, number)
		}
	}
	return lines
}

func extend(line []Stroke, column int, number float64) []Stroke {
	missing := math.IsNaN(number) || math.IsInf(number, 0)
	if n := len(line); n == 0 || line[n-1].Column != column {
		switch {
		case !missing:
			return append(line, Stroke{Column: column, Low: number, High: number, Last: number})
		case n == 0 || line[n-1].Ends:
			return line
		}
		last := line[n-1].Last
		line = append(line, Stroke{Column: column, Low: last, High: last, Last: last})
	}
	stroke := &line[len(line)-1]
	stroke.Ends = missing
	if !missing {
		stroke.Low, stroke.High, stroke.Last = min(stroke.Low, number), max(stroke.High, number), number
	}
	return line
}
