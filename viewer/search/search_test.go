package search

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"slices"
	"testing"

	"brickshark/decode/fixtures"
	"brickshark/viewer/filter"
	"brickshark/viewer/game/all"
	"brickshark/viewer/index/indextest"
)

func TestRolesAreThoseOfAPlainWalk(t *testing.T) {
	x := indextest.Run("two-players")
	for _, around := range []Around{{After: 3}, {Before: 2}, {Before: 40, After: 1}, {Before: 2, After: 2, AnyConnection: true}} {
		roles, hits, err := Roles(x, fixtures.Must(filter.Parse(`name contains "CHAT"`, all.Games)), around, 2)
		want := make([]Role, x.Len())
		for hit, role := range roles {
			if role != Hit {
				continue
			}
			want[hit] = Hit
			for step, left := range map[int]int{-1: around.Before, 1: around.After} {
				for i := hit + step; left > 0 && i >= 0 && i < x.Len(); i += step {
					if around.AnyConnection || x.Connection(i) == x.Connection(hit) {
						want[i], left = max(want[i], Nearby), left-1
					}
				}
			}
		}
		if err != nil || hits == 0 || !slices.Equal(roles, want) {
			t.Errorf("%+v: %d hits, %v", around, hits, err)
		}
	}
}

func TestOutputKeepsItsOrderWhenTheFirstIsLast(t *testing.T) {
	var out bytes.Buffer
	secondDone := make(chan struct{})
	err := InOrder(&out, 12, 2, func(n int, out io.Writer) error {
		fmt.Fprint(out, n)
		switch n {
		case 0:
			<-secondDone
		case 1:
			close(secondDone)
			return io.EOF
		}
		return nil
	}, func(_ int, err error) { out.WriteString(map[bool]string{true: " ", false: "! "}[err == nil]) })
	if err != nil || out.String() != "0 1! 2 3 4 5 6 7 8 9 10 11 " {
		t.Errorf("%q, %v", &out, err)
	}
}

func TestAClosedOutputEndsEndlessWork(t *testing.T) {
	reader, writer := io.Pipe()
	reader.Close()
	err := InOrder(writer, 100, 3, func(_ int, out io.Writer) (err error) {
		for chunk := make([]byte, 4096); err == nil; {
			_, err = out.Write(chunk)
		}
		return err
	}, func(int, error) {})
	if !errors.Is(err, io.ErrClosedPipe) {
		t.Error(err)
	}
}
