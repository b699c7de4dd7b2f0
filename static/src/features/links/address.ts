// The address bar follows the view, and the view follows Back, Forward and pasted links.

import { refresher, state, update, watch } from "../../app/state";
import { byId } from "../../ui/dom";
import { hostedPaths, isAddressOfCapture, openHosted, pathsInAddress, stopArriving } from "../hosting/hosted";
import { goToView, startAwaiting, viewNow } from "./view";

// Browsers limit how often a page may change its address.
const PAUSE_MS = 400;
/** Jumps that follow each other faster than this, as in a drag, are one step for Back. */
const SETTLED_MS = 1000;

let lastJump = -SETTLED_MS;
/** Counts the steps for Back. One can be made while the link of the step before is still on its way. */
let steps = 0;
let writtenSteps = 0;
/** Counts Back, Forward and pasted links, whose entry an answer from before must not overwrite. */
let navigations = 0;
let navigating = false;

/** It names hosted files only while their capture is the one on screen. */
function addressOf(fragment: string): string {
  const address = new URL(location.href);
  if (!isAddressOfCapture()) {
    address.searchParams.delete("open");
    for (const path of hostedPaths()) address.searchParams.append("open", path);
  }
  address.hash = fragment;
  return address.href;
}

const write = refresher(async (capture) => {
  if (state.activity || state.summary?.model) return;
  const [before, step] = [navigations, steps];
  const { fragment, whole } = await capture.ask("viewLink", viewNow());
  if (before !== navigations || capture !== state.capture || state.activity) return;
  // A private filter stays out of the address, and comes back with the entry's state.
  if (history.state?.view !== whole || !isAddressOfCapture()) {
    const isNewStep = step !== writtenSteps && location.hash !== "";
    history[isNewStep ? "pushState" : "replaceState"]({ view: whole }, "", addressOf(fragment));
  }
  writtenSteps = step;
}, PAUSE_MS);

function noteJump(): void {
  if (navigating) return;
  if (performance.now() - lastJump > SETTLED_MS) steps++;
  lastJump = performance.now();
}

function read(): void {
  navigations++;
  writtenSteps = steps;
  lastJump = -SETTLED_MS;
  const fragment: string = history.state?.view ?? location.hash.slice(1);
  navigating = fragment !== "";
  if (fragment) goToView(fragment);
  else write();
}

function navigate(): void {
  stopArriving();
  if (!isAddressOfCapture()) void openHosted(pathsInAddress());
  read();
}

function showAwaited(): void {
  const { awaited, activity, capture } = state;
  byId("awaited").hidden = !awaited || activity !== "";
  byId("awaited-text").textContent = capture
    ? `The link is to another capture than ${capture.name}. Open the very file that its sender has.`
    : "This link is to a moment in a capture, and does not hold the capture. Open the same file to go there.";
}

export function startLinks(): void {
  startAwaiting();
  byId("awaited-open").onclick = () => byId("files").click();
  byId("awaited-dismiss").onclick = () => update({ awaited: "" });
  watch(["awaited", "activity", "capture"], showAwaited);

  let time = 0;
  watch(["time"], () => {
    if (!state.playing || Math.abs(state.time - time) > 0.6 * state.speed) noteJump();
    time = state.time;
  });
  watch(["capture", "record", "follow"], noteJump);
  watch(["activity"], () => {
    navigating &&= state.activity !== "";
  });
  let wasOpen = false;
  let last = state.capture;
  watch(["capture"], () => {
    if (state.capture === last) return;
    last = state.capture;
    const isOpen = state.summary?.model === false;
    if (!isOpen && (wasOpen || !isAddressOfCapture())) history.pushState(null, "", addressOf(""));
    wasOpen = isOpen;
  });
  watch(
    ["activity", "time", "record", "marked", "actor", "follow", "tracking", "filter", "hidden", "shown", "pictures"],
    write,
  );
  addEventListener("popstate", navigate);
  read();
}
