// World 3D's controls for a world of blocks: the cut-away, and the name of the block under the pointer.

import { addCommand } from "../../app/commands";
import { state, update, watch } from "../../app/state";
import type { FrameBlocks } from "../../engine/protocol";
import { byId, element } from "../../ui/dom";

const AT_HEIGHT = "height";
const CUTS = [
  ["", "Cut: auto"],
  ["player", "Cut: player"],
  [AT_HEIGHT, "Cut: height"],
  ["none", "Cut: none"],
];

const choice = Object.assign(element("select", "", ...CUTS.map(([value, text]) => new Option(text, value))), {
  id: "cut",
  hidden: true,
  ariaLabel: "Cut-away",
  title: "Hide the blocks above a height. Auto does so while rock hides the followed player",
});
const height = Object.assign(element("input", ""), {
  id: "cut-height",
  hidden: true,
  type: "number",
  min: "0",
  max: "255",
  ariaLabel: "The greatest height that shows",
});
const note = Object.assign(element("span", ""), { id: "world-cut", hidden: true });
const pointed = Object.assign(element("span", ""), { id: "world-block", hidden: true });

let shown: FrameBlocks | undefined;

const isAtHeight = () => /^\d+$/.test(state.cut);

const showText = (where: HTMLElement, text: string) => Object.assign(where, { hidden: text === "", textContent: text });

/** Says what is missing from the picture, or "". */
export const cutNote = (blocks: FrameBlocks | undefined) =>
  typeof blocks?.cut === "number" ? `Cut away above y = ${blocks.cut}` : "";

export const showsBlocks = () => shown !== undefined;

export function showBlocks(blocks: FrameBlocks | undefined): void {
  shown = blocks;
  choice.hidden = !blocks;
  height.hidden = !blocks || !isAtHeight();
  byId("layers").classList.toggle("of-blocks", showsBlocks());
  showText(note, cutNote(blocks));
  showText(pointed, blocks?.pointed ?? "");
}

export function startBlocks(): void {
  byId("camera").after(choice, height);
  byId("world-title").append(note, pointed);
  choice.onchange = () =>
    update({ cut: choice.value === AT_HEIGHT ? String(shown?.cut ?? shown?.level ?? 0) : choice.value });
  height.oninput = () => {
    if (height.value !== "" && height.validity.valid) update({ cut: String(height.valueAsNumber) });
  };
  watch(["cut"], () => {
    choice.value = isAtHeight() ? AT_HEIGHT : state.cut;
    if (isAtHeight()) height.value = state.cut;
  });
  addCommand({
    name: "Blocks above the player: cut away or show",
    run: () => update({ cut: state.cut === "player" ? "" : "player" }),
    available: showsBlocks,
  });
}
