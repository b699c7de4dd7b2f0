// What the library holds as this tab last read it, and the changes that the user can make.
import { forgetGameData, openDrop } from "../opening";
import { state, tell } from "../state";
import { type Contents, deleteLibrary, type Kept, keep, readAll, saveNote } from "./store";
import { storeTrouble } from "./text";

const nothing: Contents = { captures: [], bookmarks: [], origins: [] };

export const shelf = { ...nothing, trouble: "" };

const otherTabs = new BroadcastChannel("brickshark-library");
let onChange = () => {};

export async function reread(trouble = ""): Promise<void> {
  try {
    Object.assign(shelf, await readAll(), { trouble });
  } catch (reason) {
    Object.assign(shelf, nothing, { trouble: trouble || storeTrouble(reason) });
  }
  onChange();
}

export function watchShelf(react: () => void): void {
  onChange = react;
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

export async function keepOpenCapture(): Promise<void> {
  const { capture, summary } = state;
  if (!capture?.file || !summary) return;
  const { name, file } = capture;
  await change("Not kept", keep({ fingerprint: summary.fingerprint, name, keptMs: Date.now(), file }));
}

export function reopen({ file, name }: Kept): void {
  openDrop({ files: [new File([file], name)], emptyFolders: [] });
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
