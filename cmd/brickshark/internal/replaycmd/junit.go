package replaycmd

import (
	"encoding/xml"
	"fmt"
	"io"
	"slices"
	"strings"

	"brickshark/viewer/diff"
)

// junitSuite has a case for each cause, for getting through each capture, and for each name whose answers have no cause.
type junitSuite struct {
	Name     string      `xml:"name,attr"`
	Tests    int         `xml:"tests,attr"`
	Failures int         `xml:"failures,attr"`
	Errors   int         `xml:"errors,attr"`
	Skipped  int         `xml:"skipped,attr"`
	Cases    []junitCase `xml:"testcase"`
	Output   string      `xml:"system-out"`
}

type junitCase struct {
	Name    string        `xml:"name,attr"`
	Class   string        `xml:"classname,attr"`
	Failure *junitProblem `xml:"failure"`
	Error   *junitProblem `xml:"error"`
	Skipped *junitProblem `xml:"skipped"`
}

type junitProblem struct {
	Message string `xml:"message,attr"`
	Details string `xml:",chardata"`
}

func (s *junitSuite) addCause(cause diff.Cause) {
	const mostShares = 20
	c := junitCase{Name: title(cause), Class: "causes"}
	problem := &junitProblem{fmt.Sprintf("%d× %s", cause.Count, cause.Example), strings.Join(describe(cause, mostShares), "\n")}
	if cause.Accepted {
		c.Class, c.Skipped = "accepted causes", problem
		s.Skipped++
	} else {
		c.Failure = problem
		s.Failures++
	}
	s.Cases = append(s.Cases, c)
}

func (all *overview) writeJUnit(out io.Writer) error {
	suite := junitSuite{Name: "brickshark", Output: tallyText(all.Tally)}
	for _, cause := range all.Causes {
		suite.addCause(cause)
	}
	for _, capture := range all.Captures {
		end := junitCase{Name: "reaches the end", Class: capture.Bundle}
		if capture.StoppedAt != "" {
			end.Error = &junitProblem{Message: capture.StoppedAt}
			suite.Errors++
		}
		suite.Cases = append(suite.Cases, end)
		for _, name := range capture.matchedNames {
			suite.Cases = append(suite.Cases, junitCase{Name: name, Class: capture.Bundle})
		}
	}
	suite.Tests = len(suite.Cases)
	text, err := xml.MarshalIndent(struct {
		XMLName xml.Name   `xml:"testsuites"`
		Suite   junitSuite `xml:"testsuite"`
	}{Suite: suite}, "", "  ")
	if err == nil {
		_, err = fmt.Fprintf(out, "%s%s\n", xml.Header, text)
	}
	return err
}

// passingNames lists the names of which no answer fails.
func passingNames(result *diff.Result) (names []string) {
	fails := map[string]bool{}
	for pair := range result.All() {
		fails[pair.Name] = fails[pair.Name] || pair.Fails()
	}
	for name, failed := range fails {
		if !failed {
			names = append(names, name)
		}
	}
	slices.Sort(names)
	return names
}
