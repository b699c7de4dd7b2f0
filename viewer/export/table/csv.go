package table

import (
	"encoding/csv"
	"regexp"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"brickshark/bundle"
	"brickshark/viewer/recordjson"
	"brickshark/viewer/terminal"
)

func (s Selection) writeCSV(out *csv.Writer) (int, error) {
	line := make([]string, len(Columns))
	for n, column := range Columns {
		line[n] = column.Name
	}
	if err := out.Write(line); err != nil {
		return 0, err
	}
	var describer recordjson.Describer
	count, err := s.Each(func(i int, record *bundle.Record) error {
		for n, cell := range Row(s.Index, i, record, describer.Fields(s.Index, i, record)) {
			line[n] = csvText(cell, Columns[n].Name == "fields")
		}
		return out.Write(line)
	})
	out.Flush()
	if err != nil {
		return count, err
	}
	return count, out.Error()
}

func csvText(cell any, isJSON bool) string {
	switch value := cell.(type) {
	case int64:
		return strconv.FormatInt(value, 10)
	case float64:
		return strconv.FormatFloat(value, 'f', 6, 64)
	case string:
		if isJSON {
			return jsonWithoutFormulas(value)
		}
		return textWithoutFormulas(terminal.Escape(value))
	}
	return ""
}

// A spreadsheet runs a cell that starts like a formula. Where lists are separated by ";", cells also start after one.
// The patterns are slow, so they see only the few cells that they might match.
var (
	formula       = regexp.MustCompile(`(^|;)([\s"]*[=+\-@＝＋－＠])`)
	formulaInJSON = regexp.MustCompile(`;(\s*[=+\-@＝＋－＠])`)
)

func textWithoutFormulas(text string) string {
	first, _ := utf8.DecodeRuneInString(text)
	if (unicode.IsLetter(first) || unicode.IsDigit(first)) && !strings.Contains(text, ";") {
		return text
	}
	return formula.ReplaceAllString(text, "$1'$2")
}

func jsonWithoutFormulas(json string) string {
	if !strings.Contains(json, ";") {
		return json
	}
	return formulaInJSON.ReplaceAllString(json, `\u003b$1`)
}
