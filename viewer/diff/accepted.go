package diff

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
)

// Accepted is the differences that a project has decided to live with. Its file has one a line:
//
//	differing NAME: FIELD
//	missing NAME
//	extra NAME
//
// "*" stands for anything, "#" starts a comment, and letter case does not matter.
type Accepted []acceptance

type acceptance struct{ outcome, name, field *regexp.Regexp }

var acceptedLine = regexp.MustCompile(`(?i)^(differing|missing|extra|\*)\s+([^:]*[^:\s])\s*(?::\s*(.+))?$`)

func pattern(glob string) *regexp.Regexp {
	quoted := regexp.QuoteMeta(strings.Join(strings.Fields(glob), " "))
	return regexp.MustCompile(`(?is)^` + strings.ReplaceAll(quoted, `\*`, ".*") + `$`)
}

// ParseAccepted reads a file of accepted differences.
func ParseAccepted(text string) (accepted Accepted, err error) {
	for i, line := range regexp.MustCompile(`\r\n|\r|\n`).Split(strings.ToValidUTF8(text, "?"), -1) {
		line, _, _ = strings.Cut(line, "#")
		line = strings.TrimSpace(line)
		if line == "" {
			continue
		}
		parts := acceptedLine.FindStringSubmatch(line)
		if parts == nil {
			return nil, fmt.Errorf("line %d is not \"differing NAME: FIELD\", \"missing NAME\" or \"extra NAME\": %.80q", i+1, line)
		}
		if parts[3] == "" {
			parts[3] = "*"
		}
		accepted = append(accepted, acceptance{pattern(parts[1]), pattern(parts[2]), pattern(parts[3])})
	}
	return accepted, nil
}

// Accept marks the differences that are accepted: a differing answer only if each of its fields is.
func (r *Result) Accept(accepted Accepted) {
	for i := range r.Pairs {
		pair := &r.Pairs[i]
		refuses := func(field Field) bool {
			return !slices.ContainsFunc(accepted, func(a acceptance) bool {
				return a.outcome.MatchString(string(pair.Outcome)) && a.name.MatchString(pair.Name) && a.field.MatchString(field.Path)
			})
		}
		pair.Accepted = !pair.Matched() && !slices.ContainsFunc(pair.aspects(), refuses)
	}
}

// aspects are what has to be accepted of a difference.
func (p *Pair) aspects() []Field {
	if p.Fields == nil {
		return []Field{{}}
	}
	return p.Fields
}

// Keys come from packets, and must not end a line or start a comment.
var unsafeInLine = regexp.MustCompile(`[#\pC]`)

// Lines would accept every difference of the result.
func (r *Result) Lines() (lines []string) {
	for _, pair := range r.Pairs {
		for _, field := range pair.aspects() {
			if !pair.Matched() {
				line := fmt.Sprintf("%s %s: %s", pair.Outcome, pair.Name, unsafeInLine.ReplaceAllString(field.Path, "*"))
				lines = append(lines, strings.TrimSuffix(line, ": "))
			}
		}
	}
	slices.Sort(lines)
	return slices.Compact(lines)
}
