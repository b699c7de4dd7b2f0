// Command testreport runs `go test` with its arguments. It prints a line for each package and the output of what fails,
// and ends with a count of what was skipped, and why.
package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"log"
	"maps"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strings"
)

func main() {
	log.SetFlags(0)
	tests := exec.Command("go", append([]string{"test", "-json"}, os.Args[1:]...)...)
	tests.Stderr = os.Stderr
	events, err := tests.StdoutPipe()
	if err == nil {
		err = tests.Start()
	}
	if err == nil {
		err = errors.Join(report(events, os.Stdout), tests.Wait())
	}
	if err != nil {
		log.Fatal(err)
	}
}

// A test's last message is its reason to skip.
var lastMessage = regexp.MustCompile(`(?s).*\.go:\d+: ([^\n]*)`)

func report(events io.Reader, out io.Writer) error {
	type test struct{ Package, Test string }
	held := map[test]string{} // the output of tests that have not ended
	results, reasons := map[string]int{}, map[string]int{}
	var failed []string
	for decoder := json.NewDecoder(events); decoder.More(); {
		var event struct {
			test
			Action, Output string
		}
		if err := decoder.Decode(&event); err != nil {
			return err
		}
		if !strings.HasPrefix(event.Output, "=== ") && event.Output != "PASS\n" {
			held[event.test] += event.Output
		}
		if !slices.Contains([]string{"pass", "fail", "skip", "build-fail"}, event.Action) {
			continue
		}
		output := held[event.test]
		delete(held, event.test)
		if event.Test == "" {
			for unfinished, said := range held { // after a timeout or a crash
				if unfinished.Package == event.Package {
					output = said + output
					delete(held, unfinished)
				}
			}
			if event.Action != "skip" { // a package without tests
				fmt.Fprint(out, output)
			}
			if event.Action == "fail" {
				failed = append(failed, event.Package)
			}
			continue
		}
		results[event.Action]++
		switch event.Action {
		case "fail":
			fmt.Fprint(out, output)
		case "skip":
			reason := "no reason was given"
			if found := lastMessage.FindStringSubmatch(output); found != nil {
				reason = found[1]
			}
			reasons[reason]++
		}
	}
	fmt.Fprintf(out, "\nTests and subtests: %d passed, %d failed, %d skipped\n", results["pass"], results["fail"], results["skip"])
	for _, reason := range slices.Sorted(maps.Keys(reasons)) {
		fmt.Fprintf(out, "%5d skipped: %s\n", reasons[reason], reason)
	}
	for _, name := range failed {
		fmt.Fprintln(out, "FAILED:", name)
	}
	return nil
}
