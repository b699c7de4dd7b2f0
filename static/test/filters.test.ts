import assert from "node:assert/strict";
import { test } from "node:test";
import { state, update } from "../src/app/state";
import { addRecent, forgetRecent, remembered, toggleSaved } from "../src/features/filter/memory";

/** Starts from a localStorage that holds this text as the filters. */
function store(text?: string) {
  const items = new Map([["brickshark.filters", text]]);
  const value = { getItem: (key: string) => items.get(key) ?? null, setItem: items.set.bind(items) };
  Object.defineProperty(globalThis, "localStorage", { value, configurable: true });
  update({ messages: [] });
  return () => items.get("brickshark.filters");
}

test("the last twenty filters are kept, each once, the latest first", () => {
  store();
  for (let i = 0; i < 25; i++) addRecent(`f${i}`);
  addRecent("f23");
  assert.deepEqual(remembered().recent.slice(0, 3), ["f23", "f24", "f22"]);
  assert.equal(remembered().recent.length, 20);
});

test("saved filters toggle, and outlast the recent ones", () => {
  const stored = store('{"version":1,"saved":["a"],"recent":["r"]}');
  toggleSaved("b");
  toggleSaved("a");
  forgetRecent();
  assert.equal(stored(), '{"version":1,"saved":["b"],"recent":[]}');
});

test("what is damaged is left out", () => {
  for (const text of ["{", "null", '{"saved":[1,{}],"recent":"a"}']) {
    store(text);
    assert.deepEqual(remembered(), { version: 1, saved: [], recent: [] }, text);
  }
});

test("a newer release's filters are not overwritten, and only saving says so", () => {
  const newer = '{"version":2,"saved":["a"]}';
  const stored = store(newer);
  addRecent("b");
  assert.equal(state.messages.length, 0);
  toggleSaved("b");
  assert.match(state.messages[0]?.text ?? "", /newer Brickshark/);
  assert.equal(stored(), newer);
});
