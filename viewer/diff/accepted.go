package diff

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// Accepted is the differences that a project has decided to live with. Its file has one a line:
//
//	KIND NAME[: FIELD] [lot=N[,N]] [max=N]
//
// "*" stands for anything, "#" starts a comment, and letter case does not matter. The zero value accepts nothing.
type Accepted struct {
	// Lines are looked up by their name and field up to the first "*", so that a long file costs little more than a short one.
	byStart                 map[[2]string][]*acceptance
	nameStarts, fieldStarts startLengths
	count                   int
}

type acceptance struct {
	number      int
	kind        Outcome // or "*" for any that is a pair's
	name, field glob
	lots        []int32 // nil for any
	most        int     // in one comparison, or unlimited
}

const (
	unlimited       = -1
	acceptedVersion = 2
)

var (
	lineEnds      = strings.NewReplacer("\r\n", "\n", "\r", "\n")
	versionLine   = regexp.MustCompile(`(?i)^#\s*accepted differences, version (\d+)`)
	looseOption   = regexp.MustCompile(`\b(lot|max) ?= ?\d+( ?, ?\d+)*`)
	acceptedKinds = []Outcome{Differing, Missing, Extra, "*", Volume, Range, State}
)

// ParseAccepted reads a file of accepted differences.
func ParseAccepted(text string) (Accepted, error) {
	accepted := Accepted{byStart: map[[2]string][]*acceptance{}}
	if found := versionLine.FindStringSubmatch(text); found != nil {
		if version, err := strconv.Atoi(found[1]); err != nil || version > acceptedVersion {
			return Accepted{}, fmt.Errorf("it is of version %.20s, and this program reads up to version %d", found[1], acceptedVersion)
		}
	}
	for i, line := range strings.Split(lineEnds.Replace(text), "\n") {
		line, _, _ = strings.Cut(line, "#")
		line = strings.TrimSpace(line)
		if line == "" {
			continue
		}
		a, err := parseAcceptance(fold(line))
		if err != nil {
			return Accepted{}, fmt.Errorf("line %d %w: %.80q", i+1, err, line)
		}
		a.number = accepted.count
		accepted.count++
		accepted.nameStarts.add(a.name)
		accepted.fieldStarts.add(a.field)
		key := [2]string{a.name[0], a.field[0]}
		accepted.byStart[key] = append(accepted.byStart[key], a)
	}
	return accepted, nil
}

var errNoAcceptance = errors.New(`is not "differing NAME: FIELD", "missing NAME" or "extra NAME", or one of those with lot=N or max=N`)

func parseAcceptance(line string) (*acceptance, error) {
	if strings.Contains(line, " =") || strings.Contains(line, "= ") || strings.Contains(line, ",") {
		line = looseOption.ReplaceAllStringFunc(line, func(option string) string { return strings.ReplaceAll(option, " ", "") })
	}
	kind, rest, _ := strings.Cut(line, " ")
	a := &acceptance{kind: Outcome(kind), most: unlimited}
	name, field, hasField := strings.Cut(rest, ":")
	name, nameErr := a.takeOptions(name)
	field, fieldErr := a.takeOptions(field)
	if err := cmp.Or(nameErr, fieldErr); err != nil {
		return nil, err
	}
	if !slices.Contains(acceptedKinds, a.kind) || name == "" || hasField && field == "" {
		return nil, errNoAcceptance
	}
	if strings.Contains(name, "=") {
		return nil, errors.New("has an option other than lot= and max=, or one before the name's end")
	}
	a.name, a.field = newGlob(name), newGlob(cmp.Or(field, "*"))
	return a, nil
}

// takeOptions reads the options that a name or field ends with, and returns the rest.
func (a *acceptance) takeOptions(text string) (string, error) {
	words := strings.Fields(text)
	for ; len(words) > 0; words = words[:len(words)-1] {
		last := words[len(words)-1]
		if list, is := strings.CutPrefix(last, "lot="); is {
			for number := range strings.SplitSeq(list, ",") {
				lot, err := strconv.ParseInt(number, 10, 32)
				if err != nil {
					return "", errors.New("needs numbers after lot=, such as lot=176 or lot=176,6010")
				}
				a.lots = append(a.lots, int32(lot))
			}
		} else if number, is := strings.CutPrefix(last, "max="); is {
			most, err := strconv.ParseUint(number, 10, 31)
			if err != nil || a.most != unlimited {
				return "", errors.New("needs one max=, with a whole number from 0")
			}
			a.most = int(most)
		} else {
			break
		}
	}
	return strings.Join(words, " "), nil
}

// fold is the form in which lines, names and paths are compared.
func fold(text string) string {
	return strings.ToLower(strings.Join(strings.Fields(strings.ToValidUTF8(text, "?")), " "))
}

// glob is a pattern, split at its stars.
type glob []string

func newGlob(pattern string) glob { return strings.Split(pattern, "*") }

func (g glob) isLiteral() bool { return len(g) == 1 }

func (g glob) matches(text string) bool {
	text, found := strings.CutPrefix(text, g[0])
	if !found || g.isLiteral() {
		return found && text == ""
	}
	for _, part := range g[1 : len(g)-1] {
		_, text, found = strings.Cut(text, part)
		if !found {
			return false
		}
	}
	return strings.HasSuffix(text, g[len(g)-1])
}

// startLengths are how long the texts before the first star of some globs are.
type startLengths []int

func (lengths *startLengths) add(g glob) {
	if at, known := slices.BinarySearch(*lengths, len(g[0])); !known && !g.isLiteral() {
		*lengths = slices.Insert(*lengths, at, len(g[0]))
	}
}

// of lists what a glob that matches a text can start with, longest first.
func (lengths *startLengths) of(text string) []string {
	starts := []string{text}
	for _, length := range slices.Backward(*lengths) {
		if length < len(text) {
			starts = append(starts, text[:length])
		}
	}
	return starts
}

// candidates include every line that matches a name and a path.
func (accepted *Accepted) candidates(name, path string) (lists [][]*acceptance) {
	fieldStarts := accepted.fieldStarts.of(path)
	for _, nameStart := range accepted.nameStarts.of(name) {
		for _, fieldStart := range fieldStarts {
			if list := accepted.byStart[[2]string{nameStart, fieldStart}]; list != nil {
				lists = append(lists, list)
			}
		}
	}
	return lists
}
