package fdb_test

import (
	"encoding/binary"
	"errors"
	"fmt"
	"os"
	"slices"
	"testing"

	"brickshark/decode/fixtures"
	"brickshark/decode/lego/gamedata"
	"brickshark/decode/lego/gamedata/fdb"
)

func TestAnotherWritersFile(t *testing.T) {
	file := fdb.New(fixtures.Must(os.ReadFile(fixtures.Outside(t, "client-files/fdb/basic.fdb"))))
	for table, want := range map[string]string{"Accounts": "[2 Charlie 22 0]", "Skills": "[3 PUNCH 50]", "Version": "[1 48 13]"} {
		var rows []string
		err := file.Rows(table, fixtures.Must(file.Columns(table)), func(row []any) { rows = append(rows, fmt.Sprint(row)) })
		if !slices.Contains(rows, want) || err != nil {
			t.Errorf("%s has %v, %v; want %s among them", table, rows, err, want)
		}
	}
	if _, err := gamedata.FromDatabase(file); !errors.Is(err, gamedata.ErrWrongDatabase) {
		t.Errorf("got %v", err)
	}
}

// oneRow is a file with one table, whose only row links on to the given offset.
func oneRow(next uint32) []byte {
	file := fixtures.Must(binary.Append(nil, binary.LittleEndian, []uint32{
		1, 8, 16, 44, // the tables
		2, 88, 28, 1, 107, 1, 110, // description and columns
		1, 52, 56, 64, next, // data, bucket and link
		2, 72, 1, 5, 1, 2, // row and cells
	}))
	return append(file, "ComponentsRegistry\x00id\x00component_type\x00"...)
}

func TestAChainThatLoopsIsDamage(t *testing.T) {
	if tables, err := gamedata.FromDatabase(fdb.New(oneRow(0xFFFFFFFF))); err != nil || tables.Components[5][0] != 2 {
		t.Fatalf("got %+v, %v", tables, err)
	}
	if _, err := gamedata.FromDatabase(fdb.New(oneRow(56))); !errors.Is(err, fdb.ErrDamaged) {
		t.Errorf("got %v", err)
	}
}

func FuzzFDB(f *testing.F) {
	f.Add(oneRow(0xFFFFFFFF))
	f.Fuzz(func(t *testing.T, data []byte) {
		if tables, err := gamedata.FromDatabase(fdb.New(data)); err == nil && len(tables.Components) == 0 {
			t.Fatal("an empty registry was accepted")
		}
	})
}
