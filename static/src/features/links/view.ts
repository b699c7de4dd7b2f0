// Links to a view: making the fragment, and going where one leads. The engine owns the format.

import { demoName, job, openCapture } from "../../app/opening";
import { type Message, state, tellError, update, watch } from "../../app/state";
import { NONE, type View } from "../../engine/protocol";
import { askSession } from "../../engine/workers";
import { inTurn } from "../follow/turns";
import { placeCamera } from "../world/world";

export function viewNow(): View {
  const { time, record, marked, actor, follow, tracking, camera, hidden, shown, cut, filter } = state;
  return { time, record, marked, actor, follow, tracking, camera, hidden, shown, cut, filter };
}

/** The fragment without "#", or "" if nothing is open. A filter of packet names alone is always in it. */
export async function currentView(includeFilter: boolean): Promise<string> {
  const link = await state.capture?.ask("viewLink", viewNow());
  return (includeFilter ? link?.whole : link?.fragment) ?? "";
}

/** The last link asked for. An earlier one that is still on its way gives up. */
let wanted = "";

/** Reports whether the link is to the open capture. */
async function arrive(fragment: string, mayPlay = false): Promise<boolean> {
  const { capture } = state;
  const arrival = await inTurn(async () =>
    capture && capture === state.capture && state.summary?.done ? capture.ask("resolve", { fragment }) : null,
  );
  if (!arrival || capture !== state.capture || fragment !== wanted) return false;
  // A link to a packet waits there.
  const isToPacket = arrival.view.record !== NONE;
  update({ ...arrival.view, playing: mayPlay && !isToPacket, awaited: "" });
  if (isToPacket) update({ packetsShown: true });
  placeCamera(arrival.pose);
  return true;
}

async function openLink(fragment: string): Promise<void> {
  const kind = await askSession("linkKind", { fragment });
  if ((await arrive(fragment)) || fragment !== wanted) return;
  if (kind === "file") return update({ awaited: fragment });
  update({ messages: [] });
  if (kind === "demo") await openCapture(demoName(new URLSearchParams(fragment).get("c") ?? ""), "demo");
  else await openCapture("Clip", "openClip", new Blob([fragment]));
  await arrive(fragment, kind === "clip" && !matchMedia("(prefers-reduced-motion: reduce)").matches);
}

/** What was said of links that failed, which the next link takes back. */
const linkErrors = new WeakSet<Message>();

function tellLinkError(reason: unknown): void {
  const before = state.messages;
  tellError("", reason);
  for (const message of state.messages) if (!before.includes(message)) linkErrors.add(message);
}

/** Opens a demo or a clip if the link is to one. Any other capture is asked for, and the view waits for it. */
export function goToView(fragment: string): void {
  wanted = fragment;
  update({ awaited: "" });
  void job("Opening the link", "", async () => {
    update({ messages: state.messages.filter((message) => !linkErrors.has(message)) });
    await openLink(fragment).catch(tellLinkError);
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
