import assert from "node:assert/strict";
import { test } from "node:test";
import { ScrollPosition } from "../src/ui/scrolling";

const listOf = (total: number) => Object.assign(new ScrollPosition(() => 10.5), { total });

test("the lines to draw cover the page, and a list scrolls no further than its ends", () => {
  const list = listOf(100);
  list.moveTo(3.9);
  assert.deepEqual(list.range, { from: 3, count: 12 });
  list.moveTo(1000);
  assert.deepEqual([list.top, list.share], [89.5, 1]);
  list.moveTo(-5);
  assert.deepEqual([list.top, list.share], [0, 0]);
});

test("a list shorter than its page stays at the top", () => {
  const list = listOf(3);
  list.share = 1;
  assert.deepEqual([list.top, list.share], [0, 0]);
});

test("the scroll bar reaches the last of a billion lines", () => {
  const list = listOf(1e9);
  list.share = 1.01;
  assert.equal(list.top + list.page(), 1e9);
});

test("a line is revealed by the least movement", () => {
  const list = listOf(100);
  list.moveTo(20);
  assert.deepEqual(
    [19, 20, 29, 30].map((line) => list.topToReveal(line, 0)),
    [19, null, null, 21],
  );
  assert.deepEqual(
    [21, 25, 28].map((line) => list.topToReveal(line, 2)),
    [19, null, 21],
  );
});
