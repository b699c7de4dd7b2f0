// The list over the filter box: completions, or whole filters to start from.

import { refresher, state, update } from "../../app/state";
import type { FilterCompletion } from "../../engine/protocol";
import { byId, element } from "../../ui/dom";
import { remembered } from "./memory";

const EXAMPLES = [
  "chat -moderation",
  'fields contains "hello"',
  "fields.health < 2",
  "toServer and t > 1:30",
  'status != "exact"',
];

const input = byId<HTMLInputElement>("filter");
const list = byId("filter-offers");
let shown = { offers: [] as FilterCompletion[], start: 0, end: 0, whole: false };
let chosen = -1;
/** The completions on their way. A Tab that comes before them takes the first, and does not leave the box. */
let awaited: { tabbed: boolean } | undefined;

function draw(): void {
  const lines = shown.offers.map((offer, place) => {
    const line = element("div", "", element("code", "", offer.text), element("span", "", offer.help));
    line.role = "option";
    line.id = `filter-offer-${place}`;
    line.ariaSelected = String(place === chosen);
    line.onclick = () => accept(offer);
    return line;
  });
  list.replaceChildren(...lines);
  list.hidden = lines.length === 0;
  const box = input.getBoundingClientRect();
  list.style.left = `${box.left}px`;
  list.style.bottom = `${innerHeight - box.top + 4}px`;
  input.ariaExpanded = String(!list.hidden);
  input.setAttribute("aria-activedescendant", lines[chosen]?.id ?? "");
  lines[chosen]?.scrollIntoView({ block: "nearest" });
}

function show(what: typeof shown): void {
  awaited = undefined;
  shown = what;
  chosen = -1;
  draw();
}

export const hideOffers = () => show({ offers: [], start: 0, end: 0, whole: false });

export function offerFilters(): void {
  const { saved, recent } = remembered();
  const labelled = (help: string, filters: string[]) => filters.map((text) => ({ text, help }));
  const offers = [...labelled("saved", saved), ...labelled("recent", recent), ...labelled("example", EXAMPLES)];
  input.focus();
  show({
    offers: offers.filter(({ text }, place) => offers.findIndex((other) => other.text === text) === place),
    start: 0,
    end: input.value.length,
    whole: true,
  });
}

const complete = refresher(async (capture) => {
  const end = input.selectionStart ?? input.value.length;
  const text = input.value.slice(0, end);
  const request = awaited;
  if (!request) return;
  const { start, offers } = await capture.ask("complete", { text });
  if (request !== awaited) return;
  const isNew = (offer: FilterCompletion) => offer.text.toLowerCase() !== text.slice(start).toLowerCase();
  show({ offers: offers.some(isNew) ? offers : [], start, end, whole: false });
  if (request.tabbed && offers[0]) accept(offers[0]);
});

export function offerCompletions(): void {
  hideOffers();
  if (document.activeElement !== input || !state.capture) return;
  awaited = { tabbed: false };
  complete();
}

function accept({ text }: FilterCompletion): void {
  const { start, end, whole } = shown;
  const closesQuote = text.endsWith('"') && input.value[end] === '"';
  input.setRangeText(text, start, closesQuote ? end + 1 : end, "end");
  update({ filter: input.value });
  if (!whole && /[ .{]$/.test(text)) offerCompletions();
  else hideOffers();
}

/** Reports whether the list had a use for the key. */
export function offersTake({ key, shiftKey, ctrlKey }: KeyboardEvent): boolean {
  const { offers, whole } = shown;
  const offer = offers[chosen] ?? (key === "Tab" && !whole ? offers[0] : undefined);
  if (key === " " && ctrlKey) offerCompletions();
  else if (key === "Tab" && !shiftKey && awaited) awaited.tabbed = true;
  else if (offers.length === 0) return false;
  else if (key === "Escape") hideOffers();
  else if (offer && !shiftKey && (key === "Tab" || key === "Enter")) accept(offer);
  else if (key === "ArrowDown" || key === "ArrowUp") {
    chosen = (key === "ArrowDown" ? chosen + 1 : Math.max(chosen, 0) - 1 + offers.length) % offers.length;
    draw();
  } else return false;
  return true;
}
