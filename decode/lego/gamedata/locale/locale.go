// Package locale reads the names of objects, zones, missions, tasks, skills and emotes from the game client's locale.xml.
//
// The file is a list of phrases, each with an id such as "Objects_1727_name" and one translation a language.
package locale

import (
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"

	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"brickshark/decode/lego/gamedata"
)

// MaxSize is the largest file that is read. The game's is about 10 MB.
const MaxSize = 256 << 20

type phrase struct {
	Translations []struct {
		Locale string `xml:"locale,attr"`
		Text   string `xml:",chardata"`
	} `xml:"translation"`
}

// text prefers US English, the language of the game's database, and otherwise takes the first.
func (p *phrase) text() (text string) {
	for _, translation := range p.Translations {
		if text == "" || strings.EqualFold(translation.Locale, "en_US") && translation.Text != "" {
			text = strings.TrimSpace(translation.Text)
		}
	}
	return text
}

// Read returns tables that hold only names.
func Read(file io.Reader) (*gamedata.Tables, error) {
	objects, zones, missions := map[int32]string{}, map[int32]string{}, map[int32]string{}
	tasks, skills, emotes := map[int32]string{}, map[int32]string{}, map[int32]string{}
	columns := map[string]map[int32]string{
		"objects name": objects, "zonetable displaydescription": zones, "missions name": missions,
		"missiontasks description": tasks, "skillbehavior name": skills, "emotes outputtext": emotes,
	}
	decoder := xml.NewDecoder(transform.NewReader(file, unicode.BOMOverride(transform.Nop)))
	decoder.CharsetReader = charsetReader
	for {
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			break
		}
		if start, isStart := token.(xml.StartElement); isStart && start.Name.Local == "phrase" {
			err = readPhrase(decoder, start, columns)
		}
		if syntax, isSyntax := errors.AsType[*xml.SyntaxError](err); isSyntax && strings.HasPrefix(syntax.Msg, "unexpected EOF") {
			return nil, fmt.Errorf("the locale is cut short, at line %d", syntax.Line)
		}
		if err != nil {
			return nil, fmt.Errorf("the locale cannot be read: %w", err)
		}
	}
	if len(objects)+len(zones)+len(missions)+len(tasks)+len(skills)+len(emotes) == 0 {
		return nil, errors.New("the locale names no object and no zone")
	}
	tables := gamedata.New()
	tables.ObjectNames, tables.ZoneNames = objects, zones
	tables.MissionNames, tables.TaskTexts = gamedata.LazyOf(missions), gamedata.LazyOf(tasks)
	tables.SkillNames, tables.EmoteNames = gamedata.LazyOf(skills), gamedata.LazyOf(emotes)
	return tables, nil
}

func charsetReader(label string, input io.Reader) (io.Reader, error) {
	if strings.HasPrefix(strings.ToLower(label), "utf-16") {
		return input, nil // its byte order mark was heeded already
	}
	encoding, err := htmlindex.Get(label)
	if err != nil {
		return nil, err
	}
	return encoding.NewDecoder().Reader(input), nil
}

// readPhrase keeps a phrase if columns has its table and column, in lower case.
func readPhrase(decoder *xml.Decoder, start xml.StartElement, columns map[string]map[int32]string) error {
	var id string
	for _, attribute := range start.Attr {
		if attribute.Name.Local == "id" {
			id = strings.ToLower(strings.TrimSpace(attribute.Value))
		}
	}
	table, rest, _ := strings.Cut(id, "_")
	row, column, _ := strings.Cut(rest, "_")
	names := columns[table+" "+column]
	number, notNumber := strconv.ParseInt(row, 10, 32)
	if names == nil || notNumber != nil {
		return decoder.Skip()
	}
	var p phrase
	err := decoder.DecodeElement(&p, &start)
	if text := p.text(); text != "" {
		names[int32(number)] = text
	}
	return err
}
