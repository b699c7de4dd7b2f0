//go:build unix

package plugin

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/kballard/go-shellquote"

	"brickshark/decode/fixtures"
	"brickshark/viewer/watch"
)

// rig is a host, its log, and the actions that reached the game.
type rig struct {
	*Host
	mutex sync.Mutex
	log   strings.Builder
	done  []string
}

func shell(script string) string { return shellquote.Join("sh", "-c", script) }

func start(t *testing.T, scripts ...string) *rig {
	r := &rig{}
	o := Options{Actions: r, Log: r}
	for _, script := range scripts {
		o.Commands = append(o.Commands, shell(script))
	}
	r.Host = fixtures.Must(Start(o))
	r.grace = fixtures.Patience
	t.Cleanup(func() {
		r.grace = 0
		r.Close()
	})
	return r
}

func (r *rig) Write(text []byte) (int, error) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	return r.log.Write(text)
}

func (r *rig) do(action ...any) error {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	r.done = append(r.done, strings.TrimSpace(fmt.Sprintln(action...)))
	return nil
}

func (r *rig) Move(from, to watch.Place) error { return r.do("move", from, to) }
func (r *rig) Say(text string) error           { return r.do("say", text) }

func (r *rig) Tell(name, text string) error {
	if name == "Nobody" {
		return errors.New("the game says no")
	}
	return r.do("tell", name, text)
}

func (r *rig) logged() string {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	return r.log.String()
}

func (r *rig) await(t *testing.T, text string) {
	t.Helper()
	defer func() {
		if t.Failed() {
			t.Logf("the log:\n%.2000s", r.logged())
		}
	}()
	fixtures.Await(t, text, func() bool { return strings.Contains(r.logged(), text) })
}

var ownSpawn = watch.Event{Type: watch.Spawned, Object: watch.Object{Number: 1, Own: true, Place: &watch.Place{10, 0, 10}}}

// act is a line from a new plugin, which has its whole allowance.
func (r *rig) act(line string) error { return r.newPlugin("", nil).act([]byte(line)) }

func TestOnlyMovingSayingAndTellingGetThrough(t *testing.T) {
	r := start(t)
	if err := r.act(`{"action":"move","place":[1,2,3]}`); err == nil || !strings.Contains(err.Error(), "no place") {
		t.Errorf("a move without a character: %v", err)
	}
	r.Publish(ownSpawn)
	for line, reason := range map[string]string{
		`hello`:                                                      "not a JSON object",
		`[1]`:                                                        "not a JSON object",
		`{"action":"say","text":"a"} {}`:                             "not a JSON object",
		`{}`:                                                         "only actions",
		`{"action":"drop","item":"5"}`:                               "only actions",
		`{"action":"say"}`:                                           "empty",
		`{"action":"say","text":5}`:                                  "takes only",
		`{"action":"say","text":"a","to":"Ann"}`:                     "takes only",
		`{"action":"say","text":"@ban Ann"}`:                         "server command",
		`{"action":"say","text":"  /ban Ann"}`:                       "server command",
		`{"action":"say","text":"\u00a0@ban"}`:                       "server command",
		`{"action":"say","text":"\u200b@ban"}`:                       "cannot be seen",
		`{"action":"say","text":"a\n@ban"}`:                          "control character",
		`{"action":"say","text":"\u0000@ban"}`:                       "control character",
		`{"action":"say","text":"\u202eab"}`:                         "control character",
		`{"action":"say","text":"\ud800"}`:                           "control character",
		`{"action":"tell","text":"hi"}`:                              `"to" is missing`,
		`{"action":"tell","to":"A\r","text":"hi"}`:                   "control character",
		`{"action":"tell","to":"Ann","text":" @ban"}`:                "server command",
		`{"action":"tell","to":"Nobody","text":"hi"}`:                "the game says no",
		`{"action":"move","place":[1,2]}`:                            "three finite",
		`{"action":"move","place":[1,2,3,4]}`:                        "three finite",
		`{"action":"move","place":[1,null,3]}`:                       "three finite",
		`{"action":"move","place":[1,1e39,3]}`:                       "three finite",
		`{"action":"move","place":[10,0,111]}`:                       "more than 100",
		`{"action":"move","place":[3e38,3e38,-3e38]}`:                "more than 100",
		`{"action":"say","text":"` + strings.Repeat("a", 256) + `"}`: "longer than 255",
	} {
		if err := r.act(line); err == nil || !strings.Contains(err.Error(), reason) {
			t.Errorf("%s: %v", line, err)
		}
	}
	for _, line := range []string{
		`{"action":"move","place":[10,0,110]}`, `{"action":"say","text":"Grüße, a@b"}`, `{"action":"tell","to":"Ann Lee","text":"hi"}`,
	} {
		fixtures.Must(0, r.act(line))
	}
	if want := []string{"move [10 0 10] [10 0 110]", "say Grüße, a@b", "tell Ann Lee hi"}; !slices.Equal(r.done, want) {
		t.Errorf("the game was asked for %q", r.done)
	}
}

