// The filter box. The engine parses and selects; the page asks for slice after slice, and cancels by not asking.

import { addCommand } from "../../app/commands";
import { announce, refresher, state, update, watch } from "../../app/state";
import type { FieldNode, Remark } from "../../engine/protocol";
import type { Capture } from "../../engine/workers";
import { button, byId, element } from "../../ui/dom";
import { addFieldAction, chosenField } from "../packets/detail";
import { captureClock } from "./clock";
import { addRecent, forgetRecent, remembered, toggleSaved } from "./memory";
import { hideOffers, offerCompletions, offerFilters, offersTake } from "./offers";

/** How often progress and more matches are shown. Painting them can take as much time as the filtering. */
const SHOW_MS = 250;
const SCREENFUL = 30;
/** Filtering that will end this soon shows only its result. */
const QUICK_MS = 100;

const input = byId<HTMLInputElement>("filter");
const progress = byId<HTMLProgressElement>("filter-progress");
let sent = { capture: null as Capture | null, text: "", zone: "" };
let listed = "";

/** The filter that the list's rows are of. While the box has a mistake, it is the last without one. */
export const listedFilter = () => listed;

function showRemark(remark: Remark | null, text: string): void {
  const line = byId("filter-remark");
  input.ariaInvalid = String(remark?.mistake ?? false);
  line.hidden = !remark;
  line.className = remark?.mistake ? "mistake" : "";
  line.replaceChildren();
  if (!remark) return;
  const { start, end, near } = remark;
  const place = element(
    "code",
    "",
    (start > 16 ? "…" : "") + text.slice(Math.max(start - 16, 0), start),
    element("mark", "", text.slice(start, Math.min(end, start + 40)) || " "),
  );
  const fix = () => {
    update({ filter: text.slice(0, start) + near + text.slice(end) });
    input.focus();
  };
  line.title = remark.text;
  line.append(
    end > 0 || remark.mistake ? place : "",
    element("span", "", remark.text),
    near && button("", fix, `Use ${near}`),
  );
}

/** Sends the latest filter, and advances it until it has caught up with the records or is replaced. */
const keepUp = refresher(async (capture) => {
  let [shownAt, announcedRows] = [0, -1];
  const startedAt = performance.now();
  const { filter: text } = state;
  const clock = captureClock();
  const zone = JSON.stringify(clock);
  if (capture !== sent.capture || text !== sent.text || zone !== sent.zone) {
    sent = { capture, text, zone };
    update({ filtering: text !== "" });
    await capture.ask("filter", { text, clock });
  } else if (text === "") return;
  for (let done = false; !done; ) {
    const answer = await capture.ask("advanceFilter", {});
    if (text !== state.filter || capture !== state.capture) return;
    ({ done, filter: listed } = answer);
    if (!done && performance.now() - startedAt < QUICK_MS * answer.progress) continue;
    if (done || announcedRows < 0) showRemark(answer.remark, text);
    const fillsList = announcedRows < SCREENFUL && answer.rows > announcedRows;
    if (!done && !fillsList && performance.now() - shownAt < SHOW_MS) continue;
    shownAt = performance.now();
    progress.value = answer.progress;
    progress.hidden = done && !answer.waiting;
    if (done || answer.rows !== announcedRows) {
      announcedRows = answer.rows;
      update({ filtering: !done || answer.incomplete || answer.waiting });
      announce("filter");
    }
  }
});

function remember(): void {
  if (state.filter.trim() && input.ariaInvalid !== "true") addRecent(state.filter.trim());
}

function showSaved(): void {
  const star = byId<HTMLButtonElement>("filter-save");
  const saved = remembered().saved.includes(state.filter.trim());
  star.disabled = state.filter.trim() === "";
  star.ariaPressed = String(saved);
  star.textContent = saved ? "★" : "☆";
}

function save(): void {
  toggleSaved(state.filter.trim());
  showSaved();
}

const grouped = (filter: string, operator: RegExp) => (operator.test(filter) ? `(${filter})` : filter);
const joined = (term: string) => [grouped(state.filter.trim(), /\bor\b|\|\|/i), term].filter(Boolean).join(" and ");
const negated = (term: string) => `not ${grouped(term, / and /)}`;

const waysToFilter: [string, (term: string) => string, boolean][] = [
  ["Filter by this value", (term) => term, false],
  ["Filter by all but this value", negated, false],
  ["Add to the filter: and this value", joined, true],
  ["Add to the filter: and not this value", (term) => joined(negated(term)), true],
  ["Add to the filter: or this value", (term) => `${state.filter.trim()} or ${term}`, true],
];

function addFieldFilters(): void {
  for (const [name, write, adds] of waysToFilter) {
    const available = (field?: FieldNode) => Boolean(field?.filter) && (!adds || state.filter.trim() !== "");
    const run = (field?: FieldNode) => {
      update({ filter: write(field?.filter ?? "") });
      addRecent(state.filter);
    };
    addFieldAction({ name, run, available });
    addCommand({ name, run: () => run(chosenField()), available: () => available(chosenField()) });
  }
}

export function startFilter(): void {
  input.oninput = () => {
    if (input.value === "" && document.activeElement === input) offerFilters();
    else offerCompletions();
    update({ filter: input.value });
  };
  input.onfocus = () => {
    if (input.value === "") offerFilters();
  };
  input.onblur = () => {
    hideOffers();
    remember();
  };
  input.onkeydown = (event) => {
    if (event.isComposing) return;
    if (event.altKey && event.key === "ArrowDown") offerFilters();
    else if (event.altKey && event.key === "Enter") byId("filter-remark").querySelector("button")?.click();
    else if (!offersTake(event)) {
      if (event.key === "Enter" || (event.key === "Escape" && input.value === "")) byId("rows").focus();
      return;
    }
    event.preventDefault();
  };
  // The box keeps the focus.
  byId("filter-offers").onmousedown = (event) => event.preventDefault();
  byId("filter-list").onclick = offerFilters;
  byId("filter-save").onclick = save;

  let watched = "";
  watch(["filter"], () => {
    if (input.value !== state.filter) {
      input.value = state.filter;
      hideOffers();
    }
    showSaved();
    if (state.filter !== watched) keepUp();
    watched = state.filter;
  });
  watch(["capture", "summary"], keepUp);

  const hasFilter = () => state.filter.trim() !== "";
  addCommand({ name: "Clear the filter", run: () => update({ filter: "" }), available: hasFilter });
  addCommand({ name: "Save the filter, or forget it", run: save, available: hasFilter });
  addCommand({ name: "Show saved and recent filters", run: offerFilters });
  addCommand({ name: "Forget recent filters", run: forgetRecent, withoutCapture: true });
  addFieldFilters();
}
