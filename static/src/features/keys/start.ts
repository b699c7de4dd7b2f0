import { changeSpeed, duration, seek, step, stepTick, togglePlay, toggleRecord, zoomTimeline } from "../../app/actions";
import { addCommand, CONTROL } from "../../app/commands";
import { reveal, toggleWholeWindow } from "../../app/panes";
import { state, update } from "../../app/state";
import { NONE } from "../../engine/protocol";
import { byId, element } from "../../ui/dom";
import { comparison, stepDifference } from "../compare/comparison";
import { toggleComparison } from "../compare/view";
import { addBookmark, showLibrary } from "../library/start";
import { toggleMap } from "../map/start";
import { showShare } from "../share/dialog";
import { nextCamera, savePicture, toggleTracking } from "../world/tools";
import { nudgeCamera } from "../world/world";

interface Shortcut {
  shown: string;
  does: string;
  /** The palette's names for the keys, where `does` will not do. A key may start with "Shift ". */
  each?: Record<string, string>;
  available?: () => boolean;
  /** By KeyboardEvent.key, letters in lower case. */
  keys: Record<string, (event: KeyboardEvent) => void>;
}

const pair = (back: string, forth: string, act: (sign: number, event: KeyboardEvent) => void) => ({
  [back]: (event: KeyboardEvent) => act(-1, event),
  [forth]: (event: KeyboardEvent) => act(1, event),
});

const stepRows = (rows: number, event: KeyboardEvent) =>
  step(rows, event.shiftKey ? "range" : event.ctrlKey || event.metaKey ? "keep" : "only");

function goToFilter(): void {
  reveal("list");
  byId<HTMLInputElement>("filter").select();
}

const help = byId<HTMLDialogElement>("keys");

