import assert from "node:assert/strict";
import { test } from "node:test";
import { Sheet } from "../src/features/map/sheet";

const box: [number, number, number, number] = [-500, 100, 500, 300];

test("a map shows all of its box, wherever the camera is", () => {
  const sheet = new Sheet(box, 200, 0, [9000, 9000]);
  assert.deepEqual(sheet.pixelOf([0, 200]).map(Math.round), [100, 100]);
  assert.deepEqual(sheet.pixelOf([-500, 100]).map(Math.round), [11, 82]);
  assert.deepEqual(sheet.placeOf(sheet.pixelOf([123, 456])).map(Math.round), [123, 456]);
  assert.equal(sheet.ruler, 200);
});

test("a zoomed map keeps the camera in sight, and zooms only so far", () => {
  const sheet = new Sheet(box, 200, 99, [480, 120]);
  assert.equal(sheet.zoom, 4);
  assert.ok(sheet.pixelOf([480, 120]).every((at) => at >= 75 && at <= 125));
});

test("a player who never moved has a map", () => {
  assert.deepEqual(new Sheet([7, 7, 7, 7], 200, 0, [7, 7]).pixelOf([7, 7]).map(Math.round), [100, 100]);
});
