import { state, watch } from "../../app/state";
import { button, byId, element } from "../../ui/dom";
import { formatSize, plural } from "../../ui/format";
import { redraw } from "../../ui/redraw";
import { buildLibrary, refreshLibrary, showLibrary } from "./dialog";
import { copyOnScreen, holds } from "./growth";
import { partOfBookmark, partOfLink } from "./parts";
import { watchRememberedGameData } from "./remembered";
import { reopen, shelf, watchShelf } from "./shelf";
import type { Kept } from "./store";

export { addBookmark, showLibrary } from "./dialog";

const MOST_RECENT = 3;

function recentLine(kept: Kept): HTMLElement {
  const bookmarks = shelf.bookmarks.filter((bookmark) => holds(kept, partOfBookmark(bookmark))).length;
  const facts = `${bookmarks > 0 ? `${plural(bookmarks, "bookmark")} · ` : ""}${formatSize(kept.file.size)}`;
  return button("item", () => reopen(kept), element("span", "name", kept.name), element("span", "quiet", facts));
}

function showRecent(): void {
  const { length } = shelf.captures;
  const title = `Kept in this browser${length > MOST_RECENT ? ` · the library has all ${length}` : ""}`;
  const lines = shelf.captures.slice(0, MOST_RECENT).map(recentLine);
  byId("recent").replaceChildren(...(length > 0 ? [element("p", "quiet", title), ...lines] : []));
}

/** The link whose capture was last opened unasked. Once is enough: the copy may be damaged. */
let answered = "";

function openAwaited(): void {
  const { awaited, activity } = state;
  if (!awaited) answered = "";
  if (activity || awaited === answered) return;
  const [wanted, open] = [partOfLink(awaited), copyOnScreen()];
  if (open && holds(open, wanted)) return;
  const kept = shelf.captures.find((copy) => holds(copy, wanted));
  if (!kept) return;
  answered = awaited;
  reopen(kept);
}

export function startLibrary(): void {
  buildLibrary();
  watchRememberedGameData();
  byId("show-library").onclick = showLibrary;
  watchShelf(() => {
    redraw(byId("recent"), showRecent);
    refreshLibrary();
    openAwaited();
  });
  watch(["capture"], refreshLibrary);
  watch(["awaited", "activity"], openAwaited);
}
