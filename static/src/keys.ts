import { changeSpeed, duration, seek, step, stepTick, togglePlay, toggleRecord, zoomTimeline } from "./actions";
import { stepDifference } from "./compare/comparison";
import { toggleComparison } from "./compare/view";
import { byId, element } from "./dom";
import { addBookmark, showLibrary } from "./library/start";
import { nextCamera, savePicture, toggleTracking } from "./panes/tools";
import { nudgeCamera } from "./panes/world";
import { NONE } from "./protocol";
import { showShare } from "./share/dialog";
import { state, update } from "./state";

interface Shortcut {
  shown: string;
  does: string;
  /** By KeyboardEvent.key, letters in lower case. */
  keys: Record<string, (event: KeyboardEvent) => void>;
}

const pair = (back: string, forth: string, act: (sign: number, event: KeyboardEvent) => void) => ({
  [back]: (event: KeyboardEvent) => act(-1, event),
  [forth]: (event: KeyboardEvent) => act(1, event),
});

const stepRows = (rows: number, event: KeyboardEvent) =>
  step(rows, event.shiftKey ? "range" : event.ctrlKey || event.metaKey ? "keep" : "only");

const help = byId<HTMLDialogElement>("keys");

const shortcuts: Shortcut[] = [
  { shown: "Space", does: "Play or pause", keys: { " ": togglePlay } },
  {
    shown: "↑ ↓",
    does: "Previous or next packet; Shift extends the selection, Ctrl keeps it",
    keys: pair("ArrowUp", "ArrowDown", stepRows),
  },
  { shown: "X", does: "Add this packet to the selection, or take it out", keys: { x: toggleRecord } },
  {
    shown: "PgUp PgDn",
    does: "Ten packets back or on",
    keys: pair("PageUp", "PageDown", (sign, event) => stepRows(10 * sign, event)),
  },
  {
    shown: "← →",
    does: "One second back or on; ten with Shift",
    keys: pair("ArrowLeft", "ArrowRight", (sign, event) => seek(state.time + sign * (event.shiftKey ? 10 : 1))),
  },
  { shown: ", .", does: "Previous or next server tick", keys: pair(",", ".", stepTick) },
  { shown: "Home End", does: "Start or end", keys: pair("Home", "End", (sign) => seek(sign * duration())) },
  { shown: "[ ]", does: "Slower or faster", keys: pair("[", "]", changeSpeed) },
  {
    shown: "+ - 0",
    does: "Zoom the timeline in, out, or to fit",
    keys: {
      ...pair("+", "-", (sign) => zoomTimeline(2 ** sign)),
      "=": () => zoomTimeline(0.5),
      "0": () => update({ zoom: null }),
    },
  },
  { shown: "T", does: "Elapsed or wall-clock time", keys: { t: () => update({ wallClock: !state.wallClock }) } },
  { shown: "/", does: "Filter packets by name", keys: { "/": () => byId<HTMLInputElement>("filter").select() } },
  { shown: "F", does: "Keep the camera on the player", keys: { f: toggleTracking } },
  {
    shown: "A D W S",
    does: "Turn and tilt the camera, or pan with Shift; when flying, move",
    keys: {
      ...pair("d", "a", (sign, event) =>
        nudgeCamera({ [event.shiftKey || state.camera === "fly" ? "pan" : "orbit"]: [0.06 * sign, 0] }),
      ),
      ...pair("s", "w", (sign, event) => {
        if (state.camera === "fly" && !event.shiftKey) nudgeCamera({ zoom: -0.1 * sign });
        else nudgeCamera({ [event.shiftKey ? "pan" : "orbit"]: [0, 0.05 * sign] });
      }),
    },
  },
  { shown: "E Q", does: "Move closer or away", keys: pair("e", "q", (sign) => nudgeCamera({ zoom: 0.25 * sign })) },
  { shown: "C", does: "Orbiting, top-down or flying camera", keys: { c: nextCamera } },
  { shown: "Z", does: "Frame the selection", keys: { z: () => nudgeCamera({ focus: true }) } },
  { shown: "P", does: "Save the view as a PNG", keys: { p: savePicture } },
  { shown: "R", does: "Reset the camera", keys: { r: () => nudgeCamera({ reset: true }) } },
  { shown: "Esc", does: "Select nothing", keys: { Escape: () => update({ record: NONE, marked: [], actor: NONE }) } },
  { shown: "K", does: "Share a link, a clip or an export", keys: { k: showShare } },
  {
    shown: "V",
    does: "Compare with another bundle; show the comparison or the capture",
    keys: { v: toggleComparison },
  },
  {
    shown: "N",
    does: "Next difference; the previous with Shift",
    keys: { n: (event) => stepDifference(event.shiftKey ? -1 : 1) },
  },
  { shown: "B", does: "Bookmark this moment", keys: { b: addBookmark } },
  { shown: "L", does: "Kept captures, bookmarks and notes", keys: { l: showLibrary } },
  { shown: "O", does: "Open files", keys: { o: () => byId("files").click() } },
  { shown: "?", does: "This list", keys: { "?": () => help.showModal() } },
];

const mouse: [string, string][] = [
  ["World", "Drag to turn, right-drag or Shift-drag to pan, wheel to zoom. Click to select, double-click to follow."],
  ["Packets", "Click to select, Shift-click for a range, Ctrl-click to add or take out one."],
  ["Timeline", "Drag to seek, wheel to zoom, Shift-wheel to scroll. Click a mark to go there."],
  ["Detail", "Point at a field to light up its bits; click a byte to find its field."],
];

/** Whether the focused control has its own use for the key. */
function isTaken(event: KeyboardEvent): boolean {
  const target = event.target as HTMLElement;
  if (target.matches("input[type=search]")) return event.key !== "ArrowUp" && event.key !== "ArrowDown";
  if (target.matches("textarea, input[type=text]")) return true;
  if (target.matches("select")) return event.key.startsWith("Arrow") || event.key === " ";
  return event.key === " " && target.matches("button:focus-visible, input");
}

export function startKeys(): void {
  for (const { shown, does } of shortcuts) {
    const keys = shown.split(" ").map((key) => element("kbd", "", key));
    byId("key-list").append(element("dt", "", ...keys), element("dd", "", does));
  }
  for (const [where, does] of mouse) byId("key-list").append(element("dt", "", where), element("dd", "", does));
  byId("show-keys").onclick = () => help.showModal();
  byId("hide-keys").onclick = () => help.close();

  // A clicked button gives up the focus, or Space would press it again in place of playing.
  document.addEventListener("click", (event) => {
    if (event.detail > 0) (event.target as HTMLElement).closest("button")?.blur();
  });
  document.addEventListener("keydown", (event) => {
    // AltGr, which many layouts need for [ and ], reports Ctrl and Alt as well.
    const isUpOrDown = event.key === "ArrowUp" || event.key === "ArrowDown";
    const modified =
      (((event.ctrlKey || event.metaKey) && !isUpOrDown) || event.altKey) && !event.getModifierState("AltGraph");
    if (event.defaultPrevented || modified || document.querySelector("dialog[open]") || isTaken(event)) return;
    const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
    const act = shortcuts.find(({ keys }) => Object.hasOwn(keys, key))?.keys[key];
    if (!act || (!state.capture && !["o", "l", "?"].includes(key))) return;
    event.preventDefault();
    act(event);
  });
}
