// The packet list. It follows the playhead until the user scrolls, and again once the playhead is moved.

import { moment } from "../../app/moments";
import { choose, selectedRecords } from "../../app/selection";
import { refresher, state, watch } from "../../app/state";
import type { Row } from "../../engine/protocol";
import { byId, dot, element } from "../../ui/dom";
import { count, plural } from "../../ui/format";
import { VirtualList } from "../../ui/virtual";

const ROW_HEIGHT = 22;

let following = true;
let chosenOnPress = false;
const list = new VirtualList(byId("rows"), ROW_HEIGHT, (byUser) => {
  following &&= !byUser;
  refresh();
});

/** The part of a name that many share is dimmed or, for the long one, left to the tooltip. */
function nameOf(row: Row): HTMLElement {
  const [, prefix = "", rest = ""] = /^(ID_REPLICA_MANAGER_|GAME_[A-Z]+ )?(.*)$/s.exec(row.name) ?? [];
  const short = prefix.startsWith("ID_") ? "REPLICA " : prefix;
  return element("span", "name", element("span", "prefix", short), rest || "(empty)");
}

function damageLine(row: Row): HTMLElement {
  const words = element("span", "packet", element("span", "name", row.name), element("span", "gist", row.gist));
  const made = element("div", "row damage", element("span", ""), element("span", "time", moment(row.time)), words);
  made.role = "option";
  made.title = row.gist;
  made.onclick = () => void choose(row.index, row.time, "only");
  return made;
}

function line(row: Row, playhead: number): HTMLElement {
  if (row.status === "damage") return damageLine(row);
  const arrow = element("span", "arrow", row.inbound ? "→" : "←");
  const peer = row.status === "gap" ? [] : [dot(row.color), element("span", "peer", row.peer), arrow];
  const packet = element("span", "packet", nameOf(row));
  if (["partial", "unknown", "waiting"].includes(row.status))
    packet.append(element("span", `badge ${row.status}`, row.status));
  // A summary that is a sentence about the subject goes on from it.
  const gist = row.subject && row.gist.startsWith(`${row.subject} `) ? row.gist.slice(row.subject.length) : row.gist;
  packet.append(element("span", "subject", row.subject), element("span", "gist", gist));
  const made = element(
    "div",
    `row ${row.status}${row.inbound ? " inbound" : ""}`,
    element("span", "number", String(row.index)),
    element("span", "time", moment(row.time)),
    element("span", "connection", ...peer, element("span", "server", row.server.replace(/^world (?=\d)/, ""))),
    packet,
    element("span", "number", row.status === "gap" ? "" : String(row.bytes)),
  );
  made.role = "option";
  const sentence = `${row.subject} ${gist.trim()}`.trim();
  made.title = `${row.name}, ${row.inbound ? "to" : "from"} ${row.server}\n${sentence}`.trim();
  made.ariaSelected = String(selectedRecords().includes(row.index));
  made.dataset.index = String(row.index);
  made.classList.toggle("future", row.index > playhead);
  made.classList.toggle("playhead", row.index === playhead);
  const select = ({ shiftKey, ctrlKey, metaKey }: MouseEvent) =>
    void choose(row.index, row.time, shiftKey ? "range" : ctrlKey || metaKey ? "toggle" : "only");
  // Not onclick: while playing, the row is replaced before the button comes up.
  made.onpointerdown = (event) => {
    chosenOnPress = event.button === 0 && event.pointerType !== "touch";
    if (chosenOnPress) select(event);
  };
  made.onclick = (event) => {
    if (!chosenOnPress || event.detail === 0) select(event);
  };
  return made;
}

function showCount(total: number): void {
  const records = state.summary?.records ?? 0;
  const shown = state.filter.trim()
    ? `${count(total)}${state.filtering ? "+" : ""} of ${count(records)}`
    : plural(records, "record");
  byId("row-count").textContent = state.marked.length > 1 ? `${count(state.marked.length)} selected · ${shown}` : shown;
  const nothing = byId("no-rows");
  nothing.hidden = total > 0 || !state.summary?.done || state.filtering;
  nothing.textContent = records > 0 ? "No packet matches the filter." : "This bundle has no records.";
}

const refresh = refresher(
  async (capture) => {
    const at = await capture.ask("locate", { time: state.time, index: state.record, step: 0 });
    list.noticeUserScroll();
    list.setTotal(at.total);
    if (following) list.reveal(Math.max(at.row, 0), at.index === state.record ? 0 : 2);
    const { from, rows, total } = await capture.ask("rows", list.range);
    list.draw(
      from,
      rows.map((row) => line(row, at.index)),
    );
    showCount(total);
  },
  () => (state.playing ? 30 : 0),
);

export function startList(): void {
  let filter = "";
  watch(["filter"], () => {
    if (filter === state.filter) return;
    ({ filter } = state);
    list.scrollTo(0);
    following = true;
  });
  watch(["capture", "playing", "record"], () => {
    following = true;
  });
  watch(["time"], () => {
    following ||= !state.playing;
  });
  watch(["capture", "summary", "time", "record", "marked", "filter", "wallClock"], refresh);
  watch(["wallClock", "summary"], () => {
    byId("list").classList.toggle("long-times", state.wallClock || (state.summary?.duration ?? 0) >= 3600);
  });
}
