// World 3D. The engine draws the picture; this pane sends it gestures, and lays the labels over it.

import { follow, pick } from "../../app/actions";
import { toggleWholeWindow } from "../../app/panes";
import { refresher, state, tellError, update, watch } from "../../app/state";
import { readUntil } from "../../app/unread";
import { type Frame, type FrameRequest, NONE, type RenderCamera } from "../../engine/protocol";
import { button, byId, dot, element, factList, wheelPixels } from "../../ui/dom";
import { showBlocks, showsBlocks, startBlocks } from "./blocks";
import { showGround } from "./ground";
import { drawLabels, labelledAt } from "./labels";
import { showPicture, startPictures } from "./picture";
import { type Point, Pointers } from "./pointers";

type Gestures = Pick<FrameRequest, "orbit" | "pan" | "zoom" | "reset" | "focus">;

const canvas = byId<HTMLCanvasElement>("scene");
const card = byId("selection");
const still = (): Gestures => ({ orbit: [0, 0], pan: [0, 0], zoom: 0, reset: false, focus: false });
let gestures = still();
let pose: RenderCamera | null = null;
/** Where the mouse rests or a finger last tapped, in a world of blocks. */
let pointer: [number, number] | undefined;

/** What the page shows, with no gesture, at any moment and size. */
export function stillView(time: number, width: number, height: number): FrameRequest {
  const { dark, follow, tracking, actor, camera, shown, cut } = state;
  const { labels: _, ...hidden } = state.hidden; // the page draws the labels itself
  return {
    ...still(),
    pose: null,
    time,
    width,
    height,
    dark,
    follow,
    tracking,
    selected: actor,
    camera,
    hidden,
    shown,
    cut,
  };
}

const refresh = refresher(async (capture) => {
  if (state.filming) return;
  const { time } = state;
  const labelsHidden = state.hidden.labels;
  const scale = Math.min(devicePixelRatio, 2);
  const [width, height] = [Math.round(canvas.clientWidth * scale), Math.round(canvas.clientHeight * scale)];
  const moves = { ...gestures, pose, pointer };
  pose = null;
  gestures = still();
  delete canvas.dataset.time;
  const frame = await capture.ask("frame", { ...stillView(time, width, height), ...moves, saved: state.savedModels });
  if (frame.drawn) showPicture(frame.attachment, width, height);
  drawLabels(labelsHidden ? [] : frame.labels, frame.selected?.number, canvas.clientWidth, canvas.clientHeight);
  showCards(frame);
  update({ pictures: state.pictures + 1 });
  byId("layers").classList.toggle("no-level", !frame.hasLevel);
  showGround(frame);
  showBlocks(frame.blocks);
  byId("world-saved").hidden = frame.saved === "";
  byId("world-saved").textContent = frame.saved;
  Object.assign(canvas.dataset, { workMs: frame.workMs, drawCalls: frame.drawCalls });
  if (frame.unfinished) return void setTimeout(refresh, frame.drawn ? 0 : 500);
  // Says which moment the picture shows, and only while no newer picture is on its way.
  canvas.dataset.time = String(time);
});

function showCards({ world, address, note, notices, absent, selected }: Frame): void {
  byId("world-title").hidden = world === "";
  byId("world-name").textContent = world;
  byId("world-address").textContent = address;
  byId("world-note").hidden = note === "";
  byId("world-note").textContent = note;
  showNotices(notices.join("\n"));
  byId("tools").classList.toggle("nobody-to-follow", absent);
  card.hidden = byId("focus").hidden = selected === null;
  if (!selected) return;
  const title = element("strong", "", dot(selected.color), selected.name, element("span", "", ` ${selected.note}`));
  cardContent.replaceChildren(title, factList(selected.facts));
  cardText = [selected.name, ...selected.facts.map((fact) => fact.join(": "))].join("\n");
}

// Cards let the pointer through to the world, so their text cannot be selected.
const cardContent = element("div", "");
let cardText = "";
const copyCard = () => navigator.clipboard.writeText(cardText).catch((reason) => tellError("", reason));

function showNotices(text: string): void {
  const notices = byId("world-notices");
  notices.hidden = text === "";
  if (notices.textContent === text) return;
  notices.textContent = text;
  notices.classList.toggle("scrolls", notices.scrollHeight > notices.clientHeight);
}

