import assert from "node:assert/strict";
import { test } from "node:test";
import { parseRange } from "../src/features/share/range";
import { bitrateFor, countFrames, lowerQuality } from "../src/features/video/plan";

function framesIn(fromText: string, toText: string): number {
  const { from, to } = parseRange(fromText, toText, 1000);
  return countFrames(from, to);
}

test("a video has 30 frames a second, and lasts five minutes at most", () => {
  assert.equal(framesIn("1:55", "2:25"), 900);
  assert.equal(framesIn("0", "5:00"), 9000);
  assert.throws(() => framesIn("0", "5:01"), /5 minutes/);
  assert.throws(() => framesIn("7", "7"), /too short/);
});

test("up to a minute is aimed well under 10 MB", () => {
  for (const seconds of [1, 30, 45, 60]) assert.ok((bitrateFor(seconds * 30) * seconds) / 8 <= 8e6);
  assert.equal(bitrateFor(9000), 1e6);
});

test("only a video that was meant to fit is made again, with fewer pixels and bits", () => {
  const quality = { width: 1280, height: 720, bitrate: 2e6 };
  assert.equal(lowerQuality(quality, 900, 9_999_999), undefined);
  assert.deepEqual(lowerQuality(quality, 900, 32e6), { width: 640, height: 352, bitrate: 5e5 });
  assert.equal(lowerQuality(quality, 9000, 37e6), undefined);
});
