import assert from "node:assert/strict";
import { test } from "node:test";
import { sortFolder } from "../src/app/folders";

function sorted(...paths: string[]) {
  const drop = sortFolder(
    "folder",
    paths.map((path) => ({ path, file: new File([], path) })),
  );
  return { opened: drop.files.map(({ name }) => name), client: drop.client?.paths };
}

test("meshes belong to a client, and elsewhere are opened", () => {
  assert.deepEqual(sorted("LU/Res/a.NIF", "LU/Res/a.dds"), { opened: [], client: ["LU/Res/a.dds", "LU/Res/a.NIF"] });
  assert.deepEqual(sorted("maps/a.luz", "mesh/a.kfm"), { opened: [], client: ["maps/a.luz", "mesh/a.kfm"] });
  assert.deepEqual(sorted("mine/a.nif", "mine/a.dds"), { opened: ["mine/a.nif"], client: undefined });
});

test("a server's folder gives its navmeshes, and neither its other files nor its own database", () => {
  const server = [
    "build/navmeshes/1200.bin",
    "build/navmeshes/._1200.bin",
    "build/a.bin",
    "build/resServer/dlu.sqlite",
  ];
  assert.deepEqual(sorted(...server, "build/log.gz").opened, ["build/navmeshes/1200.bin"]);
  assert.deepEqual(sorted("x/Navmeshes.zip", "x/a.bundle").opened, ["x/a.bundle", "x/Navmeshes.zip"]);
  assert.deepEqual(sorted("renamed/1200.bin").opened, ["renamed/1200.bin"]);
});