export function placeCamera(to: RenderCamera): void {
  pose = to;
  refresh();
}

export function nudgeCamera({
  orbit = [0, 0],
  pan = [0, 0],
  zoom = 0,
  reset = false,
  focus = false,
}: Partial<Gestures>): void {
  for (const axis of [0, 1] as const) {
    gestures.orbit[axis] += orbit[axis];
    gestures.pan[axis] += pan[axis];
  }
  gestures.zoom += zoom;
  gestures.reset ||= reset;
  gestures.focus ||= focus;
  if (reset) update({ tracking: true, camera: "orbit" });
  else if (pan.some(Boolean) || (focus && !card.hidden)) update({ tracking: false });
  refresh();
}

function pointedAt(event: MouseEvent): Parameters<typeof pick>[0] {
  const actor = labelledAt(event);
  if (actor !== undefined) return { actor };
  return { x: event.offsetX / canvas.clientWidth, y: event.offsetY / canvas.clientHeight };
}

function pointAtBlock(event?: MouseEvent): void {
  if (!pointer && !(event && showsBlocks())) return;
  pointer = event && [event.offsetX / canvas.clientWidth, event.offsetY / canvas.clientHeight];
  refresh();
}

function startPointers(): void {
  const pointers = new Pointers();
  const placeOf = (event: PointerEvent) => ({ x: event.clientX, y: event.clientY });
  const inHeights = ({ x, y }: Point): [number, number] => [x / canvas.clientHeight, y / canvas.clientHeight];
  let dragKind: "pan" | "orbit" = "orbit";
  let target: ReturnType<typeof pointedAt> | undefined;
  canvas.onpointerdown = (event) => {
    dragKind = (event.button !== 0 || event.shiftKey) !== (state.camera === "top") ? "pan" : "orbit";
    // By the time that the button is let go, a label may have moved on.
    target = event.button === 0 ? pointedAt(event) : undefined;
    canvas.setPointerCapture(event.pointerId);
    pointers.down(event.pointerId, placeOf(event), event.pointerType === "mouse" ? 4 : 10);
  };
  canvas.onpointermove = (event) => {
    const { drag, pan, zoom } = pointers.move(event.pointerId, placeOf(event)) ?? {};
    if (event.buttons === 0) pointAtBlock(event);
    else if (drag || zoom !== undefined) pointer = undefined;
    if (drag) nudgeCamera({ [dragKind]: inHeights(drag) });
    else if (zoom !== undefined) nudgeCamera({ zoom, pan: pan ? inHeights(pan) : [0, 0] });
  };
  canvas.onpointerup = (event) => {
    if (!pointers.up(event.pointerId) || !target) return;
    pointAtBlock(event);
    void pick(target);
  };
  canvas.onpointerleave = (event) => event.pointerType === "mouse" && pointAtBlock();
  canvas.onpointercancel = (event) => pointers.up(event.pointerId);
  canvas.ondblclick = async (event) => {
    const player = await pick(pointedAt(event));
    if (player === NONE) toggleWholeWindow("world");
    else follow(player);
  };
}

export function startWorld(): void {
  startPictures();
  startPointers();
  startBlocks();
  canvas.addEventListener("mousemove", (event) => {
    if (event.buttons === 0) canvas.classList.toggle("on-label", labelledAt(event) !== undefined);
  });
  card.append(cardContent);
  if (isSecureContext) card.append(button("", copyCard, "Copy"));
  canvas.oncontextmenu = (event) => event.preventDefault();
  const zoom = (event: WheelEvent) => {
    event.preventDefault();
    nudgeCamera({ zoom: wheelPixels(event) / 400 });
  };
  byId("world").addEventListener("wheel", zoom, { passive: false });
  new ResizeObserver(refresh).observe(canvas);
  watch(
    ["capture", "gameData", "time", "dark", "follow", "tracking", "actor", "camera", "hidden", "shown", "filming"],
    refresh,
  );
  watch(["savedModels", "cut"], refresh);
  // The picture changes only while loading passes the playhead, and without a GPU each one would hold loading up.
  let indexedSeconds = 0;
  watch(["summary"], () => {
    if (state.summary?.done !== false || (indexedSeconds < state.time + 5 && readUntil() > state.time)) refresh();
    indexedSeconds = readUntil();
  });
}
