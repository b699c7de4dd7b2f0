package replay

import (
	"regexp"
	"slices"
	"strings"
)

// defaults are, by element, the attributes that the original servers leave out of a save when they have these values.
// Stock reads them into variables that it has not set, so an item would get the count of the one before it.
var defaults = map[string][][2]string{
	"i":   {{"s", "0"}, {"c", "1"}, {"b", "0"}, {"eq", "0"}},
	"in":  {{"t", "0"}},
	"p":   {{"m", "0"}},
	"lvl": {{"cv", "0"}},
}

const attributePattern = `\s+([^\s=<>/]+)\s*=\s*(?:"[^"]*"|'[^']*')`

var (
	startTag  = regexp.MustCompile(`<(\w+)(?:` + attributePattern + `)*`)
	attribute = regexp.MustCompile(attributePattern)
)

// withDefaults spells out a save's defaults, and changes no other byte.
func withDefaults(save string) string {
	return startTag.ReplaceAllStringFunc(save, func(tag string) string {
		present := attribute.FindAllStringSubmatch(tag, -1)
		for _, wanted := range defaults[strings.Fields(tag[1:])[0]] {
			if !slices.ContainsFunc(present, func(found []string) bool { return found[1] == wanted[0] }) {
				tag += " " + wanted[0] + `="` + wanted[1] + `"`
			}
		}
		return tag
	})
}
