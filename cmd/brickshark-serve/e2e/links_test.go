package e2e

import (
	"bytes"
	"encoding/base64"
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"net/http"
	"net/http/httputil"
	"net/url"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"brickshark/bundle/bundletest"
	"brickshark/decode/fixtures"
)

// openLink opens a link's fragment in a fresh profile.
func openLink(t testing.TB, link string, flags ...string) *tab {
	return openTab(t, servedSite(t), "/#"+fragmentOf(link), flags...)
}

func fragmentOf(link string) string { return link[strings.IndexByte(link, '#')+1:] }

// paste goes to a link as the address bar does, without loading the page again.
func (b *tab) paste(link string) { evaluate[bool](b, `location.hash = %q; true`, fragmentOf(link)) }

// fill sets a field as typing does.
func (b *tab) fill(selector, text string) {
	evaluate[bool](b, `$(%q).value = %q; $(%[1]q).dispatchEvent(new Event("input", { bubbles: true }))`, selector, text)
}

func (b *tab) openShare(part string) {
	b.t.Helper()
	b.do(chromedp.KeyEvent("k"))
	b.await(`$("#share").open`)
	b.click("#"+part+"-tab", 0.5)
}

func (b *tab) link(part string) string {
	b.t.Helper()
	b.await(`$("#%s-link").value`, part)
	return evaluate[string](b, `$("#%s-link").value`, part)
}

// viewText is what the panes say of the view.
const viewText = `[$("#clock strong").textContent, $("#detail-name").textContent, $("#filter").value,
	$('#players [aria-pressed="true"] .name')?.textContent, $("#track").textContent, $("#camera").value,
	[...document.querySelectorAll("#layer-list :not(label, :checked)")].map((box) => box.name)].join(" | ")`

func (b *tab) awaitView(want string) {
	b.t.Helper()
	b.await(`document.body.dataset.state === "ready" && %s === %q && $("#scene").dataset.time === $("#timeline").ariaValueNow`, viewText, want)
}

// assertNoRequestHolds looks at whole requests, headers too, for each value of a link that is long enough to tell.
func (b *tab) assertNoRequestHolds(link string) {
	b.assertNothingLeft()
	b.mutex.Lock()
	defer b.mutex.Unlock()
	for _, r := range b.requests {
		request := string(fixtures.Must(httputil.DumpRequest(r, false)))
		for part := range strings.SplitSeq(fragmentOf(link), "&") {
			if _, value, _ := strings.Cut(part, "="); len(value) >= 8 && strings.Contains(request, value[:8]) {
				b.t.Errorf("%.30s is in the request\n%s", part, request)
			}
		}
	}
}

func TestAViewLinkGivesAFreshProfileTheSameView(t *testing.T) {
	t.Parallel()
	sender := openWorld(t)
	sender.drop("ready", twoPlayers, database)
	sender.pause()
	sender.seek(0.12)
	sender.click("#players li:nth-child(2)", 0.5)
	sender.fill("#filter", "position -bexley")
	sender.awaitText("#row-count", " of ")
	sender.do(chromedp.KeyEvent(kb.ArrowDown), chromedp.KeyEvent("aaweD"))
	evaluate[bool](sender, `$("#layers [name=trails]").click(); true`)
	sender.awaitText("#detail-name", "POSITION_UPDATE")
	sender.awaitText(`#players [aria-pressed="true"]`, "Bexley")
	sender.await(`/free=1.*hide=trails/.test(location.hash)`)
	view := evaluate[string](sender, viewText)
	sender.awaitView(view)

	sender.openShare("view")
	sender.awaitText("#base-warning", "only on this computer")
	sender.fill("#share-base", " Shark.Example/tools/?old#stale ")
	private := sender.link("view")
	sender.click("#view-filter", 0.5)
	link := sender.link("view")
	if !strings.HasPrefix(link, "https://shark.example/tools/#v=1&") || len(link) > 500 || !strings.Contains(link, "bexley") ||
		strings.Contains(strings.ToLower(private+evaluate[string](sender, "location.href")), "bexley") {
		t.Errorf("the link is %s, and without the filter %s", link, private)
	}
	sender.await(`$("#base-warning").textContent === ""`)
	picture := sender.picture()

	recipient := openLink(t, link, softwareGL...)
	recipient.awaitText("#awaited:not([hidden])", "Open the same file")
	recipient.drop("ready", fixtures.Path("property.bundle"))
	recipient.awaitText("#awaited:not([hidden])", "another capture than property.bundle")
	recipient.drop("ready", twoPlayers, database)
	recipient.awaitView(view)
	recipient.await(`$("#awaited").hidden && $("#scene").width === %d && $("#scene").height === %d && $("#scene").dataset.time`, picture.Bounds().Dx(), picture.Bounds().Dy())
	if changed := differences(picture, recipient.picture()); changed > 20 {
		t.Errorf("%d pixels differ", changed)
	}
	sender.assertNoRequestHolds(link)
	recipient.assertNoRequestHolds(link)
}

