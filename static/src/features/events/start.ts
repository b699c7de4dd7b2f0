// The side panel's Events tab: what happened, in plain words.

import { selectRecord } from "../../app/actions";
import { addCommand } from "../../app/commands";
import { moment } from "../../app/moments";
import { origins } from "../../app/origins";
import { state, update, watch, withCapture } from "../../app/state";
import { addTab } from "../../app/tabs";
import type { GameEvent } from "../../engine/protocol";
import type { Capture } from "../../engine/workers";
import { button, download, element } from "../../ui/dom";
import { plural } from "../../ui/format";
import { Feed, feedLine } from "./feed";

const HASHED_AT_ONCE = 1 << 20;

const base64 = (blob: Blob) =>
  new Promise<string>((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result).split(",")[1] ?? "");
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(blob);
  });

async function saveReport(capture: Capture, search: string, onProgress: (done: number) => void): Promise<void> {
  while (!(await capture.ask("events", { from: 0, count: 0, search: "" })).done);
  const origin = capture.file && origins.get(capture.file);
  const file = origin?.dropped ?? capture.file;
  const name = origin?.dropped?.name ?? capture.name;
  for (let at = 0; file && at < file.size; at += HASHED_AT_ONCE) {
    onProgress(at / file.size);
    await capture.ask("hashFile", { first: at === 0, bytes: await base64(file.slice(at, at + HASHED_AT_ONCE)) });
  }
  const source = { name, search, made: origin !== undefined && !origin.dropped, notices: origin?.notices ?? [] };
  const report = new Blob([await capture.ask("eventReport", source)], { type: "text/plain;charset=utf-8" });
  download(report, `${capture.name.replace(/\.\w+$/, "")} events.txt`);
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
  const feed = new Feed<GameEvent>({
    isShown: () => state.tab === "events",
    ask: (capture, part) => capture.ask("events", { ...part, search: search.value }),
    line: ({ i, seconds, text, failed }) =>
      feedLine(
        failed ? "timed failed" : "timed",
        () => selectRecord(i, seconds),
        element("time", "", moment(seconds, 0)),
        text,
      ),
    describe: (total) => (total === 0 && search.value ? "No event has those words" : plural(total, "event")),
  });
  search.oninput = () => feed.restart();
  search.onkeydown = (event) => {
    if (event.key !== "ArrowDown" && event.key !== "Enter") return;
    event.preventDefault();
    feed.focus();
  };

  let saving = false;
  async function save(): Promise<void> {
    if (saving || !state.summary?.done) return;
    saving = true;
    await withCapture((capture) =>
      saveReport(capture, search.value, (done) => {
        report.textContent = `${Math.floor(done * 100)}%`;
      }),
    );
    saving = false;
    report.textContent = "Save report";
  }
  const report = Object.assign(button("", save, "Save report"), {
    id: "story-report",
    title: "Save these events as text, with UTC times and the file's SHA-256",
  });
  feed.footer.append(report);
  watch(["summary"], () => {
    report.disabled = !state.summary?.done;
  });
  watch(["capture"], () => {
    search.value = "";
    feed.restart();
  });

  const panel = element("div", "feed-panel", element("div", "feed-header", search), feed.list, feed.footer);
  addTab("events", "Events", Object.assign(panel, { id: "story" }));
  addCommand({
    name: "Save the events as a moderator's report",
    run: () => {
      update({ tab: "events" });
      void save();
    },
  });
}
