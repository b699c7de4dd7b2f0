// The comparison's screen, which takes the place of the panes above the timeline.

import { state, update, watch } from "../../app/state";
import { NONE } from "../../engine/protocol";
import { button, byId, element } from "../../ui/dom";
import { count, dateAndTime, formatSize, plural } from "../../ui/format";
import { causeList } from "./causes";
import {
  captureOn,
  change,
  closeComparison,
  compare,
  compareWith,
  comparison,
  narrow,
  startComparison,
  stepDifference,
  stepPairs,
  swapSides,
  watchComparison,
} from "./comparison";
import { startOffer } from "./offer";
import { pairPane } from "./pair";
import { pairList } from "./pairs";
import { KINDS, SIDE_NAMES, SIDES } from "./sides";

const picker = Object.assign(element("input", ""), { id: "second-file", type: "file", hidden: true });

const canCompare = () => state.summary?.model === false;

export function toggleComparison(): void {
  if (comparison.second) change({ shown: !comparison.shown });
  else if (canCompare()) picker.click();
}

const control = (id: string, text: string, title: string, act: () => void) =>
  Object.assign(button("", act, text), { id, title });

function toolbar(): HTMLElement {
  const counts = Object.assign(element("span", ""), { id: "compare-counts", role: "status" });
  const all = Object.assign(element("input", ""), { id: "compare-all", type: "checkbox" });
  all.onchange = () => narrow({ all: all.checked, cause: NONE });
  watchComparison(["narrowing"], () => {
    all.checked = comparison.narrowing.all && comparison.narrowing.cause === NONE;
  });
  watchComparison(["report", "progress"], () => {
    const { report, progress } = comparison;
    if (progress !== null) return counts.replaceChildren(`Comparing… ${Math.floor(progress * 100)}%`);
    if (!report) return counts.replaceChildren(button("", compare, "Compare again"));
    counts.replaceChildren(
      element("strong", "", `${count(report.matched)} of ${plural(report.expected, "answer")} matched`),
      ...KINDS.map((kind) => element("span", `badge ${report[kind] ? kind : ""}`, `${count(report[kind])} ${kind}`)),
    );
  });
  const place = Object.assign(element("span", ""), { id: "compare-place", role: "status" });
  watchComparison(["pair"], () => {
    const { pair } = comparison;
    place.textContent = pair ? `${count(pair.row + 1)} of ${count(pair.rows)}` : "";
  });
  return element(
    "div",
    "pane-head",
    counts,
    element("label", "", all, "Show all answers"),
    place,
    control("previous-difference", "Previous", "Previous difference (Shift+N)", () => stepDifference(-1)),
    control("next-difference", "Next", "Next difference (N)", () => stepDifference(1)),
    control("swap-sides", "Swap sides", "Take the other bundle as the recording", swapSides),
    control("change-second", "Other bundle…", "Compare with another bundle", () => picker.click()),
    control("close-comparison", "End comparison", "Close the second bundle", closeComparison),
  );
}

/** What tells apart two files of one name, since a browser does not say which folders they are from. */
function fileFacts(file?: Blob | null): string {
  if (!(file instanceof File)) return "";
  return `${formatSize(file.size)}, ${dateAndTime(new Date(file.lastModified))}`;
}

function sideTitles(): HTMLElement {
  const titles = Object.assign(element("div", "halves"), { id: "compare-sides" });
  watchComparison(["second", "swapped"], () => {
    const parts = SIDES.map((side) => {
      const capture = captureOn(side);
      const open = capture === state.capture ? element("span", "badge", "on the timeline") : "";
      const name = element("strong", "", capture?.name ?? "");
      const namesakes = state.capture?.name === comparison.second?.name;
      return element("p", "", SIDE_NAMES[side], name, namesakes ? fileFacts(capture?.file) : "", open);
    });
    titles.replaceChildren(...parts);
  });
  return titles;
}

/** While the pairs are on screen, the keys that step through packets step through them. */
function stepByKey(event: KeyboardEvent): void {
  const rows = { ArrowUp: -1, ArrowDown: 1, PageUp: -10, PageDown: 10 }[event.key];
  const isTaken = event.defaultPrevented || (event.target as HTMLElement).closest("dialog, select");
  if (!rows || !comparison.shown || isTaken) return;
  event.preventDefault();
  stepPairs(rows);
}

export function startCompare(): void {
  const list = pairList();
  const body = element("div", "body", causeList(), element("div", "both", sideTitles(), list, pairPane()));
  const screen = Object.assign(element("section", "", toolbar(), body), { id: "compare", ariaLabel: "Comparison" });
  const toggle = control("show-compare", "", "Compare with another bundle (V)", toggleComparison);
  byId("transport").before(screen);
  byId("show-share").before(toggle, picker);
  picker.onchange = () => {
    if (picker.files?.[0]) compareWith(picker.files[0]);
    picker.value = "";
  };
  document.addEventListener("keydown", stepByKey);
  watch(["summary"], () => {
    toggle.hidden = !canCompare();
  });
  watchComparison(["second", "shown"], () => {
    const { second, shown } = comparison;
    toggle.textContent = shown ? "Show capture" : second ? "Show comparison" : "Compare…";
    screen.hidden = !shown;
    byId("workspace").classList.toggle("comparing", shown);
    if (shown) update({ wholeWindow: null, packetsShown: true });
    if (shown) list.focus();
  });
  startOffer(compareWith);
  startComparison();
}