func TestActionsPastTheRateAreRefused(t *testing.T) {
	r := start(t)
	r.Publish(ownSpawn)
	for line, atOnce := range map[string]int{
		`{"action":"move","place":[1,2,3]}`: 10, `{"action":"say","text":"a"}`: 3, `{"action":"tell","to":"A","text":"a"}`: 3,
	} {
		p, allowed, began := r.newPlugin("", nil), 0, time.Now()
		for range 100 {
			if p.act([]byte(line)) == nil {
				allowed++
			}
		}
		if since := int(time.Since(began).Seconds() * movesPerSecond); allowed < atOnce || allowed > atOnce+since {
			t.Errorf("%s was allowed %d times", line, allowed)
		}
	}
}

func TestAPluginIsToldWhyItWasRefusedAndGoesOn(t *testing.T) {
	r := start(t, `echo junk; echo; head -c 10000 /dev/zero; echo; echo '{"action":"quit"}'; echo '{"action":"say","text":"hi"}'
		head -n 3 >&2; printf '\033[2Jthe end\n' >&2; cat`)
	r.await(t, `plugin 1 (sh): \u001b[2Jthe end`)
	fixtures.Await(t, "the line is said", func() bool {
		r.mutex.Lock()
		defer r.mutex.Unlock()
		return slices.Equal(r.done, []string{"say hi"})
	})
	r.Close()
	for _, want := range []string{
		`{"event":"refused","version":1,"line":1,"reason":"the line is not a JSON`,
		`"line":3,"reason":"the line is longer than 4096 bytes"`, `"line":4,"reason":"the only actions`,
	} {
		if !strings.Contains(r.logged(), want) || strings.Count(r.logged(), "brickshark: ") != 1 {
			t.Errorf("no %s, or not one sentence, in\n%s", want, r.logged())
		}
	}
}

func TestABadPluginGetsOneSentenceAndHarmsNoOther(t *testing.T) {
	for name, bad := range map[string]struct{ script, sentence string }{
		"never reads":    {`sleep 600`, "fell more than 8192 events behind"},
		"suspends":       {`kill -STOP 0`, "fell more than 8192 events behind"},
		"floods":         {`yes ''`, "more than 100 lines a second"},
		"endless line":   {`cat /dev/zero`, "more than 100 lines a second"},
		"floods its log": {`yes >&2`, "lines of error output a second"},
		"exits":          {`exit 0`, "(sh) ended."},
		"fails":          {`exit 3`, "ended with status 3."},
		"is killed":      {`kill -9 $$`, "ended with status 137."},
	} {
		t.Run(name, func(t *testing.T) {
			copied := filepath.Join(t.TempDir(), "events")
			r := start(t, bad.script, "cat >"+copied)
			received := func() int {
				events, _ := os.ReadFile(copied)
				return strings.Count(string(events), "\n")
			}
			// In bursts, since the host would not wait for the good plugin either.
			const burst = watch.Backlog / 2
			for sent := burst; sent <= 4*burst; sent += burst {
				for range burst {
					r.Publish(ownSpawn)
				}
				fixtures.Await(t, "the good plugin has every event", func() bool { return received() == sent })
			}
			<-r.plugins[0].gone
			r.Close()
			if log := r.logged(); !strings.Contains(log, bad.sentence) || strings.Count(log, "brickshark: ") != 1 {
				t.Errorf("the log ends\n%s", log[max(len(log)-500, 0):])
			}
		})
	}
}

func TestACommandIsSplitButNotExpanded(t *testing.T) {
	r := &rig{}
	host := fixtures.Must(Start(Options{Log: r, Commands: []string{`sh -c 'printf "[%s]" "$@" >&2; echo >&2; cat' - "a b" c\ d $HOME * ;`}}))
	r.await(t, "[a b][c d][$HOME][*][;]")
	host.Close()

	for command, want := range map[string]string{
		"": "empty", "sh 'a": "cannot be split", "./no-such-plugin": "no such file", "sh --key=swordfish": "holds the password",
	} {
		_, err := Start(Options{Log: r, Commands: []string{"cat", command}, Password: "swordfish"})
		if err == nil || !strings.HasPrefix(err.Error(), "plugin 2: ") || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: %v", command, err)
		}
	}
}
