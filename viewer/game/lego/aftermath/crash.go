package aftermath

import (
	"fmt"
	"slices"
	"strings"

	"brickshark/bundle"
	"brickshark/bundle/lego/stream"
	"brickshark/viewer/diff"
	"brickshark/viewer/game/lego/conversation"
	"brickshark/viewer/index"
)

// CrashVersion is that of a Crash as it is written now.
const CrashVersion = 1

// Crash is how one of a server's programs died.
type Crash struct {
	Version   int      `json:"version"`
	Server    string   `json:"server"`         // "world", "auth", "chat" or "master"
	Zone      *uint16  `json:"zone,omitempty"` // a world's, if its log tells; 0 is character selection
	Signal    string   `json:"signal"`         // "SIGSEGV", or what ended it if no signal did
	Backtrace []string `json:"backtrace"`
	Time      int64    `json:"time,string"` // Unix microseconds at which it was noticed, or 0
}

func (c *Crash) String() string {
	name := "the " + c.Server + " server"
	if c.Zone != nil {
		name += fmt.Sprint(" of zone ", *c.Zone)
	}
	return name + " crashed with " + c.Signal
}

// IsLike reports whether two crashes have the same program, signal and backtrace.
func (c *Crash) IsLike(other *Crash) bool {
	return c.String() == other.String() && slices.Equal(c.Backtrace, other.Backtrace)
}

// Request is a packet that a client sent.
type Request struct {
	Record     int
	Connection *conversation.Connection
}

// Requests lists what the clients of a replay sent before the crash was noticed.
func (c *Crash) Requests(x *index.Index) (requests []Request, err error) {
	log, err := conversation.Split(x, nil)
	if err != nil {
		return nil, err
	}
	err = x.Scan(nil, func(i int, record *bundle.Record) error {
		if conversation.IsRequest(record) && log.Of(i) != nil && (c.Time == 0 || record.Time <= c.Time) {
			requests = append(requests, Request{i, log.Of(i)})
		}
		return nil
	})
	return requests, err
}

// Got reports whether a request can have reached the program that crashed. Chat and master get theirs through the others.
func (c *Crash) Got(r Request) bool {
	switch c.Server {
	case "auth":
		return r.Connection.Auth
	case "world":
		return !r.Connection.Auth && (c.Zone == nil || r.Connection.World.Zone == *c.Zone)
	}
	return true
}

// Finding is the crash as a cause, without the requests before it.
func (c *Crash) Finding() diff.Finding {
	details := "Its log has no backtrace."
	if len(c.Backtrace) > 0 {
		details = "Backtrace:\n  " + strings.Join(c.Backtrace, "\n  ")
	}
	return diff.Finding{Kind: diff.Crash, Name: c.Server + " server", Text: c.String(), Details: details}
}

// JudgeCrash adds a finding if the server of a result's replay crashed.
func JudgeCrash(result *diff.Result) error {
	x := result.Sides[diff.Replayed]
	if x.Metadata()[stream.CrashKey] == nil {
		return nil
	}
	var crash Crash
	if x.Metadata().Decode(stream.CrashKey, &crash) != nil || crash.Version != CrashVersion {
		result.Add(diff.Finding{Kind: diff.Crash, Name: "server", Text: "the server crashed, and this version of Brickshark cannot read how"})
		return nil
	}
	requests, err := crash.Requests(x)
	requests = slices.DeleteFunc(requests, func(r Request) bool { return !crash.Got(r) })
	finding := crash.Finding()
	if len(requests) > 0 {
		last, heading := requests[len(requests)-1], "Last requests, which may have come after the crash:"
		if crash.Time != 0 {
			heading = "Last requests:"
			finding.At = &diff.Pair{Recorded: -1, Replayed: last.Record, Subject: diff.Subject{Character: last.Connection.Character, Request: last.Record}}
		}
		finding.Details = heading + "\n  " + strings.Join(describeLast(x, requests), "\n  ") + "\n" + finding.Details
	}
	result.Add(finding)
	return err
}

// describeLast gives a run of one kind one line, so that movement hides nothing.
func describeLast(x *index.Index, requests []Request) (lines []string) {
	const mostLines = 6
	for end := len(requests); end > 0 && len(lines) < mostLines; {
		last, count := requests[end-1], 0
		name := x.KindAt(last.Record).Name
		for end > 0 && x.KindAt(requests[end-1].Record).Name == name && requests[end-1].Connection == last.Connection {
			end, count = end-1, count+1
		}
		line := fmt.Sprintf("%.3f s, record %d of the replay: %s", x.Seconds(x.Time(last.Record)), last.Record, name)
		if count > 1 {
			line += fmt.Sprintf(" ×%d", count)
		}
		if who := x.CharacterName(last.Connection.Character); who != "" {
			line += " from " + who
		}
		lines = append(lines, line)
	}
	slices.Reverse(lines)
	return lines
}