func TestALinkToAHostedCaptureKeepsItsPath(t *testing.T) {
	t.Parallel()
	site := http.NewServeMux()
	site.Handle("/", servedSite(t))
	site.HandleFunc("/runs/two.bundle", func(w http.ResponseWriter, r *http.Request) { http.ServeFile(w, r, twoPlayers) })
	b := openTab(t, site, "/?open=runs/two.bundle&other=1#"+signed("v=1&c=d3RzcvXBN_4m&t=20.797345&r=220&p=91"), noWebGL...)
	b.awaitView("0:20.797 | 220  POSITION_UPDATE |  | Bexley | Following | orbit | ")
	b.openShare("view")
	if link := b.link("view"); !strings.Contains(link, "/?open=runs%2Ftwo.bundle#v=1&") {
		t.Errorf("the link is %s", link)
	}
	b.drop("ready", fixtures.Path("lossy.bundle"))
	b.openShare("view")
	if link := b.link("view"); strings.Contains(link, "?") {
		t.Errorf("the link to another capture is %s", link)
	}
}

func TestReloadAndBackKeepTheViewOfTheDemo(t *testing.T) {
	t.Parallel()
	b := openTab(t, servedSite(t), "/?kept=1", noWebGL...)
	b.click("#demo", 0.5)
	b.await(`document.body.dataset.state === "ready"`)
	b.pause()
	b.fill("#filter", "-wren")
	settle := func(share float64) string {
		// Jumps within a second are one step for Back, so the page's clock is put forward.
		evaluate[bool](b, `{ const now = performance.now.bind(performance); performance.now = () => now() + 2000 } true`)
		b.seek(share)
		b.await(`Math.abs(new URLSearchParams(location.hash).get("t") - $("#timeline").ariaValueNow) < 1e-5`)
		return evaluate[string](b, viewText)
	}
	first, second := settle(0.2), settle(0.6)
	evaluate[bool](b, `history.back(); true`)
	b.awaitView(first)
	evaluate[bool](b, `history.forward(); true`)
	b.awaitView(second)
	b.do(chromedp.Reload())
	b.awaitView(second)
	b.await(`location.search === "?kept=1" && !location.hash.includes("wren")`)
}

