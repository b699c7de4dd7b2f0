// The buttons over World 3D: following, camera, layers and saving a picture.

import { type Layer, state, update, watch } from "../../app/state";
import { NONE, type RenderMode } from "../../engine/protocol";
import { byId, download, element } from "../../ui/dom";
import { elapsed } from "../../ui/format";
import { paintLabels } from "./paint";
import { shownCanvas } from "./picture";
import { nudgeCamera } from "./world";

const CAMERAS: RenderMode[] = ["orbit", "top", "fly"];

const LAYERS: [Layer, string, "from-client" | "ground" | ""][] = [
  ["labels", "Labels and chat", ""],
  ["trails", "Trails", ""],
  ["volumes", "Volumes and invisible things", ""],
  ["terrain", "Ground", "ground"],
  ["scenery", "Level objects", "from-client"],
  ["spawns", "Spawn points", "from-client"],
  ["paths", "Paths", "from-client"],
];

// A flying camera cannot also stay on a player.
const useCamera = (camera: RenderMode) => update({ camera, tracking: state.tracking && camera !== "fly" });

export const nextCamera = () => useCamera(CAMERAS[CAMERAS.indexOf(state.camera) + 1] ?? "orbit");

export const toggleTracking = () =>
  update({ tracking: !state.tracking, camera: state.camera === "fly" ? "orbit" : state.camera });

export function savePicture(): void {
  const scene = byId<HTMLCanvasElement>("scene");
  const copy = Object.assign(element("canvas", ""), { width: scene.width, height: scene.height });
  const pen = copy.getContext("2d");
  if (!pen) return;
  pen.drawImage(shownCanvas(), 0, 0);
  paintLabels(pen, byId("labels"));
  copy.toBlob((png) => {
    if (!png) return;
    const name = `${state.capture?.name.replace(/\.\w+$/, "")} ${elapsed(state.time, 1).replaceAll(":", "-")}.png`;
    download(png, name);
  });
}

function startLayers(): void {
  for (const [layer, name, source] of LAYERS) {
    const box = Object.assign(element("input", ""), { type: "checkbox", checked: !state.hidden[layer], name: layer });
    box.onchange = () => update({ hidden: { ...state.hidden, [layer]: !box.checked } });
    watch(["hidden"], () => {
      box.checked = !state.hidden[layer];
    });
    byId("layer-list").append(element("label", source, box, name));
  }
  const menu = byId("layers");
  menu.addEventListener("beforetoggle", () => {
    const tools = byId("tools").getBoundingClientRect();
    menu.style.inset = `${tools.bottom + 5}px ${innerWidth - tools.right}px auto auto`;
  });
  // This runs before the page's keys, to which Esc means "select nothing".
  const closeOnEscape = (event: KeyboardEvent) => {
    if (event.key !== "Escape" || !menu.matches(":popover-open")) return;
    event.preventDefault();
    menu.hidePopover();
    // The focus has gone back to the Layers button if that had it. Otherwise a hidden checkbox would keep Space.
    menu.querySelector<HTMLElement>(":focus")?.blur();
  };
  document.addEventListener("keydown", closeOnEscape, { capture: true });
}

export function startTools(): void {
  startLayers();
  byId("save-picture").onclick = savePicture;
  byId("focus").onclick = () => nudgeCamera({ focus: true });
  byId("focus").hidden = true;

  const camera = byId<HTMLSelectElement>("camera");
  camera.onchange = () => useCamera(camera.value as RenderMode);
  watch(["camera"], () => {
    camera.value = state.camera;
  });

  const track = byId("track");
  track.onclick = toggleTracking;
  watch(["follow", "tracking"], () => {
    track.hidden = state.follow === NONE;
    track.ariaPressed = String(state.tracking);
    track.textContent = state.tracking ? "Following" : "Follow";
  });
}
