// What the library holds as this tab last read it, and the changes that the user can make.

import { forgetGameData, job, openCapture, openDrop } from "../../app/opening";
import { state, tell } from "../../app/state";
import { askSession } from "../../engine/workers";
import { openHosted } from "../hosting/hosted";
import { goToView } from "../links/view";
import { type Copy, copyOnScreen, holds, watchGrowth } from "./growth";
import { partOfBookmark, partOfLink } from "./parts";
import { type Bookmark, type Contents, deleteLibrary, type Kept, keep, readAll, saveNote } from "./store";
import { storeTrouble } from "./text";

const nothing: Contents = { captures: [], bookmarks: [], origins: [] };

export const shelf = {
  ...nothing,
  trouble: "",
  /** The browser has promised not to clear the store by itself. */
  persistent: false,
};

const otherTabs = new BroadcastChannel("brickshark-library");
let onChange = () => {};

// Plain HTTP has no navigator.storage.
const isPersistent = async () => (await navigator.storage?.persisted().catch(() => false)) === true;

let askedToPersist = false;

/** Call when the user has stored something. Firefox asks them; other browsers decide for themselves. */
export function askToPersist(): void {
  if (askedToPersist || shelf.persistent) return;
  askedToPersist = true;
  navigator.storage?.persist().then(
    () => reread(shelf.trouble),
    () => {},
  );
}

export async function reread(trouble = ""): Promise<void> {
  try {
    Object.assign(shelf, await readAll(), { trouble, persistent: await isPersistent() });
  } catch (reason) {
    Object.assign(shelf, nothing, { trouble: trouble || storeTrouble(reason) });
  }
  onChange();
}

export function watchShelf(react: () => void): void {
  onChange = react;
  watchGrowth(react);
  otherTabs.onmessage = () => void reread();
  void reread();
}

/** A failure is a notice that begins with the outcome. */
export async function change<T>(outcome: string, writing: Promise<T>): Promise<T | undefined> {
  try {
    const result = await writing;
    otherTabs.postMessage("changed");
    await reread();
    return result;
  } catch (reason) {
    tell({ kind: "notice", subject: outcome, text: storeTrouble(reason) });
    await reread(`${outcome}: ${storeTrouble(reason)}`);
  }
}

/** What was typed and is not in the store yet, by bookmark. */
export const unsavedNotes = new Map<number, string>();
let savingNotes = false;

/** One write is under way at a time, of the latest text, so that fast typing builds no backlog. */
export async function writeNote(bookmark: number, text: string): Promise<void> {
  unsavedNotes.set(bookmark, text);
  if (savingNotes) return;
  savingNotes = true;
  for (const [id, note] of unsavedNotes) {
    if (
      !(await change(
        "The note was not saved",
        saveNote(id, note).then(() => true),
      ))
    )
      break;
    const latest = unsavedNotes.get(id);
    unsavedNotes.delete(id);
    // Set anew, it comes round again in this loop.
    if (latest !== undefined && latest !== note) unsavedNotes.set(id, latest);
  }
  savingNotes = false;
}

/** The kept copy of the capture on screen. It is shorter if the file has grown since. */
export function keptOnScreen(): Kept | undefined {
  const open = copyOnScreen();
  return shelf.captures.find(({ fingerprint, file }) => open && holds(open, { fingerprint, size: file.size }));
}

/** The capture on screen, or else a kept one, that a bookmark leads into. */
export function copyFor(bookmark: Bookmark): Copy | undefined {
  const part = partOfBookmark(bookmark);
  return [copyOnScreen() ?? [], shelf.captures].flat().find((copy) => holds(copy, part));
}

export async function keepOpenCapture(): Promise<void> {
  const { capture, summary } = state;
  if (!capture?.file || !summary) return;
  const { name, file, followed } = capture;
  const shorter = keptOnScreen()?.fingerprint;
  const copy = async () => {
    const fingerprint = followed ? await askSession("fingerprint", {}, [file]) : summary.fingerprint;
    await keep({ fingerprint, name, keptMs: Date.now(), file }, shorter);
    askToPersist();
  };
  await change("Not kept", copy());
}

const LONGEST_LINK = 1 << 20;

/** A clip is kept as the fragment of its link. For anything else this gives "". */
async function clipLinkIn(file: Blob): Promise<string> {
  const text = file.size <= LONGEST_LINK ? await file.text().catch(() => "") : "";
  return /^[ -~\s]+$/.test(text) && new URLSearchParams(text).has("clip") ? text : "";
}

/** A clip opens on its link's view, unless another link is waiting for it. */
export function reopen({ file, name, fingerprint }: Kept): void {
  void job("Opening", name, async () => {
    const link = await clipLinkIn(file);
    if (!link) openDrop({ files: [new File([file], name)], emptyFolders: [] });
    else if (partOfLink(state.awaited).fingerprint === fingerprint) await openCapture(name, "openClip", file);
    else goToView(link);
  });
}

export function goToBookmark(bookmark: Bookmark): void {
  if (bookmark.hosted && !copyFor(bookmark)) void openHosted(bookmark.hosted);
  goToView(bookmark.view);
}

/** Other sites can share the origin, as on github.io, so only our own settings go. */
async function forgetSettings(): Promise<void> {
  for (const key of Object.keys(localStorage)) if (key.startsWith("brickshark")) localStorage.removeItem(key);
}

export async function forgetEverything(): Promise<void> {
  forgetGameData();
  unsavedNotes.clear();
  await change("Not everything was forgotten", Promise.all([deleteLibrary(), forgetSettings()]));
}
