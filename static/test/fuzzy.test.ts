import assert from "node:assert/strict";
import { test } from "node:test";
import { match } from "../src/features/palette/fuzzy";

test("every word must match, in any order and case", () => {
  assert.deepEqual(match("END go", "Go to the end")?.places, [10, 11, 12, 0, 1]);
  assert.deepEqual(match("gte", "Go to the end")?.places, [0, 3, 8]);
  assert.equal(match("go start", "Go to the end"), undefined);
  assert.equal(match("dne", "end"), undefined);
  assert.deepEqual(match(" ", "anything"), { score: 0, places: [] });
});

test("a word's start is preferred to an earlier middle", () => {
  assert.deepEqual(match("play", "Replay or play")?.places, [10, 11, 12, 13]);
});

test("the name's start ranks first, then a word's start, a middle and scattered letters", () => {
  const ranked = ["Play", "Play faster", "Do play", "Replay", "Pick layer", "Upload any"];
  const score = (name: string) => match("play", name)?.score ?? assert.fail(name);
  assert.deepEqual(
    ranked.toReversed().sort((a, b) => score(b) - score(a)),
    ranked,
  );
});
