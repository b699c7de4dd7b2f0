// World 3D. The engine draws the picture; this pane sends it gestures, and lays the labels over it.

import { pick } from "../../app/actions";
import { refresher, state, tellError, update, watch } from "../../app/state";
import type { Frame, FrameRequest, RenderCamera } from "../../engine/protocol";
import { button, byId, dot, drag, element, factList, wheelPixels } from "../../ui/dom";
import { drawLabels, labelledAt } from "./labels";

type Gestures = Pick<FrameRequest, "orbit" | "pan" | "zoom" | "reset" | "focus">;

const canvas = byId<HTMLCanvasElement>("scene");
const card = byId("selection");
export const still = (): Gestures => ({ orbit: [0, 0], pan: [0, 0], zoom: 0, reset: false, focus: false });
let gestures = still();
let pose: RenderCamera | null = null;

const refresh = refresher(async (capture) => {
  if (state.filming) return;
  const { time, dark, follow, tracking, actor, camera } = state;
  const { labels: labelsHidden, ...hidden } = state.hidden; // the page draws the labels itself
  const scale = Math.min(devicePixelRatio, 2);
  const [width, height] = [Math.round(canvas.clientWidth * scale), Math.round(canvas.clientHeight * scale)];
  const moves = { ...gestures, pose };
  pose = null;
  gestures = still();
  delete canvas.dataset.time;
  const frame = await capture.ask("frame", {
    ...moves,
    time,
    width,
    height,
    dark,
    follow,
    tracking,
    selected: actor,
    camera,
    hidden,
  });
  if (frame.attachment) {
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    canvas.getContext("bitmaprenderer")?.transferFromImageBitmap(frame.attachment);
  }
  drawLabels(labelsHidden ? [] : frame.labels, frame.selected?.number, canvas.clientWidth, canvas.clientHeight);
  showCards(frame);
  update({ pictures: state.pictures + 1 });
  byId("layers").classList.toggle("no-level", !frame.hasLevel);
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

function press(start: PointerEvent): void {
  const kind = (start.button !== 0 || start.shiftKey) !== (state.camera === "top") ? "pan" : "orbit";
  const target = pointedAt(start); // by the time that the button is let go, a label may have moved on
  let last = start;
  let dragged = false;
  const move = (event: PointerEvent) => {
    dragged ||= Math.hypot(event.clientX - start.clientX, event.clientY - start.clientY) > 4;
    if (!dragged) return;
    const height = canvas.clientHeight;
    nudgeCamera({ [kind]: [(event.clientX - last.clientX) / height, (event.clientY - last.clientY) / height] });
    last = event;
  };
  drag(canvas, start, move, () => {
    if (!dragged && start.button === 0) pick(target);
  });
}

export function startWorld(): void {
  canvas.onpointerdown = press;
  canvas.ondblclick = (event) => pick(pointedAt(event), true);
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
  watch(["capture", "gameData", "time", "dark", "follow", "tracking", "actor", "camera", "hidden", "filming"], refresh);
  // Once loading is well past the playhead the picture stands, and without a GPU each one would hold loading up.
  let indexedSeconds = 0;
  watch(["summary"], () => {
    if (state.summary?.done !== false || indexedSeconds < state.time + 5) refresh();
    indexedSeconds = state.summary?.duration ?? 0;
  });
}
