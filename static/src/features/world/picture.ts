// How the engine's pictures get into the pane. Each comes as an ImageBitmap, together with its labels, so that the two
// never drift apart. Firefox would read every pixel back from the GPU to make one, so there the engine draws straight
// on a second canvas, which shows through the first.

import { state, watch } from "../../app/state";
import { askSession, giveEachEngine } from "../../engine/workers";
import { byId, element } from "../../ui/dom";

const scene = byId<HTMLCanvasElement>("scene");
let direct: HTMLCanvasElement | undefined;
let covered = false;

function cover(picture: ImageBitmap | null): void {
  if (picture || covered) scene.getContext("bitmaprenderer")?.transferFromImageBitmap(picture);
  covered = picture !== null;
}

/** Without a picture, it is on the second canvas. */
export function showPicture(picture: ImageBitmap | undefined, width: number, height: number): void {
  if (!picture && !direct) return;
  if (scene.width !== width || scene.height !== height) Object.assign(scene, { width, height });
  cover(picture ?? null);
}

/** The canvas that shows the picture. */
export const shownCanvas = () => (covered ? scene : (direct ?? scene));

/** A video's frames are drawn on the second canvas too, and then taken from it. */
function holdPicture(): void {
  if (covered || !direct) return;
  const copy = new OffscreenCanvas(scene.width, scene.height);
  copy.getContext("2d")?.drawImage(direct, 0, 0, scene.width, scene.height);
  cover(copy.transferToImageBitmap());
}

export function startPictures(): void {
  if (!navigator.userAgent.includes("Firefox/") || !("transferControlToOffscreen" in scene)) {
    // Shaders compile while the user looks for a file. If that fails, the first picture tells of it.
    void askSession("prepareCanvas", {}).catch(() => {});
    return;
  }
  giveEachEngine(() => {
    direct?.remove();
    direct = Object.assign(element("canvas", ""), { id: "direct-scene" });
    byId("scene").before(direct);
    return direct.transferControlToOffscreen();
  });
  watch(["filming"], () => state.filming && holdPicture());
}
