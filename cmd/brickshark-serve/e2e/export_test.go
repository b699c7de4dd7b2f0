package e2e

import (
	"bytes"
	"encoding/base64"
	"strings"
	"testing"
	"unicode/utf16"

	"brickshark/bundle/bundletest"
	"brickshark/decode/fixtures"
)

func inUTF16(text string) (raw []byte) {
	for _, unit := range utf16.Encode([]rune(text)) {
		raw = append(raw, byte(unit), byte(unit>>8))
	}
	return raw
}

// export runs the export that is set up, and returns the file that the page offers.
func (b *tab) export() []byte {
	b.t.Helper()
	// The page's policy lets nothing fetch a blob: URL.
	evaluate[bool](b, `window.make ??= URL.createObjectURL; URL.createObjectURL = (blob) => make(window.offered = blob); true`)
	b.click("#export-start", 0.5)
	b.await(`!$("#export-save").hidden && $("#export-save").href.startsWith("blob:")`)
	encoded := evaluate[string](b, `new Promise((done) => {
		const reader = new FileReader();
		reader.onload = () => done(reader.result.split(",")[1]);
		reader.readAsDataURL(offered);
	})`)
	return fixtures.Must(base64.StdEncoding.DecodeString(encoded))
}

func TestThePageExportsPortableAndAnonymisedBundles(t *testing.T) {
	t.Parallel()
	b := openPage(t)
	b.drop("ready", twoPlayers, database)
	b.openShare("export")
	anonymised := b.export()
	b.awaitText("#export-summary", "4256 records")
	b.click("#export-portable", 0.5)
	b.await(`$("#export-save").hidden && $("#export-character").length === 3`)
	portable := b.export()
	for _, text := range []string{"OrrinVale", "Bexley", "hello there"} {
		if bytes.Contains(anonymised, inUTF16(text)) || !bytes.Contains(portable, inUTF16(text)) {
			t.Errorf("%q must be in the portable bundle alone", text)
		}
	}
	b.fill("#export-range [name=from]", "14")
	b.fill("#export-range [name=to]", "17")
	ranged := b.export()
	evaluate[bool](b, `$("#export-character").selectedIndex = 2; $("#export-character").dispatchEvent(new Event("change", { bubbles: true }))`)
	if one := b.export(); len(one) >= len(ranged) || len(ranged) > len(portable)/2 {
		t.Errorf("all has %d bytes, three seconds %d, and one character's %d", len(portable), len(ranged), len(one))
	}
	b.drop("ready", writeFile(t, "again.bundle", anonymised))
	b.awaitText("#row-count", "4,256 records")
	b.awaitText("#objects", "Guide Marlo")
	b.assertNothingLeft()
}

func TestALongExportLetsThePanesAnswerAndCanBeCancelled(t *testing.T) {
	t.Parallel()
	b := openPage(t)
	b.drop("ready", demoFile(t, 60_000))
	b.openShare("export")
	// All from within the page, so that no clock decides the outcome.
	evaluate[bool](b, `new MutationObserver(() => {
		if (window.cancelled || !($("#export-progress").value > 0)) return;
		if (!$("#filter").value) { $("#filter").value = "validation"; $("#filter").dispatchEvent(new Event("input")) }
		if ($("#row-count").textContent.includes(" of ")) { window.cancelled = true; $("#export-cancel").click() }
	}).observe($("#export-progress"), { attributes: true }); true`)
	b.click("#export-start", 0.5)
	b.await(`window.cancelled && !$("#export-start").hidden && $("#export-save").hidden && !$("#export-problem").textContent`)
	b.fill("#export-range [name=to]", "5")
	if file := b.export(); len(file) < 1000 {
		t.Errorf("the next export has %d bytes", len(file))
	}
}

func TestHostileNamesStayTextInTheShareDialog(t *testing.T) {
	t.Parallel()
	b := openPage(t)
	for _, name := range []string{"<img onerror=f()>", "=cmd()|'/c calc'!"} {
		file := bytes.ReplaceAll(bundletest.File(nil, bundletest.Run("first-login")[:19]), inUTF16("BriskWaffleBadger"), inUTF16(name))
		b.drop("ready", writeFile(t, "names.bundle", file))
		b.openShare("export")
		b.awaitText("#export-character", name)
		b.click("#view-tab", 0.5)
		if link := b.link("view"); strings.Contains(link, "onerror") || strings.Contains(link, "calc") || evaluate[bool](b, `!!$("img[onerror]")`) {
			t.Errorf("%s got into the page or into %s", name, link)
		}
	}
}
