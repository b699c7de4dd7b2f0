package scrub

import (
	"encoding/json"
	"slices"
	"strings"
	"unicode"

	neutral "brickshark/bundle/scrub"
	"brickshark/decode/minecraft/chat"
)

var colors = strings.Fields(`black dark_blue dark_green dark_aqua dark_red dark_purple gold gray dark_gray blue green aqua red
	light_purple yellow white reset`)

// The game's own sentences have keys that start with one of these. Any other key is shown as it is, and so may be typed.
var translated = strings.Fields(`achievement advMode build chat commands container death disconnect enchantment entity gameMode
	item mount multiplayer potion stat tile`)

// chat gives valid JSON for any text. It has the structure, the colours and the game's own sentences, but no links or tooltips.
func (s *standIns) chat(document string) string {
	if document == "" {
		return ""
	}
	root := chat.Parse(document)
	s.maskLine(root)
	return root.JSON()
}

func isTranslated(key string) bool {
	family, _, hasDot := strings.Cut(key, ".")
	return hasDot && slices.Contains(translated, family) && !strings.ContainsFunc(key, func(r rune) bool { return r != '.' && !isOfName(r) })
}

func isOfName(r rune) bool { return r == '_' || unicode.IsLetter(r) || unicode.IsDigit(r) }

// maskLine masks the texts that make up one line. Each argument of a translation is a line of its own.
func (s *standIns) maskLine(root *chat.Component) {
	var texts []*string
	var line []rune
	var collect func(c *chat.Component)
	collect = func(c *chat.Component) {
		if c.Translate != "" && !isTranslated(c.Translate) {
			c.Text, c.Translate, c.With = (&chat.Component{Translate: c.Translate, With: c.With}).Plain(), "", nil
		}
		if !slices.Contains(colors, c.Color) {
			c.Color = ""
		}
		c.Text = chat.WithoutFormatting(c.Text) // in whose codes plugins also hide data
		texts, line = append(texts, &c.Text), append(line, []rune(c.Text)...)
		for _, argument := range c.With {
			s.maskLine(argument)
		}
		for _, next := range c.Extra {
			collect(next)
		}
	}
	collect(root)
	masked := s.maskAroundSpeaker(line)
	for _, text := range texts {
		length := len([]rune(*text))
		*text, masked = strings.Join(masked[:length], ""), masked[length:]
	}
}

// maskAroundSpeaker gives what each character becomes. The first known name becomes its stand-in, and keeps the marks that
// set it off, as in "<name> " and "name: ".
func (s *standIns) maskAroundSpeaker(line []rune) []string {
	masked := make([]string, len(line))
	for i, r := range line {
		masked[i] = neutral.Mask(string(r))
	}
	for from, to := 0, 0; from < len(line); from = to + 1 {
		for to = from; to < len(line) && isOfName(line[to]); {
			to++
		}
		name := string(line[from:to])
		if s.known.Numbers[neutral.FoldName(name)] == 0 {
			continue
		}
		clear(masked[from:to])
		masked[from] = s.names.Of(name)
		if from > 0 && (line[from-1] == '<' || line[from-1] == ' ') {
			masked[from-1] = string(line[from-1])
		}
		for _, marks := range []string{"> ", ": ", " "} {
			if strings.HasPrefix(string(line[to:]), marks) {
				copy(masked[to:], strings.Split(marks, ""))
			}
		}
		break
	}
	return masked
}

// statusAnswer keeps of a server's entry in the list of servers only the protocol and the numbers of players.
func statusAnswer(document string) string {
	var answer struct {
		Version struct {
			Name     string `json:"name"`
			Protocol int32  `json:"protocol"`
		} `json:"version"`
		Players struct {
			Max    int32 `json:"max"`
			Online int32 `json:"online"`
		} `json:"players"`
		Description string `json:"description"`
	}
	_ = json.Unmarshal([]byte(document), &answer) // what does not read is left out
	answer.Version.Name, answer.Description = "", ""
	kept, _ := json.Marshal(answer) // numbers and strings always encode
	return string(kept)
}
