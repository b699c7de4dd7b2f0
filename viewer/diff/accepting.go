package diff

import "slices"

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
		for _, list := range accepted.candidates(name, path) {
			for _, a := range list {
				isKind, isInScope := a.kind == r.kind || a.kind == "*" && isPair, a.lots == nil || slices.Contains(a.lots, r.lot)
				if isKind && isInScope && fits(a) && a.name.matches(name) && a.field.matches(path) {
					lines = append(lines, a)
				}
			}
		}
	}
	// A line of version 1 must accept no more than it did, so the newer names are for lines that could not be one.
	if r.component != "" {
		consider(r.component, r.ownPath, func(a *acceptance) bool { return a.name.isLiteral() })
	}
	consider(r.name, r.path, func(*acceptance) bool { return true })
	if r.packet != r.name && r.packet != "" {
		consider(r.packet, r.path, func(a *acceptance) bool { return a.lots != nil || a.most != unlimited })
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
	used     []int // by line
	lastUser []any // an answer uses a line once, however many of its fields the line covers
}

func (l *allowance) take(r request, user any, count int, isFree bool) bool {
	if l.count == 0 {
		return false
	}
	lines, known := l.lines[r]
	if !known {
		lines = l.linesFor(r)
		l.lines[r] = lines
	}
	for _, a := range lines {
		switch {
		case a.most == unlimited || l.lastUser[a.number] == user:
			return true
		case !isFree && l.used[a.number]+count <= a.most:
			l.used[a.number] += count
			l.lastUser[a.number] = user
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
	l := allowance{&accepted, map[request][]*acceptance{}, make([]int, accepted.count), make([]any, accepted.count)}
	for i := range r.Pairs {
		pair := &r.Pairs[i]
		pair.Accepted, pair.acceptedAspects = false, nil
		if pair.Matched() {
			continue
		}
		isFree := !pair.Fails()
		for _, a := range pair.aspects() {
			isInBaseline := pair.InBaseline || a.field != nil && a.field.InBaseline
			pair.acceptedAspects = append(pair.acceptedAspects, isInBaseline || l.take(pair.request(a), pair, 1, isFree))
		}
		pair.Accepted = pair.acceptedAspects != nil && !slices.Contains(pair.acceptedAspects, false)
	}
	for i := range r.Findings {
		finding := &r.Findings[i]
		finding.Accepted = !slices.ContainsFunc(finding.requests(), func(r request) bool { return !l.take(r, finding, finding.cases(), false) })
	}
}
