package e2e

import (
	"regexp"
	"slices"
	"testing"

	"brickshark/bundle/bundletest"
	"brickshark/decode/fixtures"
	"brickshark/viewer/game/asheron/asherontest"
)

// cachedImporters names those in any release's cache, in order, with commas between.
const cachedImporters = cachedFiles + `.flatMap((url) => url.match(/(?<=importer_)\w+/) ?? []).sort().join()`

var importerName = regexp.MustCompile(`assets/importer_(\w+)`)

func (b *tab) fetchedImporters() (names []string) {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	for _, request := range b.requests {
		if match := importerName.FindStringSubmatch(request.URL.Path); match != nil {
			names = append(names, match[1])
		}
	}
	return names
}

func TestAFileFetchesOnlyTheImporterOfItsKind(t *testing.T) {
	captures := []string{
		writeFile(t, "world_traffic.zip", bundletest.TrafficZip(bundletest.Run("first-login")[18:])),
		writeFile(t, "play.pcap", asherontest.Play().Pcap()),
	}
	b := openTab(t, &plainHost{files: releaseOf(t, "1")}, hostedAt)
	b.awaitOffline()
	var want []string
	for _, test := range []struct {
		importer string
		files    []string
	}{
		{"legodata", []string{fixtures.Path("locale.xml"), fixtures.Path("cdclient.fdb")}},
		{"compressed", []string{writeFile(t, "login.bundle.gz", gzipped(fixtures.Read("first-login.bundle")))}},
		{"captures", captures},
		{"legosqlite", []string{database}},
	} {
		want = append(want, test.importer)
		for _, file := range test.files {
			b.drop("ready", file)
			if got := slices.Compact(b.fetchedImporters()); !slices.Equal(got, want) {
				t.Fatalf("after %s the page has fetched %v, want %v", file, got, want)
			}
		}
	}
}

func TestWhoeverKeptTheFirstReleasesImporterKeepsThemAll(t *testing.T) {
	host := &plainHost{files: releaseOf(t, "1")}
	b := openTab(t, host, hostedAt)
	b.awaitOffline()
	evaluate[bool](b, `caches.keys().then(([name]) => caches.open(name))
		.then((cache) => cache.put("assets/importer-1111111111.wasm", new Response(""))).then(() => true)`)
	host.publish(releaseOf(t, "2"))
	evaluate[bool](b, `document.dispatchEvent(new Event("visibilitychange"))`)
	b.eventually(cachedImporters + ` === "captures,compressed,legodata,legosqlite,mp4"`)
}
