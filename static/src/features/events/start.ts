// The side panel's Events tab: what happened, in plain words.

import { addCommand } from "../../app/commands";
import { origins } from "../../app/origins";
import { state, update, watch, withCapture } from "../../app/state";
import { addTab } from "../../app/tabs";
import type { EventListing, EventQuery } from "../../engine/protocol";
import type { Capture } from "../../engine/workers";
import { button, download, element } from "../../ui/dom";
import { count, plural } from "../../ui/format";
import { inTurn, isWholeInTurn } from "../follow/turns";
import { Feed } from "./feed";
import { type EventEntry, entryLine } from "./lines";

const HASHED_AT_ONCE = 1 << 20;

const base64 = (blob: Blob) =>
  new Promise<string>((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result).split(",")[1] ?? "");
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(blob);
  });

async function saveReport(capture: Capture, query: EventQuery, onProgress: (done: number) => void): Promise<void> {
  while (!(await capture.ask("events", { from: 0, count: 0, ...query })).done);
  const origin = capture.file && origins.get(capture.file);
  const file = origin?.dropped ?? capture.file;
  const name = origin?.dropped?.name ?? capture.name;
  for (let at = 0; file && at < file.size; at += HASHED_AT_ONCE) {
    onProgress(at / file.size);
    await capture.ask("hashFile", { first: at === 0, bytes: await base64(file.slice(at, at + HASHED_AT_ONCE)) });
  }
  const source = { ...query, name, made: origin !== undefined && !origin.dropped, notices: origin?.notices ?? [] };
  const report = new Blob([await capture.ask("eventReport", source)], { type: "text/plain;charset=utf-8" });
  download(report, `${capture.name.replace(/\.\w+$/, "")} events.txt`);
}

/** A menu that narrows the events to one kind or player. */
class Narrower {
  readonly menu = element("select", "");
  private shown = "";

  constructor(
    id: string,
    label: string,
    private readonly all: string,
  ) {
    Object.assign(this.menu, { id, ariaLabel: label });
    this.offer([]);
  }

  /** Keeps what is chosen, even if it has no events any more. */
  offer(choices: EventListing["kinds"]): void {
    const signature = JSON.stringify(choices);
    if (signature === this.shown) return;
    this.shown = signature;
    const chosen = this.menu.value;
    const isListed = chosen === "" || choices.some(({ name }) => name === chosen);
    const listed = isListed ? choices : [...choices, { name: chosen, events: 0 }];
    const options = listed.map(({ name, events }) => new Option(`${name} (${count(events)})`, name));
    this.menu.replaceChildren(new Option(this.all, ""), ...options);
    this.menu.value = chosen;
  }

  clear(): void {
    this.menu.value = "";
    this.shown = "";
    this.offer([]);
  }
}

export function startEvents(): void {
  const search = Object.assign(element("input", ""), {
    id: "story-search",
    type: "search",
    placeholder: "Search: chat or whisper, refused, a name…",
    ariaLabel: "Search the events",
    autocomplete: "off",
    spellcheck: false,
  });
  const kind = new Narrower("story-kind", "Kind of event", "All kinds");
  const player = new Narrower("story-player", "Player", "All players");
  const lacks = Object.assign(element("p", "feed-lacks"), { hidden: true });
  const query = () => ({ search: search.value, kind: kind.menu.value, player: player.menu.value });
  let found = 0;
  const feed = new Feed<EventEntry>({
    isShown: () => state.tab === "events",
    async ask(capture, part) {
      const listing = await capture.ask("events", { ...part, ...query() });
      if (!listing.done || capture !== state.capture) return listing;
      found = listing.events;
      kind.offer(listing.kinds);
      player.offer(listing.players);
      lacks.textContent = `${listing.lacks.join(" ")} Drop game data on the page to add it.`;
      lacks.hidden = listing.lacks.length === 0;
      return listing;
    },
    line: entryLine,
    describe: (total) => (total === 0 && search.value ? "No event has those words" : plural(found, "event")),
  });
  search.oninput = kind.menu.onchange = player.menu.onchange = () => feed.restart();
  search.onkeydown = (event) => {
    if (event.key !== "ArrowDown" && event.key !== "Enter") return;
    event.preventDefault();
    feed.focus();
  };

  let saving = false;
  async function save(): Promise<void> {
    if (saving || !isWholeInTurn()) return;
    saving = true;
    const showProgress = (done: number) => {
      report.textContent = `${Math.floor(done * 100)}%`;
    };
    // In one turn, so that the hash is of the file that the events are from.
    await withCapture((capture) => inTurn(() => saveReport(capture, query(), showProgress)));
    saving = false;
    report.textContent = "Save report";
  }
  const report = Object.assign(button("", save, "Save report"), {
    id: "story-report",
    title: "Save these events as text, with UTC times and the file's SHA-256",
  });
  feed.footer.append(report);
  watch(["summary"], () => {
    report.disabled = !isWholeInTurn();
  });
  watch(["capture"], () => {
    search.value = "";
    kind.clear();
    player.clear();
    lacks.hidden = true;
    feed.restart();
  });

  const header = element("div", "feed-header", search, kind.menu, player.menu);
  const panel = element("div", "feed-panel", header, feed.list, lacks, feed.footer);
  addTab("events", "Events", Object.assign(panel, { id: "story" }));
  addCommand({
    name: "Save the events as a moderator's report",
    run: () => {
      update({ tab: "events" });
      void save();
    },
  });
}
