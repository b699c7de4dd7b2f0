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
	// Lines without a "*" are looked up, so that a long file costs no more than a short one.
	byNameAndField map[[2]string][]*acceptance
	byName         map[string][]*acceptance
	others         []*acceptance
}

type acceptance struct {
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
	accepted := Accepted{byNameAndField: map[[2]string][]*acceptance{}, byName: map[string][]*acceptance{}}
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
		switch name, field := a.name[0], a.field[0]; {
		case !a.name.isLiteral():
			accepted.others = append(accepted.others, a)
		case !a.field.isLiteral():
			accepted.byName[name] = append(accepted.byName[name], a)
		default:
			key := [2]string{name, field}
			accepted.byNameAndField[key] = append(accepted.byNameAndField[key], a)
		}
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

// request is something to be accepted, under each of the names that a line may give it.
type request struct {
	kind               Outcome
	name, path         string
	packet             string // the name without its LOT
	component, ownPath string
	lot                int32
}

// linesFor lists the lines that accept a request: first those that cost nothing, then the narrower before the wider.
func (accepted *Accepted) linesFor(r request) (lines []*acceptance) {
	isPair := r.kind == Differing || r.kind == Missing || r.kind == Extra
	consider := func(name, path string, fits func(*acceptance) bool) {
		name, path = fold(name), fold(path)
		for _, list := range [][]*acceptance{accepted.byNameAndField[[2]string{name, path}], accepted.byName[name], accepted.others} {
			for _, a := range list {
				isKind, isInScope := a.kind == r.kind || a.kind == "*" && isPair, a.lots == nil || slices.Contains(a.lots, r.lot)
				if isKind && isInScope && fits(a) && a.name.matches(name) && a.field.matches(path) {
					lines = append(lines, a)
				}
			}
		}
	}
	consider(r.name, r.path, func(*acceptance) bool { return true })
	// A line of version 1 must accept no more than it did, so the newer names are for lines that could not be one.
	if r.packet != r.name && r.packet != "" {
		consider(r.packet, r.path, func(a *acceptance) bool { return a.lots != nil || a.most != unlimited })
	}
	if r.component != "" {
		consider(r.component, r.ownPath, func(a *acceptance) bool { return a.name.isLiteral() })
	}
	rank := func(a *acceptance) int {
		switch {
		case a.most == unlimited:
			return 0
		case a.lots != nil:
			return 1
		}
		return 2
	}
	slices.SortStableFunc(lines, func(a, b *acceptance) int { return rank(a) - rank(b) })
	return lines
}

// allowance is what one comparison has used of the lines.
type allowance struct {
	*Accepted
	lines    map[request][]*acceptance
	used     map[*acceptance]int
	lastUser map[*acceptance]any // an answer uses a line once, however many of its fields the line covers
}

func (l *allowance) take(r request, user any, count int, isFree bool) bool {
	lines, known := l.lines[r]
	if !known {
		lines = l.linesFor(r)
		l.lines[r] = lines
	}
	for _, a := range lines {
		switch {
		case a.most == unlimited || l.lastUser[a] == user:
			return true
		case !isFree && l.used[a]+count <= a.most:
			l.used[a] += count
			l.lastUser[a] = user
			return true
		}
	}
	return false
}

func (p *Pair) request(a aspect) request {
	return request{p.Outcome, p.Name, a.path(), p.Packet, a.component, a.ownPath(), p.LOT}
}

func (f *Finding) requests() (requests []request) {
	for _, path := range f.Fields {
		requests = append(requests, request{kind: f.Kind, name: f.Name, path: path, lot: f.LOT})
	}
	if requests == nil {
		return []request{{kind: f.Kind, name: f.Name, lot: f.LOT}}
	}
	return requests
}

// Accept marks the differences that are accepted: a differing answer only if each of its fields is. A line with a
// limit accepts the earliest answers, and is not spent on those that are excused or unreplayable.
func (r *Result) Accept(accepted Accepted) {
	l := allowance{&accepted, map[request][]*acceptance{}, map[*acceptance]int{}, map[*acceptance]any{}}
	for i := range r.Pairs {
		pair := &r.Pairs[i]
		pair.Accepted, pair.acceptedAspects = false, nil
		if pair.Matched() {
			continue
		}
		isFree := !pair.Fails()
		for _, a := range pair.aspects() {
			pair.acceptedAspects = append(pair.acceptedAspects, l.take(pair.request(a), pair, 1, isFree))
		}
		pair.Accepted = pair.acceptedAspects != nil && !slices.Contains(pair.acceptedAspects, false)
	}
	for i := range r.Findings {
		finding := &r.Findings[i]
		finding.Accepted = !slices.ContainsFunc(finding.requests(), func(r request) bool { return !l.take(r, finding, finding.cases(), false) })
	}
}