func TestAClipLinkPlaysWithNoFileAndNoGameData(t *testing.T) {
	t.Parallel()
	sender := openPage(t)
	sender.drop("ready", twoPlayers, database)
	sender.click("#players li:nth-child(2)", 0.5)
	sender.do(chromedp.KeyEvent("c"))
	sender.openShare("clip")
	sender.click("#clip-of-range", 0.5)
	sender.fill("#clip-range [name=from]", "later")
	sender.awaitText("#clip-problem", "is not a time")
	sender.fill("#clip-range [name=from]", "0:30,5")
	sender.fill("#clip-range [name=to]", "33")
	whole := sender.link("clip")
	sender.awaitText("#clip-preview", "POSITION_UPDATE")
	sender.awaitText("#clip-length", "Discord")
	sender.click("#clip-of-scene", 0.5)
	scene := sender.link("clip")
	if len(scene) > 2000 || len(scene) >= len(whole) {
		t.Errorf("the scene takes %d characters, and whole packets %d", len(scene), len(whole))
	}

	for _, link := range []string{whole, scene} {
		b := openLink(t, link, softwareGL...)
		b.await(`!$("#clip-badge").hidden && $("#camera").value === "top" && $("#play").ariaPressed === "false" &&
			$("#timeline").ariaValueNow === $("#timeline").ariaValueMax && $("#scene").dataset.time === $("#timeline").ariaValueMax`)
		b.await(`/^(.{6}|Player 1)$/.test($('#players [aria-pressed="true"] .name')?.textContent)`) // Bexley's stand-in
		if text := evaluate[string](b, `document.body.textContent`); strings.Contains(text, "Bexley") || strings.Contains(text, "Orrin") {
			t.Errorf("a name is on the page: %s", text)
		}
		end := b.picture()
		b.seek(0.5)
		if differences(end, b.picture()) < 500 {
			t.Error("nothing moves in the clip")
		}
		b.await(`$("#objects .name") && !$("#objects").textContent.includes("LOT ")`)
		if link == scene {
			b.runCommand("all panes", "scene clip")
			b.click("#problems-tab", 0.5)
			b.await(`["#list", "#detail", "#problems"].every((pane) => $(pane).checkVisibility() && /^[^]{0,40}has no packets/.test($(pane).innerText))`)
		}
		b.assertNoRequestHolds(link)
	}
	sender.assertNoRequestHolds(whole)
}

func TestSelectedPacketsMakeAClip(t *testing.T) {
	t.Parallel()
	b := openWorld(t)
	b.drop("ready", twoPlayers, database)
	b.pause()
	b.seek(0.12)
	b.fill("#filter", "position_update")
	b.awaitText("#row-count", "763 of ")
	b.do(chromedp.KeyEvent(kb.ArrowDown))
	b.do(chromedp.KeyEvent(kb.ArrowDown+kb.ArrowDown, chromedp.KeyModifiers(kb.ModifierShift)))
	b.awaitText("#row-count", "3 selected")
	b.do(chromedp.KeyEvent(kb.ArrowDown+kb.ArrowDown, chromedp.KeyModifiers(kb.ModifierCtrl)), chromedp.KeyEvent("x"))
	b.awaitText("#row-count", "4 selected")
	b.await(`$('#rows .playhead[aria-selected="true"]')?.previousSibling.ariaSelected === "false"`)
	at := evaluate[[2]float64](b, `const r = $("#rows .playhead").previousSibling.getBoundingClientRect(); [r.x + 99, r.y + 9]`)
	b.do(chromedp.MouseClickXY(at[0], at[1], chromedp.ButtonModifiers(kb.ModifierCtrl)))
	b.awaitText("#row-count", "5 selected")
	b.openShare("clip")
	b.awaitText("#clip-selected", "5 selected packets")
	link := b.link("clip")

	// This profile remembers game data, which the clip must not mind.
	b.reload()
	b.awaitText("#welcome .game-data", "CDServer.sqlite")
	b.paste(link)
	b.await(`!$("#clip-badge").hidden && $("#rows .row") && !$("#rows .row.partial") && $("#labels").childElementCount > 0`)
	b.fill("#filter", "position_update")
	b.await(`parseInt($("#row-count").textContent) >= 5 && $("#row-count").textContent.includes(" of ")`)
}

// The fixtures are links that users may hold. Add to them, and never change one.
func TestLinksOfVersion1StillOpen(t *testing.T) {
	t.Parallel()
	// With reduced motion a clip waits at its first moment.
	b := openTab(t, servedSite(t), "/", stillSoftwareGL...)
	b.drop("ready", twoPlayers)
	lines := strings.Split(strings.TrimSpace(string(fixtures.Must(os.ReadFile("testdata/links-v1.txt")))), "\n")
	for i := 0; i < len(lines); i += 2 {
		b.paste(strings.TrimSpace(lines[i+1]))
		b.awaitView(strings.TrimSuffix(strings.TrimSpace(lines[i]), " ;"))
	}
}

