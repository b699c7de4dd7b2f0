// The library's dialog: a section for each capture, with its bookmarks.

import { state, withCapture } from "../../app/state";
import { button, element } from "../../ui/dom";
import { elapsed, formatSize, plural } from "../../ui/format";
import { redraw } from "../../ui/redraw";
import { hostedPaths, sitePath } from "../hosting/hosted";
import { currentView } from "../links/view";
import {
  askToPersist,
  change,
  copyFor,
  forgetEverything,
  goToBookmark,
  keepOpenCapture,
  keptOnScreen,
  reopen,
  reread,
  shelf,
  unsavedNotes,
  writeNote,
} from "./shelf";
import { type Bookmark, distrust, removeBookmark, removeKept, saveBookmark } from "./store";

const LONGEST_NOTE = 10_000;

const dialog = element("dialog", "sheet");
const shelves = element("div", "shelves");
const trouble = element("p", "message");
const mayBeCleared = element(
  "p",
  "quiet may-be-cleared",
  "The browser has not promised to keep all this. It can clear it when the disk is full, and Safari after seven days without a visit.",
);
const footer = element("footer", "");

let confirming = false;
let copying = false;
/** A note's field lasts as long as its bookmark is shown, so that redrawing never loses what is being typed. */
let noteFields = new Map<number, HTMLTextAreaElement>();

const quiet = (text: string) => element("span", "quiet", text);

/** The key finds the control again after a redraw, to give the focus back. */
function control(className: string, key: string | number, label: string, act: () => void): HTMLButtonElement {
  const made = button(className, act, label);
  made.dataset.key = `${className} ${key}`;
  return made;
}

const leaving = (act: () => void) => () => {
  dialog.close();
  act();
};

function noteField({ id, note }: Bookmark): HTMLTextAreaElement {
  const field = noteFields.get(id) ?? element("textarea", "");
  Object.assign(field, { rows: 1, maxLength: LONGEST_NOTE, placeholder: "Add a note", ariaLabel: "Note" });
  field.spellcheck = false; // some browsers check spelling on their maker's servers
  field.dataset.key = `note ${id}`;
  if (field !== document.activeElement) field.value = unsavedNotes.get(id) ?? note;
  field.oninput = () => void writeNote(id, field.value);
  field.onkeydown = (event) => {
    if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
    event.preventDefault();
    field.blur(); // or it would swallow the next key
    dialog.close();
  };
  return field;
}

function bookmarkLine(bookmark: Bookmark): HTMLElement {
  const { id, time } = bookmark;
  const isEstimate = new URLSearchParams(bookmark.view).has("at");
  const go = control(
    "go",
    id,
    `${isEstimate ? "≈" : ""}${elapsed(time, 3)}`,
    leaving(() => goToBookmark(bookmark)),
  );
  go.title = "Go to this moment";
  const remove = () => void change("The bookmark was not removed", removeBookmark(id));
  return element("div", "item bookmark", go, noteFields.get(id) ?? "", control("delete", id, "Delete", remove));
}

async function keepAndShow(): Promise<void> {
  if (copying) return;
  copying = true;
  draw();
  await keepOpenCapture();
  copying = false;
  redraw(dialog, draw);
}

/** The fingerprint of the section that lists a bookmark. */
const sectionOf = (bookmark: Bookmark) => (copyFor(bookmark) ?? bookmark).fingerprint;

function captureSection(fingerprint: string): HTMLElement {
  const open = state.summary?.fingerprint === fingerprint ? state.capture : null;
  const kept = open ? keptOnScreen() : shelf.captures.find((one) => one.fingerprint === fingerprint);
  const bookmarks = shelf.bookmarks.filter((one) => sectionOf(one) === fingerprint);
  const keepButton = (label: string) => control("keep primary", fingerprint, copying ? "Copying…" : label, keepAndShow);
  const name = element("span", "name", open?.name ?? kept?.name ?? bookmarks[0]?.captureName ?? "");
  name.title = name.textContent;
  const head = element("div", "item", name);
  if (open) head.append(element("span", "badge exact", "On screen"));
  if (kept) {
    const date = new Date(kept.keptMs).toLocaleDateString(undefined, { dateStyle: "medium" });
    head.append(quiet(`${formatSize(kept.file.size)} · kept ${date}`));
    if (!open)
      head.append(
        control(
          "reopen",
          fingerprint,
          "Open",
          leaving(() => reopen(kept)),
        ),
      );
    else if (open.file && open.file.size > kept.file.size && !state.summary?.clip)
      head.append(keepButton("Keep what was added"));
    const remove = control(
      "remove",
      fingerprint,
      "Remove",
      () => void change("Not removed", removeKept(kept.fingerprint)),
    );
    remove.title = "Remove the copy from this browser. Its bookmarks stay";
    head.append(remove);
  } else if (open?.file) {
    head.append(quiet(formatSize(open.file.size)), keepButton("Keep in this browser"));
  } else if (!open)
    head.append(quiet(bookmarks.some(({ hosted }) => hosted) ? "Not kept · opens from this site" : "Not kept"));
  const section = element("section", "", head, ...bookmarks.map(bookmarkLine));
  if (open && !state.summary?.model) section.append(control("add-bookmark", "", "Bookmark this moment", addBookmark));
  return section;
}

