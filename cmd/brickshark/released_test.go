package main

// These tests hold the program to what release b1a74d7 wrote and printed. See docs/development.md.

import (
	"database/sql"
	"encoding/csv"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"brickshark/cmd/brickshark/internal/cli"
	"brickshark/decode/fixtures"
)

// enterReleasedFolder makes a copy of the released files and the recordings the working folder.
func enterReleasedFolder(t *testing.T) {
	folder := t.TempDir()
	fixtures.Must(0, os.CopyFS(folder, os.DirFS("testdata/released")))
	fixtures.Must(0, os.CopyFS(folder, os.DirFS(fixtures.Path(""))))
	t.Chdir(folder)
}

func readText(path string) string { return string(fixtures.Must(os.ReadFile(path))) }

// A transcript has a paragraph for each command: "$ ARGUMENTS", then "exit STATUS, text" or "exit STATUS, COUNT JSON",
// and then all or some of the lines or JSON values that it printed.
func TestReleasedCommandsPrintWhatTheyDid(t *testing.T) {
	enterReleasedFolder(t)
	for _, name := range []string{"bundles", "commands", "packets"} {
		for paragraph := range strings.SplitSeq(strings.TrimSpace(readText("transcripts/"+name+".txt")), "\n\n$ ") {
			lines := strings.Split(strings.TrimPrefix(paragraph, "$ "), "\n")
			t.Run(lines[0], func(t *testing.T) { checkReleasedCommand(t, lines[0], lines[1], lines[2:]) })
		}
	}
}

func checkReleasedCommand(t *testing.T, commandLine, wantOutcome string, wantLines []string) {
	splitter := csv.NewReader(strings.NewReader(commandLine))
	splitter.Comma = ' '
	args := fixtures.Must(splitter.Read())
	stdout, stderr, err := run(args...)
	status := 0
	if err != nil {
		status = cli.ExitStatus(err)
	}
	outcome := fmt.Sprintf("exit %d, text", status)
	var problems []string
	if strings.HasSuffix(wantOutcome, "text") {
		problems = missingLines(wantLines, strings.Split(stdout, "\n"))
	} else {
		printed := jsonValues(stdout)
		outcome = fmt.Sprintf("exit %d, %d JSON", status, len(printed))
		problems = brokenPromises(args[0], jsonValues(strings.Join(wantLines, "\n")), printed)
	}
	if outcome != wantOutcome {
		t.Errorf("got %s, want %s: %v\n%s", outcome, wantOutcome, err, stderr)
	}
	reportEach(t, problems)
}

func missingLines(want, got []string) (problems []string) {
	for _, line := range want {
		if at := slices.Index(got, line); at >= 0 {
			got = got[at+1:]
		} else {
			problems = append(problems, fmt.Sprintf("the line %q is gone", line))
		}
	}
	return problems
}

func reportEach(t *testing.T, problems []string) {
	t.Helper()
	for _, problem := range problems {
		t.Error(problem)
	}
}

func TestReleasedFlagsAreStillThere(t *testing.T) {
	table := csv.NewReader(strings.NewReader(readText("testdata/released/flags.tsv")))
	table.Comma, table.Comment = '\t', '#'
	for _, row := range fixtures.Must(table.ReadAll()) {
		path, name, short, kind, preset := row[0], row[1], row[2], row[3], row[4]
		command, unknown, err := rootCommand().Find(strings.Fields(path))
		if err != nil || len(unknown) > 0 {
			t.Errorf("the command %s is gone", path)
			continue
		}
		switch flag := command.Flag(name); {
		case flag == nil:
			t.Errorf("%s --%s is gone", path, name)
		case short != "" && flag.Shorthand != short:
			t.Errorf("%s -%s is no longer --%s", path, short, name)
		case (flag.NoOptDefVal != "") != (kind == "switch"):
			t.Errorf("%s --%s is no longer a %s", path, name, kind)
		case preset != "" && flag.DefValue != preset:
			t.Errorf("%s --%s is %s by default, and was %s", path, name, flag.DefValue, preset)
		}
	}
}

func TestReleasedSQLiteColumnsAndRowsAreStillWritten(t *testing.T) {
	enterReleasedFolder(t)
	released := fixtures.Must(sql.Open("sqlite", filepath.Join(t.TempDir(), "released.sqlite")))
	defer released.Close()
	fixtures.Must(released.Exec(readText("table.sql")))
	var file, filter string
	fixtures.Must(0, released.QueryRow("SELECT file, filter FROM about").Scan(&file, &filter))
	must(t, "table", file, "new.sqlite", "--filter", filter, "--cdserver", "CDServer.sqlite")
	current := fixtures.Must(sql.Open("sqlite", "new.sqlite"))
	defer current.Close()
	for _, table := range []string{"pragma_user_version", "about", "packets", "fields"} {
		reportEach(t, brokenPromises("table", rowsAsJSON(released, table), rowsAsJSON(current, table)))
	}
}

func rowsAsJSON(database *sql.DB, table string) (values []any) {
	rows := fixtures.Must(database.Query("SELECT * FROM " + table))
	defer rows.Close()
	columns := fixtures.Must(rows.Columns())
	for rows.Next() {
		row, cells := map[string]any{}, make([]any, len(columns))
		for i, column := range columns {
			cells[i] = new(any)
			row[column] = cells[i]
		}
		fixtures.Must(0, rows.Scan(cells...))
		value := fixtures.Parse[map[string]any](fixtures.Must(json.Marshal(row)))
		if text, isJSON := value["fields"].(string); isJSON {
			value["fields"] = fixtures.Parse[any]([]byte(text))
		}
		values = append(values, value)
	}
	return fixtures.Must(values, rows.Err())
}
