// Links to a view: making the fragment, and going where one leads. The engine owns the format.
import { job, openCapture } from "../opening";
import { placeCamera } from "../panes/world";
import type { LinkedView } from "../protocol";
import { state, update, watch } from "../state";
import { askSession } from "../workers";

export function viewNow(): LinkedView {
  const { time, record, marked, actor, follow, tracking, camera, hidden, filter } = state;
  return { time, record, marked, actor, follow, tracking, camera, hidden, filter };
}

/** The fragment without "#", or "" if nothing is open. A filter of packet names alone is always in it. */
export async function currentView(includeFilter: boolean): Promise<string> {
  const link = await state.capture?.ask("viewLink", viewNow());
  return (includeFilter ? link?.whole : link?.fragment) ?? "";
}

/** The last link asked for. An earlier one that is still on its way gives up. */
let wanted = "";

/** Reports whether the link is to the open capture. */
async function arrive(fragment: string, playing = false): Promise<boolean> {
  const { capture, summary } = state;
  const arrival = summary?.done ? await capture?.ask("resolve", { fragment }) : null;
  if (!arrival || capture !== state.capture || fragment !== wanted) return false;
  update({ ...arrival.view, playing, awaited: "" });
  placeCamera(arrival.pose);
  return true;
}

/** Opens the demo or a clip if the link is to one. Any other capture is asked for, and the view waits for it. */
export function goToView(fragment: string): void {
  wanted = fragment;
  update({ awaited: "" });
  void job("Opening the link", "", async () => {
    const kind = await askSession("linkKind", { fragment });
    if ((await arrive(fragment)) || fragment !== wanted) return;
    if (kind === "file") return update({ awaited: fragment });
    update({ messages: [] });
    if (kind === "demo") await openCapture("demo.bundle", "demo");
    else await openCapture("Clip", "openClip", new Blob([fragment]));
    await arrive(fragment, kind === "clip" && !matchMedia("(prefers-reduced-motion: reduce)").matches);
  });
}

/** Tries the awaited link on each capture, once that and the game data that came with it have been read. */
export function startAwaiting(): void {
  let tried: unknown[] = [];
  watch(["activity", "awaited"], () => {
    const { capture, activity, awaited } = state;
    if (activity || !capture || !awaited || (tried[0] === capture && tried[1] === awaited)) return;
    tried = [capture, awaited];
    void job("Opening the link", "", async () => void (await arrive(awaited)));
  });
}
