import assert from "node:assert/strict";
import { test } from "node:test";
import { partOfBookmark, partOfLink } from "../src/features/library/parts";
import { parseBase, warningAbout } from "../src/features/share/addresses";

const page = new URL("http://tools.example:8080/shark/");

test("a typed base gets the likely protocol, and loses its query and fragment", () => {
  for (const [typed, want] of Object.entries({
    " ": page.href,
    "example.org/a?b#c": "https://example.org/a",
    "example.org:80": "http://example.org/",
    "http://user:secret@example.org": "http://example.org/",
    "tools.example:8080/other": "http://tools.example:8080/other",
    "localhost:8080": "http://localhost:8080/",
    "192.168.1.2": "http://192.168.1.2/",
    "nas.local:8443": "https://nas.local:8443/",
  })) {
    assert.equal(parseBase(typed, page)?.href, want, typed);
  }
});

test("what is no web address is no base", () => {
  for (const typed of ["javascript:alert(1)", "ftp://example.org", "two words", "https://"]) {
    assert.equal(parseBase(typed, page), null, typed);
  }
  assert.match(warningAbout(null), /not an http or https address/);
});

test("a base that others cannot reach is warned of", () => {
  const warning = (host: string) => warningAbout(new URL(`http://${host}`));
  for (const host of ["localhost", "a.localhost", "127.0.0.2", "[::1]"]) assert.match(warning(host), /this computer/);
  for (const host of ["10.0.0.1", "172.31.0.1", "[fd00::1]", "nas", "nas.lan"])
    assert.match(warning(host), /own network/);
  for (const host of ["example.org", "172.32.0.1", "localhost.example.org", "[2001:db8::1]"])
    assert.equal(warning(host), "");
});

test("a link names the file as it was, and a bookmark's link does so only with a size", () => {
  assert.deepEqual(partOfLink("v=1&c=abc&size=12"), { fingerprint: "abc", size: 12 });
  assert.deepEqual(partOfLink(""), { fingerprint: "", size: 0 });
  assert.deepEqual(partOfBookmark({ view: "c=abc&size=12", fingerprint: "kept" }), { fingerprint: "abc", size: 12 });
  assert.deepEqual(partOfBookmark({ view: "c=abc", fingerprint: "kept" }), { fingerprint: "kept", size: 0 });
});
