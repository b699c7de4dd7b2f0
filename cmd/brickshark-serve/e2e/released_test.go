package e2e

// These tests hold the page to what release b1a74d7 stored and linked to. See docs/development.md.

import (
	"io"
	"net/http"
	"os"
	"regexp"
	"strings"
	"testing"

	"brickshark/decode/fixtures"
)

// restoreProfile writes a dump of localStorage and IndexedDB back, with the databases at the versions that they had.
const restoreProfile = `(async ({ localStorage: settings, databases }) => {
	Object.assign(localStorage, settings);
	for (const { name, version, stores } of databases) {
		const opening = indexedDB.open(name, version);
		opening.onupgradeneeded = () => {
			for (const { name, keyPath, autoIncrement, records } of stores) {
				const store = opening.result.createObjectStore(name, { keyPath, autoIncrement });
				for (const { key, value } of records) {
					if (value.file) value.file = new Blob([Uint8Array.from(atob(value.file.base64), (c) => c.charCodeAt(0))]);
					store.put(value, keyPath ? undefined : key);
				}
			}
		};
		await new Promise((resolve, reject) => Object.assign(opening, { onsuccess: resolve, onerror: reject }));
		opening.result.close();
	}
	return true;
})(%s)`

// With reduced motion, nothing starts to play by itself.
var stillSoftwareGL = append([]string{"force-prefers-reduced-motion"}, softwareGL...)

func readReleased(name string) []byte { return fixtures.Must(os.ReadFile("testdata/released/" + name)) }

// openReleasedProfile opens the page for the first time in a profile that the release has used.
func openReleasedProfile(t *testing.T) *tab {
	site := http.NewServeMux()
	site.Handle("/", servedSite(t))
	site.HandleFunc("/blank", func(w http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(w, "<!doctype html>") })
	b := openTab(t, site, "/blank", stillSoftwareGL...)
	evaluate[bool](b, restoreProfile, readReleased("profile.json"))
	b.url = strings.TrimSuffix(b.url, "blank")
	b.visit(b.url)
	return b
}

func (b *tab) goToBookmark(note string) {
	b.t.Helper()
	const bookmark = `[...document.querySelectorAll("#library[open] .bookmark")].find((line) => line.querySelector("textarea").value === %q)`
	b.click("#show-library", 0.5)
	b.await(bookmark, note)
	evaluate[bool](b, bookmark+`.querySelector(".go").click(); true`, note)
}

func TestReleasedProfileStillWorks(t *testing.T) {
	t.Parallel()
	b := openReleasedProfile(t)
	b.awaitText("#welcome .game-data", "CDServer.sqlite, locale.xml")
	b.awaitText("#recent", "play.pcap")
	b.click("#show-library", 0.5)
	b.awaitText("#library .space", "2 kept captures · 3 bookmarks")
	b.awaitText("#library", "http://127.0.0.1:40723") // a trusted dashboard
	b.click("#library .done", 0.5)

	b.goToBookmark("In the cave")
	b.awaitText("#row-count", "39 records")
	b.awaitText("#clock", "0:14.778")

	b.goToBookmark("Not kept")
	b.await(`!$("#awaited").hidden`)
	b.drop("ready", twoPlayers)
	b.awaitText("#clock", "0:41.025")
	b.awaitText("#world-name", "Thimble Meadow")
	b.awaitText("#objects", "Grumble Bot")

	b.goToBookmark("Café chat")
	b.awaitText("#row-count", "2 of 119")
	b.awaitText("#clock", "0:11.786")
	b.awaitText("#detail-name", "GENERAL_CHAT_MESSAGE")

	// Only the remembered tables can make constructions read.
	b.fill("#filter", `construction and status == "exact"`)
	b.awaitText("#row-count", "7 of 119")

	b.click("#filter-list", 0.5)
	b.awaitText("#filter-offers", "fields.health < 5 and zone == 1000")
	b.awaitText("#filter-offers", "chat -moderation")
	b.click("#show-share", 0.5)
	b.click("#view-tab", 0.5)
	b.await(`$("#view-link").value.startsWith("https://shark.example/tools/#")`)
}

func TestReleasedLinksShowWhatTheyDid(t *testing.T) {
	t.Parallel()
	type link struct {
		What, Link string
		Shows      struct {
			Clock, Packet, Filter, Rows, Player, Camera, World string
			Objects                                            []string
		}
	}
	for _, released := range fixtures.Parse[[]link](readReleased("links.json")) {
		t.Run(released.What, func(t *testing.T) {
			b, shows := openTab(t, servedSite(t), "/"+released.Link, stillSoftwareGL...), released.Shows
			if file := regexp.MustCompile(`\S+\.bundle`).FindString(released.What); file != "" {
				b.await(`!$("#awaited").hidden`)
				b.drop("ready", fixtures.Path(file))
			}
			b.awaitText("#row-count", shows.Rows)
			b.awaitText("#clock", shows.Clock)
			b.awaitText("#detail-name", shows.Packet)
			b.awaitText("#world-name", shows.World)
			b.awaitText(`#players [aria-pressed="true"]`, shows.Player)
			b.await(`$("#filter").value === %q && $("#camera").value === %q`, shows.Filter, shows.Camera)
			for _, name := range shows.Objects {
				b.awaitText("#objects", name)
			}
		})
	}
}
