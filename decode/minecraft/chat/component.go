// Package chat reads Minecraft's chat components: the JSON in which chat, signs, titles and books are sent. It is not
// public API and may change.
package chat

import (
	"bytes"
	"encoding/json"
	"strings"
)

const (
	// MaxSize is the protocol's limit on a component: 32,767 characters of up to four bytes.
	MaxSize = 4 * 32767
	// MaxDepth is how deep components are read.
	MaxDepth = 32
	// cutMark stands where a limit has left something out.
	cutMark = "…"
)

// Component is what a component shows: its text or its translation, and then its extras. Of its style only the colour is
// kept, and links and tooltips are not.
type Component struct {
	Text      string
	Translate string       // the key of one of the game's sentences, or the sentence itself
	With      []*Component // what fills the gaps of that sentence
	Color     string
	Extra     []*Component
}

// Parse never fails: what is not JSON is taken for text.
func Parse(document string) *Component {
	if len(document) > MaxSize {
		return &Component{Text: strings.ToValidUTF8(document[:MaxSize], "") + cutMark}
	}
	var value any
	if json.Unmarshal([]byte(document), &value) != nil {
		return &Component{Text: document}
	}
	return componentOf(value, 0)
}

func componentOf(value any, depth int) *Component {
	if depth > MaxDepth {
		return &Component{Text: cutMark}
	}
	children := func(value any) (all []*Component) {
		list, _ := value.([]any)
		for _, entry := range list {
			all = append(all, componentOf(entry, depth+1))
		}
		return all
	}
	object, isObject := value.(map[string]any)
	if !isObject {
		return &Component{Text: scalar(value), Extra: children(value)}
	}
	c := &Component{Color: scalar(object["color"]), Extra: children(object["extra"])}
	score, _ := object["score"].(map[string]any)
	switch {
	case object["text"] != nil:
		c.Text = scalar(object["text"])
	case object["translate"] != nil:
		c.Translate, c.With = scalar(object["translate"]), children(object["with"])
	case score != nil:
		c.Text = scalar(score["value"])
	default:
		c.Text = scalar(object["selector"])
	}
	return c
}

// scalar is the text of a string, a number or a boolean.
func scalar(value any) string {
	switch value := value.(type) {
	case string:
		return value
	case float64, bool:
		return encode(value)
	}
	return ""
}

// JSON is the component as the game sends it.
func (c *Component) JSON() string { return encode(c.sent()) }

// Of is the JSON of plain text.
func Of(text string) string { return (&Component{Text: text}).JSON() }

// sentComponent has "text" even if that is empty, unless it has "translate": the game needs one of them.
type sentComponent struct {
	Text      *string         `json:"text,omitempty"`
	Translate string          `json:"translate,omitempty"`
	With      []sentComponent `json:"with,omitempty"`
	Color     string          `json:"color,omitempty"`
	Extra     []sentComponent `json:"extra,omitempty"`
}

func (c *Component) sent() sentComponent {
	sent := sentComponent{Translate: c.Translate, Color: c.Color}
	if c.Translate == "" {
		sent.Text = &c.Text
	}
	for _, argument := range c.With {
		sent.With = append(sent.With, argument.sent())
	}
	for _, next := range c.Extra {
		sent.Extra = append(sent.Extra, next.sent())
	}
	return sent
}

func encode(value any) string {
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(value) // strings, finite numbers and trees of them always encode
	return strings.TrimSuffix(out.String(), "\n")
}
