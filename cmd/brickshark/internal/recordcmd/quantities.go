package recordcmd

import (
	"errors"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/dustin/go-humanize"
)

// sizeFlag is a number of bytes, such as 20GB or 256KiB. It needs its unit: a disk cap of "20" would delete every file.
type sizeFlag int64

func (s *sizeFlag) Type() string { return "SIZE" }

func (s *sizeFlag) String() string {
	if *s == 0 {
		return ""
	}
	return humanize.IBytes(uint64(*s))
}

func (s *sizeFlag) Set(text string) error {
	size, err := humanize.ParseBytes(strings.TrimSpace(text))
	if err != nil || size > 1<<60 || strings.Contains(text, ",") || size > 0 && strings.Trim(text, "0123456789. ") == "" {
		return errors.New("a size is such as 500MB, 1.5GB or 256KiB")
	}
	*s = sizeFlag(size)
	return nil
}

// durationFlag is a duration that may count days.
type durationFlag time.Duration

func (s *durationFlag) Type() string { return "TIME" }

func (s *durationFlag) String() string {
	if *s == 0 {
		return ""
	}
	return time.Duration(*s).String()
}

var days = regexp.MustCompile(`\d*\.?\d+d`)

func (s *durationFlag) Set(text string) error {
	duration, err := time.ParseDuration(days.ReplaceAllStringFunc(strings.ToLower(strings.ReplaceAll(text, " ", "")), func(part string) string {
		count, _ := strconv.ParseFloat(strings.TrimSuffix(part, "d"), 64)
		return strconv.FormatFloat(24*count, 'f', -1, 64) + "h"
	}))
	if err != nil {
		return errors.New("a time is such as 30m, 12h or 7d")
	}
	*s = durationFlag(duration)
	return nil
}
