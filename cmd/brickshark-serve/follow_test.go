package main

import (
	"encoding/base64"
	"testing"

	"brickshark/decode/fixtures"
)

func TestThePageFollowsAGrowingFile(t *testing.T) {
	b, file := openPage(t), fixtures.Read("first-login.bundle")
	// The browser's private file system gives a real handle, whose old Files also fail once it is written to.
	write := func(content []byte) {
		evaluate[bool](b, `(async () => {
			const handle = await (await navigator.storage.getDirectory()).getFileHandle("live.bundle", { create: true });
			window.showOpenFilePicker = async () => [handle];
			const out = await handle.createWritable();
			await out.write(Uint8Array.from(atob(%q), (c) => c.charCodeAt(0)));
			await out.close();
			return true;
		})()`, base64.StdEncoding.EncodeToString(content))
	}
	write(file[:3000])
	b.click("#follow-file", 0.5)
	b.awaitText("#messages", "Following")
	write(file[:9000])
	write(file)
	b.awaitText("#file-facts", "119 records")
	b.awaitText("#players", "BriskWaffleBadger")
	if evaluate[bool](b, `$("#messages").textContent.includes("cut short")`) {
		t.Error("a half-written record is reported")
	}
	write(file[:500])
	b.awaitText("#messages", "changed other than by growing")
}

func TestAPcapPointsToTheRecorder(t *testing.T) {
	b := openPage(t)
	b.drop("error", fixtures.Outside(t, "dlu/first-login.pcap"))
	b.awaitText("#messages", "brickshark record")
}
