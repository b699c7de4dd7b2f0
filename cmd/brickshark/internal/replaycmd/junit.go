package replaycmd

import (
	"encoding/xml"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"brickshark/viewer/diff"
)

// junitSuite is one bundle: a case for getting through it, and one for each kind of answer.
type junitSuite struct {
	Name     string      `xml:"name,attr"`
	Tests    int         `xml:"tests,attr"`
	Failures int         `xml:"failures,attr"`
	Errors   int         `xml:"errors,attr"`
	Cases    []junitCase `xml:"testcase"`
}

type junitCase struct {
	Name    string        `xml:"name,attr"`
	Class   string        `xml:"classname,attr"`
	Failure *junitProblem `xml:"failure"`
	Error   *junitProblem `xml:"error"`
}

type junitProblem struct {
	Message string `xml:"message,attr"`
	Details string `xml:",chardata"`
}

func newJUnitSuite(name string, result *diff.Result, stopped string) junitSuite {
	const mostDetails = 20
	suite := junitSuite{Name: name, Cases: []junitCase{{Name: "reaches the end", Class: name}}}
	if stopped != "" {
		suite.Cases[0].Error, suite.Errors = &junitProblem{Message: stopped}, 1
	}
	differences := map[string][]*diff.Pair{}
	for i := range result.Pairs {
		pair := &result.Pairs[i]
		list := differences[pair.Name]
		if !pair.Matched() && !pair.Accepted {
			list = append(list, pair)
		}
		differences[pair.Name] = list
	}
	for _, answer := range slices.Sorted(maps.Keys(differences)) {
		c := junitCase{Name: answer, Class: name}
		if pairs := differences[answer]; pairs != nil {
			var details strings.Builder
			for _, pair := range pairs[:min(len(pairs), mostDetails)] {
				fmt.Fprintln(&details, pair)
			}
			c.Failure = &junitProblem{fmt.Sprintf("%d difference(s)", len(pairs)), details.String()}
			suite.Failures++
		}
		suite.Cases = append(suite.Cases, c)
	}
	suite.Tests = len(suite.Cases)
	return suite
}

func writeJUnit(out io.Writer, suites []junitSuite) error {
	text, err := xml.MarshalIndent(struct {
		XMLName xml.Name     `xml:"testsuites"`
		Suites  []junitSuite `xml:"testsuite"`
	}{Suites: suites}, "", "  ")
	if err == nil {
		_, err = fmt.Fprintf(out, "%s%s\n", xml.Header, text)
	}
	return err
}
