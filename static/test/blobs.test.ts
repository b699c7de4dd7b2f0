import assert from "node:assert/strict";
import { test } from "node:test";
import { setImmediate } from "node:timers/promises";
import { readAhead, readBlob } from "../src/engine/blobs";

const PIECE = 2 << 20;

/** A file whose every byte is the number of its piece. It notes the pieces that were waited for, and those fetched ahead. */
function openFile(pieces: number) {
  const file = { waited: [] as number[], fetched: [] as number[], hasChanged: false };
  const slice = (from: number, to: number) => {
    const content = () => {
      if (file.hasChanged) throw new Error("the file has changed");
      return new Uint8Array(to - from).fill(from / PIECE).buffer;
    };
    return {
      wait: () => file.waited.push(from / PIECE) && content(),
      arrayBuffer: async () => file.fetched.push(from / PIECE) && content(),
    };
  };
  const blob = { size: pieces * PIECE, slice } as unknown as Blob;
  const request = async (...wanted: number[]) => {
    for (const piece of wanted) assert.equal(readBlob(blob, piece * PIECE, PIECE).at(-1), piece);
    readAhead((part) => part.arrayBuffer().catch(() => undefined));
    await setImmediate();
  };
  return Object.assign(file, { blob, request });
}

Object.assign(globalThis, {
  FileReaderSync: class {
    readAsArrayBuffer = (part: { wait: () => ArrayBuffer }) => part.wait();
  },
});

test("a scan waits only in its first request, and fetches every other piece once", async () => {
  const file = openFile(40);
  for (let piece = 0; piece < 40; piece += 2) await file.request(piece, piece + 1);
  assert.deepEqual(file.waited, [0, 1]);
  assert.deepEqual(file.fetched, [...Array(40).keys()].slice(2));
});

test("two scans of one file do not push out each other's pieces", async () => {
  const file = openFile(100);
  await file.request(0);
  await file.request(50, 51);
  for (let step = 1; step < 30; step++) {
    await file.request(step);
    await file.request(51 + step);
  }
  assert.deepEqual(file.waited, [0, 50, 51]);
});

test("jumps and small reads fetch nothing ahead", async () => {
  const file = openFile(40);
  await file.request(7);
  await file.request(20);
  assert.equal(readBlob(file.blob, 21 * PIECE, 100).length, 100);
  await file.request();
  assert.deepEqual(file.fetched, []);
});

test("a jump at the end of a request does not move its scan", async () => {
  const file = openFile(40);
  await file.request(36, 37, 5);
  assert.deepEqual(file.fetched, [38, 39]);
});

test("a piece that could not be fetched gives its error when it is needed", async () => {
  const file = openFile(4);
  readBlob(file.blob, 0, PIECE);
  file.hasChanged = true;
  await file.request();
  assert.throws(() => readBlob(file.blob, PIECE, PIECE), /has changed/);
});
