import assert from "node:assert/strict";
import { test } from "node:test";
import { elapsed, formatSize, plural, shortName } from "../src/ui/format";

test("elapsed time rounds down, and has hours only from an hour on", () => {
  assert.equal(elapsed(0, 0), "0:00");
  assert.equal(elapsed(59.9999, 3), "0:59.999");
  assert.equal(elapsed(3599.5, 0), "59:59");
  assert.equal(elapsed(3605.04, 1), "1:00:05.0");
  assert.equal(elapsed(1.005, 3), "0:01.005"); // times 1000, it falls just short of 1005
});

test("counts and sizes", () => {
  assert.deepEqual(
    [0, 1, 12345].map((n) => plural(n, "packet")),
    ["0 packets", "1 packet", "12,345 packets"],
  );
  assert.deepEqual([0, 1, 999_500, 2.5e9].map(formatSize), ["0 kB", "1 kB", "1.0 MB", "2.50 GB"]);
});

test("a short name lacks the word that its family shares", () => {
  assert.equal(shortName("ID_REPLICA_MANAGER_SERIALIZE"), "REPLICA SERIALIZE");
  assert.equal(shortName("GAME_MSG StartSkill"), "StartSkill");
  assert.equal(shortName("LOGIN_REQUEST"), "LOGIN_REQUEST");
});