const shortcuts: Shortcut[] = [
  { shown: "Space", does: "Play or pause", keys: { " ": togglePlay } },
  {
    shown: "↑ ↓",
    each: {
      ArrowUp: "Previous packet",
      ArrowDown: "Next packet",
      "Shift ArrowUp": "Extend the selection up",
      "Shift ArrowDown": "Extend the selection down",
    },
    does: "Previous or next packet; Shift extends the selection, Ctrl keeps it",
    keys: pair("ArrowUp", "ArrowDown", stepRows),
  },
  { shown: "X", does: "Add this packet to the selection, or take it out", keys: { x: toggleRecord } },
  {
    shown: "PgUp PgDn",
    each: { PageUp: "Ten packets back", PageDown: "Ten packets on" },
    does: "Ten packets back or on",
    keys: pair("PageUp", "PageDown", (sign, event) => stepRows(10 * sign, event)),
  },
  {
    shown: "← →",
    each: {
      ArrowLeft: "One second back",
      ArrowRight: "One second on",
      "Shift ArrowLeft": "Ten seconds back",
      "Shift ArrowRight": "Ten seconds on",
    },
    does: "One second back or on; ten with Shift",
    keys: pair("ArrowLeft", "ArrowRight", (sign, event) => seek(state.time + sign * (event.shiftKey ? 10 : 1))),
  },
  {
    shown: ", .",
    each: { ",": "Previous server tick", ".": "Next server tick" },
    does: "Previous or next server tick",
    keys: pair(",", ".", stepTick),
  },
  {
    shown: "Home End",
    each: { Home: "Go to the start", End: "Go to the end" },
    does: "Start or end",
    keys: pair("Home", "End", (sign) => seek(sign * duration())),
  },
  {
    shown: "[ ]",
    each: { "[": "Play slower", "]": "Play faster" },
    does: "Slower or faster",
    keys: pair("[", "]", changeSpeed),
  },
  {
    shown: "+ - 0",
    each: { "+": "Zoom the timeline in", "-": "Zoom the timeline out", "0": "Fit the timeline" },
    does: "Zoom the timeline in, out, or to fit",
    keys: {
      ...pair("+", "-", (sign) => zoomTimeline(2 ** sign)),
      "=": () => zoomTimeline(0.5),
      "0": () => update({ zoom: null }),
    },
  },
  { shown: "T", does: "Elapsed or wall-clock time", keys: { t: () => update({ wallClock: !state.wallClock }) } },
  { shown: "/", does: "Filter packets", keys: { "/": goToFilter } },
  { shown: "F", does: "Keep the camera on the player", keys: { f: toggleTracking } },
  {
    shown: "A D W S",
    each: {
      a: "Camera left",
      d: "Camera right",
      w: "Camera up or forward",
      s: "Camera down or back",
      "Shift a": "Pan the camera left",
      "Shift d": "Pan the camera right",
      "Shift w": "Pan the camera up",
      "Shift s": "Pan the camera down",
    },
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
  {
    shown: "E Q",
    each: { e: "Move the camera closer", q: "Move the camera away" },
    does: "Move closer or away",
    keys: pair("e", "q", (sign) => nudgeCamera({ zoom: 0.25 * sign })),
  },
  { shown: "C", does: "Orbiting, top-down or flying camera", keys: { c: nextCamera } },
  { shown: "G", does: "Show or hide the overview map", keys: { g: toggleMap } },
  { shown: "Z", does: "Frame the selection", keys: { z: () => nudgeCamera({ focus: true }) } },
  { shown: "P", does: "Save the view as a PNG", keys: { p: savePicture } },
  { shown: "R", does: "Reset the camera", keys: { r: () => nudgeCamera({ reset: true }) } },
  {
    shown: "M",
    does: "Give the pane in use the whole window, or show all panes",
    keys: { m: () => toggleWholeWindow() },
  },
  { shown: "Esc", does: "Select nothing", keys: { Escape: () => update({ record: NONE, marked: [], actor: NONE }) } },
  { shown: "K", does: "Share a link, a clip or an export", keys: { k: showShare } },
  {
    shown: "V",
    does: "Compare with another bundle; show the comparison or the capture",
    keys: { v: toggleComparison },
  },
  {
    shown: "N",
    available: () => Boolean(comparison.second),
    each: { n: "Next difference", "Shift n": "Previous difference" },
    does: "Next difference; the previous with Shift",
    keys: { n: (event) => stepDifference(event.shiftKey ? -1 : 1) },
  },
  { shown: "B", does: "Bookmark this moment", keys: { b: addBookmark } },
  {
    shown: "L",
    each: { l: "Library: kept captures, bookmarks and notes" },
    does: "Kept captures, bookmarks and notes",
    keys: { l: showLibrary },
  },
  { shown: "O", does: "Open files", keys: { o: () => byId("files").click() } },
  { shown: "?", each: { "?": "Show keys and mouse" }, does: "This list", keys: { "?": () => help.showModal() } },
];

/** Keys that their own features listen for. */
const elsewhere = [
  { shown: `${CONTROL} K`, does: "Find and run any command" },
  { shown: `${CONTROL} V`, does: "Decode the hex on the clipboard" },
];

const WITHOUT_CAPTURE = ["o", "l", "?"];

const KEY_CAPS: Record<string, string> = {
  ArrowUp: "↑",
  ArrowDown: "↓",
  ArrowLeft: "←",
  ArrowRight: "→",
  PageUp: "PgUp",
  PageDown: "PgDn",
};

function offerInPalette({ shown, does, keys, each, available = () => true }: Shortcut): void {
  for (const [chord, name] of Object.entries(each ?? { [Object.keys(keys)[0] ?? ""]: does })) {
    const key = chord.replace("Shift ", "");
    const shiftKey = key !== chord;
    const cap = KEY_CAPS[key] ?? (key.length === 1 ? key.toUpperCase() : key);
    addCommand({
      name,
      keys: each ? `${shiftKey ? "Shift " : ""}${cap}` : shown,
      available,
      withoutCapture: WITHOUT_CAPTURE.includes(key),
      run: () => keys[key]?.(new KeyboardEvent("keydown", { key, shiftKey })),
    });
  }
}

const mouse: [string, string][] = [
  [
    "World",
    "Drag to turn, right-drag or Shift-drag to pan, wheel to zoom. Click to select, double-click a player to follow.",
  ],
  ["Any pane", "Double-click for the whole window, and again for all panes."],
  ["Packets", "Click to select, Shift-click for a range, Ctrl-click to add or take out one."],
  ["Timeline", "Drag to seek, wheel to zoom, Shift-wheel to scroll. Click a mark to go there."],
  ["Detail", "Point at a field to light up its bits; click a byte to find its field."],
];

/** A list that was opened with the pointer keeps the focus afterwards, but the user is done with it. */
let pointedList: Element | null = null;

/** Whether the focused control has its own use for the key. */
function isTaken(event: KeyboardEvent): boolean {
  const target = event.target as HTMLElement;
  if (target.closest("dialog:not([open])")) return false; // the focus lingers there for a moment
  if (target.matches("input[type=search]")) return event.key !== "ArrowUp" && event.key !== "ArrowDown";
  if (target.matches("textarea, input[type=text]")) return true;
  if (target.matches("select")) return target !== pointedList && ["ArrowUp", "ArrowDown"].includes(event.key);
  return event.key === " " && target.matches("button:focus-visible, input:not([type=range])");
}

export function startKeys(): void {
  shortcuts.forEach(offerInPalette);
  for (const { shown, does } of [...elsewhere, ...shortcuts]) {
    const keys = shown.split(" ").map((key) => element("kbd", "", key));
    byId("key-list").append(element("dt", "", ...keys), element("dd", "", does));
  }
  for (const [where, does] of mouse) byId("key-list").append(element("dt", "", where), element("dd", "", does));
  byId("show-keys").onclick = () => help.showModal();
  byId("hide-keys").onclick = () => help.close();

  // A clicked button gives up the focus, or Space would press it again in place of playing. It does so before its
  // own handler runs, since a dialog that this opens would hand the focus back on closing.
  const blurButton = (event: MouseEvent) => {
    if (event.detail > 0) (event.target as HTMLElement).closest("button")?.blur();
  };
  document.addEventListener("click", blurButton, { capture: true });
  document.addEventListener("pointerdown", (event) => {
    pointedList = (event.target as HTMLElement).closest("select");
  });
  document.addEventListener("focusout", (event) => {
    if (event.target === pointedList && document.hasFocus()) pointedList = null;
  });
  document.addEventListener("keydown", (event) => {
    // AltGr, which many layouts need for [ and ], reports Ctrl and Alt as well.
    const isUpOrDown = event.key === "ArrowUp" || event.key === "ArrowDown";
    const modified =
      (((event.ctrlKey || event.metaKey) && !isUpOrDown) || event.altKey) && !event.getModifierState("AltGraph");
    if (event.defaultPrevented || modified || document.querySelector("dialog[open]") || isTaken(event)) return;
    const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
    const act = shortcuts.find(({ keys }) => Object.hasOwn(keys, key))?.keys[key];
    if (!act || (!state.capture && !WITHOUT_CAPTURE.includes(key))) return;
    event.preventDefault();
    // A list can act on a key even though that was prevented.
    if (event.target instanceof HTMLSelectElement) event.target.blur();
    act(event);
  });
}