function originLine(origin: string): HTMLElement {
  const revoke = control("revoke", origin, "Stop trusting", () => void change("Still trusted", distrust(origin)));
  return element("div", "item", element("span", "name", origin), revoke);
}

function askToForget(asked: boolean): void {
  confirming = asked;
  draw();
  footer.querySelector<HTMLElement>(".cancel, .done")?.focus();
}

function footerContent(): HTMLElement[] {
  if (confirming) {
    const text =
      "Remove every kept capture, bookmark, note, trusted site and setting, and the game data? Your own files stay.";
    const forget = () => {
      askToForget(false);
      void forgetEverything();
    };
    return [
      element("p", "", text),
      // Cancel comes under the pointer, in case of a double click.
      control("cancel", "", "Cancel", () => askToForget(false)),
      control("confirm danger", "", "Forget", forget),
    ];
  }
  const bytes = shelf.captures.reduce((sum, { file }) => sum + file.size, 0);
  const kept = plural(shelf.captures.length, "kept capture");
  return [
    element("p", "quiet space", `${formatSize(bytes)} in ${kept} · ${plural(shelf.bookmarks.length, "bookmark")}`),
    control("forget-all danger", "", "Forget everything…", () => askToForget(true)),
    control("done", "", "Close", () => dialog.close()),
  ];
}

function draw(): void {
  const focused = (document.activeElement as HTMLElement | null)?.dataset.key;
  noteFields = new Map(shelf.bookmarks.map((bookmark) => [bookmark.id, noteField(bookmark)]));
  const onScreen = keptOnScreen();
  const copies = [...(state.summary ? [state.summary] : []), ...shelf.captures.filter((kept) => kept !== onScreen)];
  const fingerprints = [...copies.map(({ fingerprint }) => fingerprint), ...shelf.bookmarks.map(sectionOf)];
  const sections = [...new Set(fingerprints)].map(captureSection);
  if (sections.length === 0)
    sections.push(element("section", "quiet", "Open a capture to keep it here, and press B to bookmark a moment."));
  if (shelf.origins.length > 0) {
    const title = element("h3", "", "Sites that may hand over files without asking");
    sections.push(element("section", "", title, ...shelf.origins.map(originLine)));
  }
  shelves.replaceChildren(...sections);
  mayBeCleared.hidden = shelf.persistent || shelf.captures.length + shelf.bookmarks.length === 0;
  footer.replaceChildren(...footerContent());
  if (focused) (dialog.querySelector<HTMLElement>(`[data-key="${CSS.escape(focused)}"]`) ?? dialog).focus();
}

/** Leaves the dialog alone while a note is typed: moving its field would end an input method's composition. */
export function refreshLibrary(): void {
  redraw(dialog, () => {
    trouble.textContent = shelf.trouble;
    trouble.hidden = !shelf.trouble;
    if (dialog.open && !(document.hasFocus() && document.activeElement?.matches("#library textarea"))) draw();
  });
}

export function showLibrary(): void {
  confirming = false;
  draw();
  if (!dialog.open) dialog.showModal();
  // Not the first button, which may be one that removes something.
  dialog.querySelector<HTMLElement>(".keep, .reopen, .go, .add-bookmark, .done")?.focus();
}

async function bookmarkNow(): Promise<void> {
  const { capture, summary, time } = state;
  if (!capture || !summary || summary.model) return;
  const bookmark = { fingerprint: summary.fingerprint, captureName: capture.name, time, note: "" };
  const paths = hostedPaths().map(sitePath);
  const hosted = paths.length > 0 ? { hosted: paths } : {};
  const id = await change("Not bookmarked", saveBookmark({ ...bookmark, ...hosted, view: await currentView(true) }));
  if (id === undefined) return;
  askToPersist();
  showLibrary();
  noteFields.get(id)?.focus();
}

let bookmarking = false;

export function addBookmark(): void {
  if (bookmarking) return; // a held key repeats
  bookmarking = true;
  void withCapture(bookmarkNow).then(() => {
    bookmarking = false;
  });
}

export function buildLibrary(): void {
  Object.assign(dialog, { id: "library", ariaLabel: "Library", tabIndex: -1 });
  trouble.role = "status";
  dialog.onclose = () => shelf.trouble && void reread();
  const promise = "Stored in this browser only. A kept capture is a whole copy, with its players' data.";
  dialog.append(element("h2", "", "Library"), element("p", "quiet", promise), trouble, shelves, mayBeCleared, footer);
  document.body.append(dialog);
}
