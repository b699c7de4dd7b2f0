package sqltable

import (
	"database/sql"
	"strings"
)

const rowsAtOnce = 64

// batch inserts many rows with one statement, since each call into the driver costs more than a row does.
type batch struct {
	tx      *sql.Tx
	table   string
	columns int
	full    *sql.Stmt // closed with tx
	cells   []any
}

func (b *batch) insert() string {
	row := "(?" + strings.Repeat(",?", b.columns-1) + ")"
	// OR FAIL spares a journal for each statement.
	return "INSERT OR FAIL INTO " + b.table + " VALUES " + row + strings.Repeat(","+row, len(b.cells)/b.columns-1)
}

func (b *batch) add(row []any) (err error) {
	b.cells = append(b.cells, row...)
	if len(b.cells) < rowsAtOnce*b.columns {
		return nil
	}
	if b.full == nil {
		b.full, err = b.tx.Prepare(b.insert())
		if err != nil {
			return err
		}
	}
	_, err = b.full.Exec(b.cells...)
	b.cells = b.cells[:0]
	return err
}

func (b *batch) finish() (err error) {
	if len(b.cells) > 0 {
		_, err = b.tx.Exec(b.insert(), b.cells...)
	}
	return err
}
