package replaycmd

import (
	_ "embed"
	"html/template"
	"io"
	"slices"

	"brickshark/viewer/diff"
)

//go:embed report.html
var reportTemplate string

// writeHTML writes one file that needs no other, and has no script.
func (all *overview) writeHTML(out io.Writer) error {
	page, err := template.New("report").Funcs(template.FuncMap{"shares": listShares}).Parse(reportTemplate)
	if err != nil {
		return err
	}
	failing := slices.IndexFunc(all.Causes, func(cause diff.Cause) bool { return cause.Accepted })
	if failing < 0 {
		failing = len(all.Causes)
	}
	return page.Execute(out, map[string]any{
		"All": all, "Failing": all.Causes[:failing], "Accepted": all.Causes[failing:], "Stopped": all.hasStopped(),
	})
}
