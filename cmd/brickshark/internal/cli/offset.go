package cli

import (
	"errors"
	"regexp"
	"strings"
	"time"
)

// OffsetFlag is a time since a capture's start, as the page or the packet list shows it, or with units.
type OffsetFlag struct {
	time.Duration
	Given bool
}

var clockTime = regexp.MustCompile(`^(?:(?:(\d+):)?(\d+):)?(\d*\.?\d+)$`)

func (o *OffsetFlag) String() string { return "" }

func (o *OffsetFlag) Type() string { return "TIME" }

func (o *OffsetFlag) Set(text string) (err error) {
	text = clockTime.ReplaceAllString(strings.ToLower(strings.TrimSpace(text)), "0${1}h0${2}m${3}s")
	o.Duration, err = time.ParseDuration(text)
	if err != nil || o.Duration < 0 {
		return errors.New("a time counts from the first record, such as 90, 90.5, 1:30 or 1m30s")
	}
	o.Given = true
	return nil
}
