package playback

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"brickshark/cmd/brickshark/internal/cli"
)

const (
	slowest, fastest = 0.05, 20
	mostSteps        = 72_000 // an hour
)

// command is what a spectator typed. Only the fields of its verb are set.
type command struct {
	verb     string
	time     time.Duration
	relative bool // time counts from the playhead
	speed    float64
	player   string
}

type verb struct {
	name, argument, does string
	parse                func(c *command, argument string) bool // nil if it takes none
}

var verbs = []verb{
	{"pause", "", "stops the clock, or starts it again", nil},
	{"resume", "", "plays on, or from the start if the end is reached", nil},
	{"speed", "FACTOR", fmt.Sprintf("sets the speed, from %v to %v", slowest, fastest), parseSpeed},
	{"seek", "TIME", "goes to a time such as 90 or 1:30, or moves by +10 or -10 seconds", parseTime},
	{"step", "[TICKS]", "pauses, and moves by one tick, or by a number such as 5 or -1", parseTicks},
	{"tp", "NAME", "takes you to a player, whom you then follow to other dimensions", parsePlayer},
	{"help", "", "lists the commands", nil},
}

func (v verb) String() string {
	return strings.TrimSpace("/"+v.name+" "+v.argument) + " " + v.does
}

// parseCommand gives errors that are meant for the chat.
func parseCommand(line string) (command, error) {
	line, isCommand := strings.CutPrefix(strings.TrimSpace(line), "/")
	if !isCommand {
		return command{}, errors.New("nobody hears you in a recording; /help lists the commands")
	}
	name, argument, _ := strings.Cut(line, " ")
	c, argument := command{verb: strings.ToLower(name)}, strings.TrimSpace(argument)
	place := slices.IndexFunc(verbs, func(v verb) bool { return v.name == c.verb })
	switch {
	case place < 0:
		return command{}, fmt.Errorf("there is no /%s; /help lists the commands", name)
	case verbs[place].parse == nil && argument != "":
		return command{}, fmt.Errorf("/%s takes nothing after it", c.verb)
	case verbs[place].parse != nil && !verbs[place].parse(&c, argument):
		return command{}, fmt.Errorf("usage: %s", verbs[place])
	}
	return c, nil
}

func parseSpeed(c *command, argument string) bool {
	speed, err := strconv.ParseFloat(strings.TrimSuffix(argument, "x"), 64)
	c.speed = speed
	return err == nil && speed >= slowest && speed <= fastest
}

func parseTime(c *command, argument string) bool {
	sign := time.Duration(1)
	if argument, c.relative = strings.CutPrefix(argument, "-"); c.relative {
		sign = -1
	} else {
		argument, c.relative = strings.CutPrefix(argument, "+")
	}
	var offset cli.OffsetFlag
	err := offset.Set(argument)
	const beyondAnyCapture = 100_000 * time.Hour // and safe to add to the playhead
	c.time = sign * min(offset.Duration, beyondAnyCapture)
	return err == nil
}

func parseTicks(c *command, argument string) bool {
	ticks, err := 1, error(nil)
	if argument != "" {
		ticks, err = strconv.Atoi(argument)
	}
	c.time, c.relative = time.Duration(ticks)*tick, true
	return err == nil && ticks >= -mostSteps && ticks <= mostSteps
}

func parsePlayer(c *command, argument string) bool {
	c.player = argument
	return argument != ""
}

// complete lists what the last word of a line could become.
func complete(line string, players []string) (matches []string) {
	words, last := players, line[strings.LastIndexByte(line, ' ')+1:]
	if last == line {
		words = nil
		for _, v := range verbs {
			words = append(words, "/"+v.name)
		}
	}
	for _, word := range words {
		if strings.HasPrefix(strings.ToLower(word), strings.ToLower(last)) {
			matches = append(matches, word)
		}
	}
	return matches
}
