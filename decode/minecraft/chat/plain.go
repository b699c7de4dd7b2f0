package chat

import (
	"slices"
	"strings"
	"unicode/utf8"
)

// Plain is the text that a component's JSON shows, without colours. It can hold any character that was sent.
func Plain(document string) string { return Parse(document).Plain() }

// Plain is the text that the component shows, without colours. A key that has no wording here is shown as it is, with
// its arguments in brackets.
func (c *Component) Plain() string {
	w := plainWriter{steps: min(c.allowance(), maxSteps)}
	w.component(c)
	if w.isFull() {
		return w.text.String() + cutMark
	}
	return w.text.String()
}

// A sentence may repeat an argument that is itself such a sentence, so both the work and the result need a limit.
const maxSteps = 4 * MaxSize

// allowance is the steps that a component may take, which keeps its text in proportion to its JSON.
func (c *Component) allowance() int {
	const repeats, longestWording = 8, 128
	steps := repeats * (1 + len(c.Text) + len(c.Translate))
	if c.Translate != "" {
		steps += longestWording
	}
	for _, child := range slices.Concat(c.With, c.Extra) {
		steps += child.allowance()
	}
	return steps
}

type plainWriter struct {
	text  strings.Builder
	steps int // that are left
}

func (w *plainWriter) isFull() bool { return w.steps < 0 || w.text.Len() > 2*MaxSize }

func (w *plainWriter) write(text string) {
	if !w.isFull() {
		w.text.WriteString(WithoutFormatting(text))
	}
	w.steps -= 1 + len(text)
}

func (w *plainWriter) component(c *Component) {
	if w.isFull() {
		return
	}
	w.write(c.Text)
	if c.Translate != "" {
		w.translation(c)
	}
	for _, next := range c.Extra {
		w.component(next)
	}
}

func (w *plainWriter) translation(c *Component) {
	w.steps -= len(c.Translate)
	if sentence, known := wordingOf(c.Translate, len(c.With)); known {
		w.sentence(sentence, c.With)
		return
	}
	// The game takes a key that it does not know for the sentence.
	if strings.Contains(c.Translate, "%") || len(c.With) == 0 {
		w.sentence(c.Translate, c.With)
		return
	}
	w.write(c.Translate)
	separator := " ("
	for _, argument := range c.With {
		w.write(separator)
		w.component(argument)
		separator = ", "
	}
	w.write(")")
}

// sentence fills each %s with the next argument, and each %1$s to %9$s with that one.
func (w *plainWriter) sentence(rest string, arguments []*Component) {
	for next := 0; !w.isFull(); {
		before, after, hasGap := strings.Cut(rest, "%")
		w.write(before)
		if !hasGap {
			return
		}
		index := -1
		switch {
		case strings.HasPrefix(after, "s"):
			index, rest = next, after[1:]
			next++
		case len(after) >= 3 && after[0] >= '1' && after[0] <= '9' && after[1:3] == "$s":
			index, rest = int(after[0]-'1'), after[3:]
		default:
			w.write("%")
			rest = strings.TrimPrefix(after, "%")
		}
		if index >= 0 && index < len(arguments) {
			w.component(arguments[index])
		}
	}
}

// WithoutFormatting drops each section sign and the character after it, which set colour and style within a text.
func WithoutFormatting(text string) string {
	if !strings.Contains(text, "§") {
		return text
	}
	var plain strings.Builder
	for hasCode := true; hasCode; {
		var before string
		before, text, hasCode = strings.Cut(text, "§")
		plain.WriteString(before)
		_, size := utf8.DecodeRuneInString(text)
		text = text[size:]
	}
	return plain.String()
}

// Speech splits a line of a player's chat, which is "<name> text" in the game's own format. Servers can send any line in
// any format, so the speaker is only who the line says it is.
func Speech(document string) (speaker, text string, ok bool) {
	c := Parse(document)
	if c.Translate == "chat.type.text" && len(c.With) == 2 {
		return c.With[0].Plain(), c.With[1].Plain(), true
	}
	line, isBracketed := strings.CutPrefix(c.Plain(), "<")
	speaker, text, ok = strings.Cut(line, "> ")
	if !isBracketed || !ok || speaker == "" {
		return "", "", false
	}
	return speaker, text, true
}
