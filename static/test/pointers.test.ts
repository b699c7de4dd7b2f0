import assert from "node:assert/strict";
import { test } from "node:test";
import { Pointers } from "../src/features/world/pointers";

function twoFingers(): Pointers {
  const pointers = new Pointers();
  pointers.down(1, { x: 100, y: 100 }, 10);
  pointers.down(2, { x: 200, y: 100 }, 10);
  return pointers;
}

test("a finger that trembles taps, and one that travels drags the whole way", () => {
  const pointers = new Pointers();
  pointers.down(1, { x: 0, y: 0 }, 10);
  assert.equal(pointers.move(1, { x: 6, y: 0 }), undefined);
  assert.equal(pointers.up(1), true);
  pointers.down(2, { x: 0, y: 0 }, 10);
  pointers.move(2, { x: 6, y: 0 });
  assert.deepEqual(pointers.move(2, { x: 12, y: 3 }), { drag: { x: 12, y: 3 } });
  assert.equal(pointers.up(2), false);
});

test("a pinch with one finger at rest zooms and does not pan", () => {
  assert.deepEqual(twoFingers().move(2, { x: 300, y: 100 }), { zoom: -1 });
});

test("two fingers that go together pan, and their zooms cancel", () => {
  const pointers = twoFingers();
  let [zoom, pan] = [0, 0];
  for (let x = 10; x <= 100; x += 10) {
    for (const id of [1, 2]) {
      const movement = pointers.move(id, { x: id * 100 + x, y: 100 });
      zoom += movement?.zoom ?? 0;
      pan += movement?.pan?.x ?? 0;
    }
  }
  assert.ok(Math.abs(zoom) < 1e-9);
  assert.equal(pan, 85);
});

test("neither a third finger nor the last one of a pinch does anything", () => {
  const pointers = twoFingers();
  pointers.down(3, { x: 0, y: 0 }, 10);
  assert.equal(pointers.move(3, { x: 50, y: 50 }), undefined);
  assert.equal(pointers.up(1), false);
  assert.equal(pointers.move(2, { x: 300, y: 300 }), undefined);
  assert.equal(pointers.up(2), false);
});
