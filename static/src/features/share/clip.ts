import { selectedRecords } from "../../app/selection";
import { state, watch } from "../../app/state";
import { finishJob } from "../../engine/jobs";
import type { MadeClip } from "../../engine/protocol";
import { byId, element, factList } from "../../ui/dom";
import { count, plural } from "../../ui/format";
import { viewNow } from "../links/view";
import { linkTo } from "./base";
import { isChecked, offerFile, showLink, Task } from "./parts";
import { RangeFields } from "./range";

const DISCORD = 2000;
const DEFAULT_SECONDS = 10;
const TYPING_MS = 200;

const task = new Task(byId("clip-problem"));
const range = new RangeFields(byId("clip-range"), () => {
  isRangeChosen = true;
  make();
});
/** A range that the user set outlasts the dialog, so that its two ends can be taken from the playhead in turn. */
let isRangeChosen = false;

function verdict(length: number, most: number): [string, string] {
  const hint = isChecked("clip-of-scene") ? "a shorter range" : "a shorter range, fewer packets or the scene";
  if (length > most) return ["gap", `over the maximum of ${count(most)}. Send the file, or try ${hint}.`];
  if (length > DISCORD)
    return ["partial", `too long for a Discord message (${count(DISCORD)}), within the maximum of ${count(most)}.`];
  return ["exact", `fits a Discord message (${count(DISCORD)}). The maximum is ${count(most)}.`];
}

/** Offers as much of the start as fits whole. */
function offerShorter(from: number, seconds: number): void {
  const offer = byId("clip-shorten");
  offer.hidden = seconds === 0;
  offer.textContent = `Take only the first ${seconds} s, which fit whole`;
  offer.onclick = () => {
    isRangeChosen = true;
    range.set(from, from + seconds);
    byId("clip-link").focus();
    make();
  };
}

function present(clip: MadeClip, file: Blob | undefined): void {
  const link = linkTo(clip.fragment, false);
  const length = link.length - clip.fragment.length + clip.length;
  const [tone, text] = verdict(length, clip.most);
  showLink("clip", length > clip.most ? "" : link);
  byId("clip-length").replaceChildren(element("span", `badge ${tone}`, plural(length, "character")), ` ${text}`);
  byId("clip-preview").replaceChildren(factList(clip.facts), factList(clip.packets));
  byId("clip-cut").textContent = clip.cut;
  offerFile("clip-save", file, "clip.bundle");
}

function make(): void {
  const ofRange = !isChecked("clip-of-packets");
  const scene = isChecked("clip-of-scene");
  byId<HTMLFieldSetElement>("clip-range").disabled = !ofRange;
  byId<HTMLInputElement>("clip-fit").disabled = !scene;
  offerShorter(0, 0);
  showLink("clip", "");
  offerFile("clip-save");
  for (const id of ["clip-length", "clip-cut", "clip-preview"]) byId(id).replaceChildren();
  void task.run(async (signal) => {
    await new Promise((resume) => setTimeout(resume, TYPING_MS));
    const { capture } = state;
    if (!capture || signal.aborted) return;
    const times = ofRange ? range.read() : undefined;
    const room = isChecked("clip-fit") ? Math.max(DISCORD - linkTo("", false).length, 1) : 0;
    const choice = times ? { ...times, scene, room } : { records: selectedRecords() };
    const job = await capture.ask("makeClip", { ...choice, view: viewNow() });
    const progress = (done: number) => {
      byId("clip-length").textContent = `Making the clip… ${Math.floor(done * 100)}%`;
    };
    progress(0);
    try {
      const { result, file } = await finishJob(capture, job, signal, progress);
      present(result, file);
      offerShorter(times?.from ?? 0, result.fitting);
    } catch (reason) {
      if (!signal.aborted) byId("clip-length").textContent = "";
      throw reason;
    }
  });
}

function show(): void {
  const selected = selectedRecords().length;
  const hasPackets = state.summary?.hasPackets === true;
  byId<HTMLInputElement>("clip-of-range").disabled = !hasPackets;
  byId<HTMLInputElement>("clip-of-packets").disabled = !hasPackets || selected === 0;
  if (byId("clip-kinds").querySelector(":checked:disabled")) byId<HTMLInputElement>("clip-of-scene").checked = true;
  byId("clip-selected").textContent =
    selected > 0
      ? `The ${selected > 1 ? `${count(selected)} selected packets` : "selected packet"}`
      : "Selected packets";
  if (!isRangeChosen) range.set(...(state.zoom ?? [state.time, state.time + DEFAULT_SECONDS]));
  range.refresh();
  make();
}

export function startClipPart() {
  for (const id of ["clip-of-scene", "clip-of-range", "clip-of-packets", "clip-fit"]) byId(id).onchange = make;
  watch(["capture"], () => {
    isRangeChosen = false;
    offerFile("clip-save");
  });
  watch(["marked", "record"], () => {
    byId<HTMLInputElement>(state.marked.length > 0 ? "clip-of-packets" : "clip-of-scene").checked = true;
  });
  return { show, stop: () => task.stop() };
}
