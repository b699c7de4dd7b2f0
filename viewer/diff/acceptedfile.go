package diff

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
)

// AcceptedFile collects the lines that accept the differences of some comparisons, and no more. The zero value is ready.
type AcceptedFile struct {
	most map[string]int // by line; the most that one comparison needs
}

// Names and keys come from packets, and must not end a line, start a comment or pass for an option.
var (
	unsafeInPath = regexp.MustCompile(`[\pC\pZ]*[#=\pC][\pC\pZ]*`)
	unsafeInName = regexp.MustCompile(`[\pC\pZ]*[#=:\pC][\pC\pZ]*`)
)

// line names a component where there is one. isScoped is false for what is about no object.
func (r request) line(isScoped bool) string {
	name, path := r.name, r.path
	if r.component != "" {
		name, path = r.component, r.ownPath
	} else if isScoped && r.packet != "" {
		name = r.packet
	}
	line := string(r.kind) + " " + unsafeInName.ReplaceAllString(name, "*")
	if path = strings.TrimSpace(path); path != "" {
		line += ": " + unsafeInPath.ReplaceAllString(path, "*")
	}
	if isScoped {
		line += fmt.Sprintf(" lot=%d", r.lot)
	}
	return line
}

// Add takes a comparison's differences, but for the excused and the unreplayable ones and for crashes.
func (f *AcceptedFile) Add(r *Result) {
	type scopedRequest struct {
		request
		isScoped bool
	}
	counts := map[scopedRequest]int{}
	for i := range r.Pairs {
		if pair := &r.Pairs[i]; pair.Fails() || pair.standing() == acceptedDifference {
			for _, a := range pair.aspects() {
				counts[scopedRequest{pair.request(a), pair.Object != 0 || pair.LOT != 0}]++
			}
		}
	}
	for _, finding := range r.Findings {
		for _, request := range finding.requests() {
			if finding.Kind != Crash {
				counts[scopedRequest{request, finding.LOT != 0}] += finding.cases()
			}
		}
	}
	needed := map[string]int{}
	for request, count := range counts {
		needed[request.line(request.isScoped)] += count
	}
	if f.most == nil {
		f.most = map[string]int{}
	}
	for line, count := range needed {
		f.most[line] = max(f.most[line], count)
	}
}

// String is the file's text.
func (f *AcceptedFile) String() string {
	var text strings.Builder
	fmt.Fprintf(&text, "# Accepted differences, version %d\n", acceptedVersion)
	for _, line := range slices.Sorted(maps.Keys(f.most)) {
		fmt.Fprintf(&text, "%s max=%d\n", line, f.most[line])
	}
	return text.String()
}
