package gamedata_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"brickshark/decode/fixtures"
	"brickshark/decode/lego/gamedata"
	"brickshark/decode/lego/gamedata/fdb"
)

// reopener notes which tables are read.
type reopener struct {
	gamedata.Database
	read []string
	gone bool
}

func (r *reopener) Rows(table string, columns []string, visit func([]any)) error {
	r.read = append(r.read, table)
	return r.Database.Rows(table, columns, visit)
}

func (r *reopener) Reopen(use func(gamedata.Database) error) error {
	if r.gone {
		return errors.New("the file is gone")
	}
	return use(r)
}

func TestBehaviorsWaitInADatabaseThatCanBeOpenedAgain(t *testing.T) {
	file := fdb.New(fixtures.Read("cdclient.fdb"))
	db := &reopener{Database: file}
	tables := gamedata.Merge(fixtures.Must(gamedata.FromDatabase(db)), gamedata.New())
	for _, table := range db.read {
		if strings.Contains(table, "Behavior") {
			t.Errorf("%s was read before it was needed", table)
		}
	}
	if diff := cmp.Diff(gamedata.Merge(fixtures.Must(gamedata.FromDatabase(file))), tables); diff != "" || tables.Assets.IsZero() {
		t.Errorf("the tables differ from those read at once: %s", diff)
	}

	tables = gamedata.Merge(fixtures.Must(gamedata.FromDatabase(db)))
	db.gone = true
	if rows, err := tables.Behaviors.Rows(); rows != nil || err == nil {
		t.Errorf("from a file that is gone: %v, %v", rows, err)
	}
}
