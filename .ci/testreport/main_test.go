package main

import (
	"strings"
	"testing"
)

func TestFailuresAreShownAndSkipsCounted(t *testing.T) {
	const events = `
{"Action":"output","Package":"a","Test":"Good","Output":"    a_test.go:1: chatter\n"}
{"Action":"pass","Package":"a","Test":"Good"}
{"Action":"output","Package":"a","Test":"One","Output":"    a_test.go:2: chatter\n    a_test.go:3: no data\n"}
{"Action":"output","Package":"a","Test":"Two","Output":"    a_test.go:4: no data\n--- SKIP: Two\n"}
{"Action":"skip","Package":"a","Test":"One"}
{"Action":"skip","Package":"a","Test":"Two"}
{"Action":"output","Package":"a","Test":"Bad","Output":"=== RUN Bad\n"}
{"Action":"output","Package":"a","Test":"Bad","Output":"    a_test.go:5: wrong\n"}
{"Action":"fail","Package":"a","Test":"Bad"}
{"Action":"output","Package":"a","Test":"Stuck","Output":"panic: test timed out\n"}
{"Action":"output","Package":"a","Output":"FAIL a\n"}
{"Action":"fail","Package":"a"}
{"Action":"build-output","ImportPath":"b","Output":"b.go:1: undefined\n"}
{"Action":"build-fail","ImportPath":"b"}
{"Action":"fail","Package":"b"}
{"Action":"output","Package":"c","Output":"? c [no test files]\n"}
{"Action":"skip","Package":"c"}
`
	const want = `    a_test.go:5: wrong
panic: test timed out
FAIL a
b.go:1: undefined

Tests and subtests: 1 passed, 1 failed, 2 skipped
    2 skipped: no data
FAILED: a
FAILED: b
`
	var got strings.Builder
	if err := report(strings.NewReader(events), &got); err != nil || got.String() != want {
		t.Errorf("%v\n%s", err, &got)
	}
}
