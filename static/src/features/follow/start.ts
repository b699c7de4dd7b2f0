// Following a bundle that is still being written. A File cannot be read once it has changed on disk, so this asks the
// handle for a new one each time, and the engine reads a copy.
import { addCommand } from "../../app/commands";
import { finishIndexing, job, openCapture } from "../../app/opening";
import { state, tell, tellError, update } from "../../app/state";
import type { Capture } from "../../engine/workers";
import { button, byId } from "../../ui/dom";
import { inTurn } from "./turns";

declare const showOpenFilePicker: (() => Promise<FileSystemFileHandle[]>) | undefined;

const STEP = 16 << 20;
const PAUSE_MS = 500;
const OVERLAP = 256;

/** The copy with what the file has gained. It fails if the file is no longer the same one. */
async function extend(handle: FileSystemFileHandle, copy: Blob): Promise<Blob> {
  for (let failures = 0; ; ) {
    const file = await handle.getFile();
    if (file.size === copy.size) return copy;
    const from = Math.max(copy.size - OVERLAP, 0);
    let bytes: Uint8Array<ArrayBuffer>;
    try {
      bytes = new Uint8Array(await file.slice(from, copy.size + STEP).arrayBuffer());
    } catch (reason) {
      // It was written to during the read.
      if (++failures > 20) throw reason;
      continue;
    }
    const known = new Uint8Array(await copy.slice(from).arrayBuffer());
    if (known.some((byte, i) => byte !== bytes[i])) throw new Error("it changed other than by growing");
    copy = new Blob([copy, bytes.subarray(known.length)]);
    if (copy.size >= file.size) return copy;
    failures = 0;
  }
}

async function grow(capture: Capture, copy: Blob): Promise<void> {
  if (capture !== state.capture) return;
  const atEnd = state.time >= (state.summary?.duration ?? 0);
  if (!(await capture.ask("grow", {}, [copy])).taken) return;
  capture.file = copy;
  await finishIndexing(capture);
  // The moment that is being shared stays where it is.
  if (atEnd && capture === state.capture && !byId<HTMLDialogElement>("share").open) update({ playing: true });
}

async function keepUp(handle: FileSystemFileHandle, capture: Capture, first: Blob): Promise<void> {
  for (let copy = first; capture === state.capture; await new Promise((resume) => setTimeout(resume, PAUSE_MS))) {
    copy = await extend(handle, copy);
    if (copy !== capture.file) await inTurn(() => grow(capture, copy));
  }
}

async function follow(): Promise<void> {
  if (typeof showOpenFilePicker === "undefined") {
    return tellError("", "this browser cannot read a file that changes; use Chromium, or `brickshark decode --follow`");
  }
  const [handle] = await showOpenFilePicker().catch(() => []);
  if (!handle) return;
  await job(`Reading ${handle.name}`, handle.name, async () => {
    update({ messages: [] });
    const copy = await extend(handle, new Blob());
    await openCapture(handle.name, "open", copy);
    const { capture, summary } = state;
    if (capture?.file !== copy) return;
    capture.followed = true;
    update({ time: summary?.duration ?? 0, messages: [] });
    tell({ kind: "notice", subject: handle.name, text: "Following: new records appear as they are written." });
    keepUp(handle, capture, copy).catch((reason: Error) => {
      if (capture === state.capture) tellError(handle.name, `it is no longer followed (${reason.message})`);
    });
  });
}

export function startFollow(): void {
  const name = "Follow a growing file…";
  const control = button("", () => void follow(), name);
  Object.assign(control, { id: "follow-file", title: "A capture that `brickshark record` is still writing" });
  byId("ways-in").append(control);
  addCommand({ name, run: () => void follow(), withoutCapture: true });
}
