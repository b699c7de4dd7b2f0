package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"brickshark/bundle/bundletest"
	"brickshark/cmd/brickshark/internal/cli"
	"brickshark/decode/fixtures"
	"brickshark/viewer/diff"
)

func TestSeveralCapturesGiveOneReportOfCauses(t *testing.T) {
	recordings, replays, reports := t.TempDir(), t.TempDir(), t.TempDir()
	save := func(folder, name string, content []byte) {
		fixtures.Must(0, os.WriteFile(filepath.Join(folder, name), content, 0o600))
	}
	original, changed := bundletest.Run("two-players")[:3100], bundletest.Run("two-players")[:3100]
	changed[3061].Data[18]++ // the coins after a purchase
	chat, markup := changed[139].Data, bundletest.Wide("<b>\u009b\x00")
	copy(chat[len(chat)-len(markup):], markup)
	for _, name := range []string{"a.bundle", "b.BUNDLE"} {
		save(recordings, name, bundletest.File(nil, original))
		save(replays, name, bundletest.File(nil, changed))
	}
	page, causes := filepath.Join(reports, "report.html"), filepath.Join(reports, "causes.json")
	args := []string{"diff", recordings, replays, "--cdserver", database, "--html", page, "--causes", causes, "--fail-on-diff"}
	printed, _, err := run(args...)
	if cli.ExitStatus(err) != cli.ExitDiffers || !strings.Contains(printed, "2 cause(s):\n      2  differing GENERAL_CHAT_MESSAGE") || strings.Contains(printed, "\u009b") {
		t.Errorf("%v\n%s", err, printed)
	}
	want := filepath.Join(recordings, "a.bundle") + ", 1:31, OrrinVale, after BUY_FROM_VENDOR: currency 450, now 451"
	if got := readJSON[struct{ Causes []diff.Cause }](causes).Causes; len(got) != 2 || got[1].Example != want {
		t.Errorf("%+v", got)
	}
	if html := string(fixtures.Must(os.ReadFile(page))); strings.Contains(html, "<b>") || !strings.Contains(html, "&lt;b&gt;") {
		t.Error(html)
	}

	save(recordings, "never-replayed.bundle", bundletest.File(nil, nil))
	if _, stderr, err := run(args...); cli.ExitStatus(err) != cli.ExitStopped || !strings.Contains(stderr, "never-replayed") {
		t.Errorf("%v\n%s", err, stderr)
	}
	if html := string(fixtures.Must(os.ReadFile(page))); !strings.Contains(html, "never-replayed.bundle stopped early") || !strings.Contains(html, "SET_CURRENCY") {
		t.Error(html)
	}
}
