package chat_test

import (
	"encoding/json"
	"strings"
	"testing"

	"brickshark/decode/minecraft/chat"
)

var plainOf = map[string]string{
	`"§eHello§r §"`: "Hello ",
	`not JSON`:      "not JSON",
	`null`:          "",
	`["a",{"text":"b","extra":[1,true,{"text":"c"}]}]`:                                                     "ab1truec",
	`{"translate":"chat.type.text","with":[{"text":"Alder","insertion":"x"},"100% %s"]}`:                   "<Alder> 100% %s",
	`{"translate":"chat.type.admin","with":["Server",{"translate":"commands.time.set","with":["13000"]}]}`: "[Server: The time is now 13000]",
	`{"translate":"death.attack.arrow.item","with":["Alder","Birch","Bow"]}`:                               "Alder died of an arrow (Birch, with Bow)",
	`{"translate":"death.fell.accident.ladder","with":["Alder"]}`:                                          "Alder died of a fall",
	`{"translate":"achievement.mineWood"}`:                                                                 "Mine wood",
	`{"translate":"entity.CaveSpider.name"}`:                                                               "Cave spider",
	`{"translate":"commands.other","with":["a","b"]}`:                                                      "commands.other (a, b)",
	`{"translate":"%2$s%% %s %9$s%d","with":["a","b"]}`:                                                    "b% a %d",
	`{"score":{"name":"Alder","objective":"o","value":"7"}}`:                                               "7",
	`{"selector":"@p"}`: "@p",
}

func TestPlain(t *testing.T) {
	for document, want := range plainOf {
		if got := chat.Plain(document); got != want {
			t.Errorf("%s gives %q, want %q", document, got, want)
		}
	}
}

func TestSpeech(t *testing.T) {
	for document, want := range map[string][2]string{
		`{"translate":"chat.type.text","with":["Alder","<Birch> hi"]}`: {"Alder", "<Birch> hi"},
		`{"text":"<","extra":["§aAlder","> a> b"]}`:                    {"Alder", "a> b"},
		`"Alder> joined"`: {},
	} {
		if speaker, text, ok := chat.Speech(document); [2]string{speaker, text} != want || ok != (want[0] != "") {
			t.Errorf("%s gives %q, %q, %v", document, speaker, text, ok)
		}
	}
}

func TestLinksAndTooltipsAreDropped(t *testing.T) {
	c := chat.Parse(`{"translate":"k","with":[{"text":"a","color":"red","hoverEvent":{"value":"secret"}}],"extra":["<b>",""]}`)
	if got := c.JSON(); got != `{"translate":"k","with":[{"text":"a","color":"red"}],"extra":[{"text":"<b>"},{"text":""}]}` {
		t.Errorf("got %s", got)
	}
}

func TestWhatALimitLeavesOutIsMarked(t *testing.T) {
	repeating := func(innermost string) string {
		return strings.Repeat(`{"translate":"%1$s%1$s%1$s%1$s","with":[`, 30) + innermost + strings.Repeat("]}", 30)
	}
	for _, document := range []string{
		repeating(`"x"`), repeating(`""`), strings.Repeat("[", 100) + `"x"` + strings.Repeat("]", 100), strings.Repeat("é", chat.MaxSize),
	} {
		if got := chat.Plain(document); !strings.HasSuffix(got, "…") || len(got) > min(10*len(document), 3*chat.MaxSize) {
			t.Errorf("%.50s gives %d bytes", document, len(got))
		}
	}
}

func FuzzParse(f *testing.F) {
	for document := range plainOf {
		f.Add(document)
	}
	f.Fuzz(func(t *testing.T, document string) {
		c := chat.Parse(document)
		if !json.Valid([]byte(c.JSON())) || strings.Contains(c.Plain(), "§") && json.Valid([]byte(document)) {
			t.Fatalf("got %s, which is %q", c.JSON(), c.Plain())
		}
	})
}
