package format

import (
	"bytes"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// A file of keys is text with one key on a line, as 32 hex digits. No message may quote it.

// Key opens one encrypted connection of a pcap.
type Key struct {
	Line  int // in its file, from 1
	Bytes [16]byte
}

const (
	keyDigits   = 32
	maxKeysSize = 4 << 20
)

var (
	keyComment   = regexp.MustCompile(`(#|//).*`)
	keySeparator = regexp.MustCompile(`(?i)\b0x|\\x|[\s\p{Zs}\x{FEFF}:,;"'-]+`)
	lineEnd      = regexp.MustCompile(`\r\n?|\n`)
	nearlyKey    = regexp.MustCompile(`^[[:xdigit:]]{24,}$`)
)

// ReadKeys fails at the first line that is neither blank, a comment nor keys.
func ReadKeys(file io.Reader) (keys []Key, err error) {
	content, err := io.ReadAll(io.LimitReader(file, maxKeysSize+1))
	switch {
	case err != nil:
		return nil, err
	case Of(content) != Unknown:
		return nil, errors.New("it is a capture or an archive, not a text file of keys")
	case len(content) > maxKeysSize:
		return nil, errors.New("it is above 4 MiB, which is too large for a file of keys")
	}
	for i, groups := range keyLines(content) {
		found, err := keysIn(groups, i+1)
		if err != nil {
			return nil, fmt.Errorf("line %d is not a key: %w. Write each key as 32 hex digits on its own line, and any label after a #", i+1, err)
		}
		keys = append(keys, found...)
	}
	if keys == nil {
		return nil, errors.New("it holds no key. Write each key as 32 hex digits on its own line")
	}
	return keys, nil
}

// IsKeys reports whether a file seems meant for ReadKeys, which may still find a wrong line in it.
func IsKeys(start []byte) bool {
	return slices.ContainsFunc(keyLines(start), func(groups []string) bool { return nearlyKey.MatchString(strings.Join(groups, "")) })
}

// keyLines gives each line's groups of digits.
func keyLines(content []byte) (lines [][]string) {
	text, _ := io.ReadAll(transform.NewReader(bytes.NewReader(content), unicode.BOMOverride(unicode.UTF8.NewDecoder()))) // bad bytes are replaced
	for _, line := range lineEnd.Split(string(text), -1) {
		lines = append(lines, strings.Fields(keySeparator.ReplaceAllString(keyComment.ReplaceAllString(line, ""), " ")))
	}
	return lines
}

func keysIn(groups []string, line int) (keys []Key, err error) {
	if strings.Trim(strings.Join(groups, ""), "0123456789abcdefABCDEF") != "" {
		return nil, errors.New("it has characters that are not hex digits")
	}
	digits := ""
	for _, group := range groups {
		digits += group
		if len(digits) > keyDigits {
			break
		}
		if len(digits) == keyDigits {
			key := Key{Line: line}
			_, _ = hex.Decode(key.Bytes[:], []byte(digits)) // they were checked
			keys, digits = append(keys, key), ""
		}
	}
	if digits != "" {
		return nil, fmt.Errorf("it has %d hex digits", len(strings.Join(groups, "")))
	}
	return keys, nil
}
