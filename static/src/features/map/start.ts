// The overview map in a corner of World 3D, and the layers of where everyone walked and died.

import { follow, seek } from "../../app/actions";
import { addCommand } from "../../app/commands";
import { refresher, state, update, watch, withCapture } from "../../app/state";
import type { ExtraLayers, MapFootprints, WorldMap } from "../../engine/protocol";
import { button, byId, element, wheelPixels } from "../../ui/dom";
import { count } from "../../ui/format";
import { placeCamera } from "../world/world";
import { MapPainter } from "./paint";
import { Sheet } from "./sheet";

const LAYERS: [keyof ExtraLayers, string, string][] = [
  ["walks", "Walked", "Where everyone walked"],
  ["deaths", "Died", "Where players died"],
];

const canvas = Object.assign(element("canvas", ""), { role: "img", ariaLabel: "Overview map" });
canvas.title = "Click a place to look at it, a player to follow, or a walk or a death to go to that moment";
const frame = Object.assign(element("div", "", canvas), { id: "map", hidden: true });
const remark = element("p", "");
const painter = new MapPainter(canvas);
const noEditions = { ground: -1, footprints: -1 };

/** Undefined leaves it to the room that there is. */
let isWanted: boolean | undefined;
let map: WorldMap | null = null;
let sheet: Sheet | undefined;
let zoom = 0;

const isLarge = () => frame.classList.contains("large");
const isShown = () => isWanted ?? (!state.summary?.clip && byId("world").clientWidth >= 600);

function remarkOn(footprints: MapFootprints | undefined): string {
  if (!footprints) return state.shown.walks || state.shown.deaths ? "Reading…" : "";
  const { deaths, deathCount, walks } = footprints;
  if (state.shown.walks && Object.keys(walks).length === 0) return "No walks seen";
  if (!state.shown.deaths) return "";
  if (deathCount > deaths.length) return `First ${count(deaths.length)} of ${count(deathCount)} deaths`;
  return deathCount === 0 ? "No deaths seen" : "";
}

function paint(): void {
  frame.hidden = !map || !isShown();
  if (!map || frame.hidden || canvas.clientWidth === 0) return;
  sheet = new Sheet(map.box, canvas.clientWidth, zoom, map.target);
  painter.paint(map, sheet, state.shown, state.dark, isLarge());
  remark.textContent = remarkOn(painter.footprints);
}

const refresh = refresher(
  async (capture) => {
    byId("show-map").ariaPressed = String(isShown());
    if (!isShown()) return paint();
    const has = map?.editions ?? noEditions;
    const answer = await capture.ask("map", { time: state.time, follow: state.follow, has });
    if (capture !== state.capture) return;
    if (answer?.editions.ground !== has.ground) painter.ground = answer?.ground;
    if (answer?.editions.footprints !== has.footprints) painter.footprints = answer?.footprints;
    map = answer;
    paint();
    if (map?.unfinished) refresh();
  },
  () => (map?.unfinished ? 0 : 60),
);

function goTo(event: MouseEvent): void {
  if (!sheet) return;
  const at = sheet.placeOf([event.offsetX, event.offsetY]);
  const reach = (matchMedia("(pointer: coarse)").matches ? 14 : 6) / sheet.scale;
  void withCapture(async (capture) => {
    const to = await capture.ask("mapPick", { time: state.time, follow: state.follow, at, reach, layers: state.shown });
    if (capture !== state.capture) return;
    if (to.pose) {
      update({ tracking: false });
      placeCamera(to.pose);
      return;
    }
    follow(to.player);
    if (to.time !== null) {
      update({ playing: false });
      seek(to.time);
    }
  });
}

function zoomBy(steps: number): void {
  zoom = Math.max((sheet?.zoom ?? 0) + steps, 0);
  paint();
}

function zoomByWheel(): (event: WheelEvent) => void {
  let turned = 0;
  return (event) => {
    event.preventDefault();
    event.stopPropagation();
    turned += wheelPixels(event);
    if (Math.abs(turned) < 50) return;
    zoomBy(-Math.sign(turned));
    turned = 0;
  };
}

export function toggleMap(): void {
  isWanted = !isShown();
  refresh();
}

function startLayers(): HTMLElement[] {
  const choices = element("div", "");
  byId("layer-list").after(choices);
  return LAYERS.map(([layer, short, name]) => {
    const toggle = () => update({ shown: { ...state.shown, [layer]: !state.shown[layer] } });
    const box = Object.assign(element("input", ""), { type: "checkbox", name: layer, onchange: toggle });
    const chip = Object.assign(button("", toggle, short), { title: name, name: layer });
    choices.append(element("label", "", box, name));
    addCommand({ name: `${name}: show or hide`, run: toggle });
    watch(["shown"], () => {
      box.checked = state.shown[layer] === true;
      chip.ariaPressed = String(box.checked);
    });
    return chip;
  });
}

export function startMap(): void {
  const named = (name: string, sign: string, run: () => void) =>
    Object.assign(button("sign", run, sign), { title: name, ariaLabel: name });
  const enlarge = named("Larger map", "⤢", () => {
    enlarge.ariaPressed = String(frame.classList.toggle("large"));
  });
  enlarge.ariaPressed = "false";
  const zooms = [named("Zoom the map out", "−", () => zoomBy(-1)), named("Zoom the map in", "+", () => zoomBy(1))];
  frame.append(remark, element("div", "map-tools", ...startLayers(), ...zooms, enlarge));
  byId("tools").after(frame);
  const toggle = Object.assign(button("", toggleMap, "Map"), { id: "show-map", title: "Overview map (G)" });
  byId("focus").after(toggle);

  canvas.onclick = goTo;
  frame.addEventListener("wheel", zoomByWheel(), { passive: false });
  new ResizeObserver(paint).observe(canvas);
  watch(["capture"], () => {
    [map, zoom] = [null, 0];
    toggle.hidden = state.summary?.model === true;
    paint();
  });
  watch(["pictures"], refresh);
}
