package diff

import (
	"regexp"
	"strings"
)

// aspect is the smallest part of a difference that has a cause, and that can be accepted: a field that differs, a
// component of a missing or extra update, or else the whole answer.
type aspect struct {
	component string
	field     *Field // or nil
}

// aspects leaves out the fields that are excused.
func (p *Pair) aspects() (aspects []aspect) {
	for i := range p.Fields {
		if field := &p.Fields[i]; field.Excuse == "" {
			aspects = append(aspects, aspect{field.Component, field})
		}
	}
	if len(p.Fields) > 0 {
		return aspects
	}
	for _, component := range p.Components {
		aspects = append(aspects, aspect{component: component})
	}
	if aspects == nil {
		return []aspect{{}}
	}
	return aspects
}

// path is the field's, or "".
func (a aspect) path() string {
	if a.field == nil {
		return ""
	}
	return a.field.Path
}

// ownPath is path from inside the component.
func (a aspect) ownPath() string {
	if a.component == "" {
		return a.path()
	}
	return strings.TrimPrefix(a.path(), a.component+".")
}

var inBrackets = regexp.MustCompile(`\[[^\]]*\]`)

// anyEntry makes the entries of a list one field: "items.3.count" and "items.4.count" are "items.*.count".
func anyEntry(path string) string {
	if strings.Contains(path, "[") {
		path = inBrackets.ReplaceAllString(path, "[*]")
	}
	parts := strings.Split(path, ".")
	for i, part := range parts {
		if part != "" && strings.Trim(part, "0123456789") == "" {
			parts[i] = "*"
		}
	}
	return strings.Join(parts, ".")
}
