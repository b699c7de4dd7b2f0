package minecraft

import (
	"slices"
	"strings"

	"brickshark/decode/minecraft/chat"
	"brickshark/decode/minecraft/packet"
	"brickshark/viewer/game"
)

var whisperCommands = []string{"/tell", "/msg", "/w"}

func (w witnessed) typeLine(line string) {
	words := strings.Fields(line)
	switch typed := w.own.name + " typed " + game.Quote(line); {
	case !strings.HasPrefix(line, "/"):
		w.typed = told{time: w.record.Time, text: strings.Join(words, " ")}
		w.said(w.own.name, line)
	case len(words) > 2 && slices.Contains(whisperCommands, strings.ToLower(words[0])):
		// It becomes a whisper once the server shows it as one.
		w.Once(w.i, w.record, echoOf(game.Whisper, w.own.name, strings.Join(words[2:], " ")), typed)
	default:
		w.Tell(w.i, game.Command, typed)
	}
}

// echoOf allows for servers making one space of several.
func echoOf(topic game.Topic, speaker, text string) game.Echo {
	return game.Echo{Topic: topic, Text: speaker + "\n" + strings.Join(strings.Fields(text), " ")}
}

func (w witnessed) said(speaker, text string) {
	at := w.Once(w.i, w.record, echoOf(game.Chat, speaker, text), speaker+" said "+game.Quote(text))
	w.spoke(at, game.Speech{Name: speaker, Channel: game.Said, Text: text})
}

// spoke finds the speaker's ID, which chat does not carry.
func (w witnessed) spoke(at int, speech game.Speech) {
	if p := w.reading.byName[speech.Name]; p != nil {
		speech.Speaker = p.Character
	}
	w.Spoke(at, w.record, speech)
}

func (w witnessed) whispered(from, to, text string) {
	sentence := from + " whispered to " + to + " " + game.Quote(text)
	at := w.Once(w.i, w.record, echoOf(game.Whisper, from, text), sentence)
	w.Events[at].Text = sentence
	w.spoke(at, game.Speech{Name: from, Channel: game.Whispered, To: to, Text: text})
}

// hearLine leaves out the server's own notices.
func (w witnessed) hearLine(line *packet.Chat) {
	const playersChat, actionBar = 0, 2
	if line.Position == actionBar {
		return
	}
	if speaker, text, isSpeech := chat.Speech(line.Message.Value); isSpeech && w.isPlayer(speaker) {
		w.said(speaker, text)
		return
	}
	switch c := chat.Parse(line.Message.Value); {
	case c.Translate == "commands.message.display.incoming" && len(c.With) == 2:
		w.whispered(c.With[0].Plain(), w.own.name, c.With[1].Plain())
	case c.Translate == "commands.message.display.outgoing" && len(c.With) == 2:
		w.whispered(w.own.name, c.With[0].Plain(), c.With[1].Plain())
	case strings.HasPrefix(c.Translate, "death.") && len(c.With) > 0:
		name := c.With[0].Plain()
		w.Events[w.die(name, name)].Text = c.Plain()
	case line.Position == playersChat && w.looksSpoken(c.Plain()):
		at := w.Once(w.i, w.record, echoOf(game.Chat, "", c.Plain()), "The chat showed "+game.Quote(c.Plain()))
		w.spoke(at, game.Speech{Channel: game.Said, Text: c.Plain()})
	}
}

func (t *teller) isPlayer(name string) bool {
	_, wasListed := t.onList[name]
	return wasListed || t.byName[name] != nil || t.reading.byName[name] != nil
}

// looksSpoken finds chat in a server's own format, such as "[Admin] Ann: hello", unless it was just told as typed.
func (w witnessed) looksSpoken(line string) bool {
	if w.record.Time-w.typed.time <= answerWithin && strings.HasSuffix(strings.TrimSpace(line), w.typed.text) {
		return false
	}
	end := strings.IndexAny(line, ":>»")
	isSeparator := func(r rune) bool { return strings.ContainsRune(" <[]()|~*", r) }
	return end > 0 && (strings.HasPrefix(line, "<") || slices.ContainsFunc(strings.FieldsFunc(line[:end], isSeparator), w.isPlayer))
}