func signed(query string) string {
	return fmt.Sprintf("%s&sum=%08x", query, crc32.ChecksumIEEE([]byte(fixtures.Must(url.ParseQuery(query)).Encode())))
}

// zstdBomb is a well-formed clip payload whose frame is a gibibyte of zeros, in run-length blocks (RFC 8878).
func zstdBomb() string {
	frame := []byte{0x28, 0xB5, 0x2F, 0xFD, 0, 0x38}
	frame = append(append(frame, bytes.Repeat([]byte{0x02, 0x00, 0x10, 0}, 8191)...), 0x03, 0x00, 0x10, 0)
	checked := append(append(binary.LittleEndian.AppendUint32(nil, uint32(len(frame))), 'P'), frame...)
	whole := append(binary.LittleEndian.AppendUint32(nil, crc32.ChecksumIEEE(checked)), checked...)
	return "1" + strings.ReplaceAll(base64.RawURLEncoding.EncodeToString(whole), "_", ".") + "z"
}

func TestBadLinksGiveAClearMessageAndWhatWasOpenStaysOpen(t *testing.T) {
	t.Parallel()
	b := openLink(t, signed("v=1&c=demo&t=9999&r=2000000000&p=2000000000&q=%3Cimg+src%3Dx+onerror%3Dalert(1)%3E"), noWebGL...)
	b.await(`document.body.dataset.state === "ready" && $("#filter").value === "<img src=x onerror=alert(1)>"`)
	b.openShare("view")
	b.awaitText("#view-filter-text", "<img src=x onerror=alert(1)>")
	b.click("#clip-tab", 0.5)
	b.fill("#clip-range [name=from]", "20")
	b.fill("#clip-range [name=to]", "21")
	clip := b.link("clip")
	payload := fixtures.Must(url.ParseQuery(fragmentOf(clip))).Get("clip")
	b.click("#hide-share", 0.5)

	for link, want := range map[string]string{
		clip[:len(clip)/2]:         "cut short",
		"v=1&c=de":                 "cut short",
		"v=2&c=demo":               "needs a newer Brickshark",
		signed("v=1&c=demo&t=NaN"): "time is not one",
		signed("v=1&c=demo&t=1&cam=orbit,0,0,1e30"):        "camera is not one",
		signed("v=1&t=0&clip=" + payload[:len(payload)/2]): "cut short",
		signed("v=1&t=0&clip=" + zstdBomb()):               "unpacks to more than",
	} {
		b.paste(link)
		b.awaitText("#messages .error", want)
		b.awaitText("#file-name", "demo.bundle")
		b.await(`document.querySelectorAll("#messages .error").length === 1`)
	}
	b.paste(signed("v=1&c=demo&t=3"))
	b.await(`!$("#messages .error") && document.body.dataset.state === "ready" && $("#timeline").ariaValueNow === "3"`)
	b.await(`!$("img[onerror]")`)
	b.assertNothingLeft()
}

func TestALinkFromBeforeTimesWereEstimatedLandsOnItsPacket(t *testing.T) {
	t.Parallel()
	const released = "#v=1&c=E2_LNQEGBxPJ&t=4.05&r=60&p=0&cam=orbit,0.6,0.36,72&sum=9f5a4730"
	b, records := openLink(t, released, noWebGL...), bundletest.Run("first-login")
	b.awaitText("#awaited:not([hidden])", "Open the same file")
	b.drop("ready", writeFile(t, "char_traffic.zip", bundletest.TrafficZip(records[8:18])),
		writeFile(t, "world_traffic.zip", bundletest.TrafficZipAt(bundletest.ZipTime.Add(4*time.Second), records[18:])))
	b.await(`$("#awaited").hidden && /&at=60&r=60&/.test(location.hash)`)
	b.awaitText("#detail-name", "60  ID_REPLICA_MANAGER_SERIALIZE")
}
