package playback

import (
	"slices"
	"strings"
	"testing"
	"time"
)

func TestCommandsAreParsed(t *testing.T) {
	for line, want := range map[string]command{
		"/pause":          {verb: "pause"},
		" /RESUME ":       {verb: "resume"},
		"/speed 0.25":     {verb: "speed", speed: 0.25},
		"/speed 2x":       {verb: "speed", speed: 2},
		"/seek 90":        {verb: "seek", time: 90 * time.Second},
		"/seek  1:30.5":   {verb: "seek", time: 90500 * time.Millisecond},
		"/seek +10":       {verb: "seek", time: 10 * time.Second, relative: true},
		"/seek -1:00":     {verb: "seek", time: -time.Minute, relative: true},
		"/step":           {verb: "step", time: tick, relative: true},
		"/step -3":        {verb: "step", time: -3 * tick, relative: true},
		"/tp Wren_Hollow": {verb: "tp", player: "Wren_Hollow"},
	} {
		if got, err := parseCommand(line); got != want || err != nil {
			t.Errorf("%q: %+v, %v", line, got, err)
		}
	}
}

func TestAWrongCommandSaysWhatToType(t *testing.T) {
	for want, lines := range map[string][]string{
		"nobody hears you":      {"hello", ""},
		"there is no /":         {"/", "/gamemode 1"},
		"/pause takes nothing":  {"/pause 3"},
		"usage: /speed FACTOR":  {"/speed", "/speed 0", "/speed -1", "/speed 21", "/speed NaN", "/speed fast"},
		"usage: /seek TIME":     {"/seek", "/seek soon", "/seek --1", "/seek 1:2:3:4", "/seek 1e400", "/seek 99999999999999999999"},
		"usage: /step [TICKS]":  {"/step 0.5", "/step 99999999999"},
		"usage: /tp NAME takes": {"/tp"},
	} {
		for _, line := range lines {
			if _, err := parseCommand(line); err == nil || !strings.HasPrefix(err.Error(), want) {
				t.Errorf("%q: %v", line, err)
			}
		}
	}
}

func TestLinesAreCompleted(t *testing.T) {
	for line, want := range map[string][]string{"/s": {"/speed", "/seek", "/step"}, "/tp a": {"Ann"}, "/tp ": {"Ann", "Bo"}, "/x": nil} {
		if got := complete(line, []string{"Ann", "Bo"}); !slices.Equal(got, want) {
			t.Errorf("%q: %q", line, got)
		}
	}
}

func FuzzParseCommand(f *testing.F) {
	for _, line := range []string{"/seek +1:30.5", "/seek -2562047h", "/speed 0.5x", "/step -20", "/tp Ann", "/pause", "hi"} {
		f.Add(line)
	}
	f.Fuzz(func(t *testing.T, line string) {
		complete(line, []string{"Ann"})
		c, err := parseCommand(line)
		if err != nil {
			return
		}
		moved := time.Hour + c.time
		if c.verb == "speed" && !(c.speed >= slowest && c.speed <= fastest) || !c.relative && c.time < 0 || (moved < time.Hour) != (c.time < 0) {
			t.Errorf("%+v", c)
		}
	})
}
