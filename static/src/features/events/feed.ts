// A list of what a scan in the engine found, a page at a time. Its lines wrap, so it is not a VirtualList.

import { refresher, state, watch } from "../../app/state";
import type { EventListing, ListingRequest } from "../../engine/protocol";
import type { Capture } from "../../engine/workers";
import { button, element } from "../../ui/dom";
import { count } from "../../ui/format";
import { redraw } from "../../ui/redraw";
import { askInTurn } from "../follow/turns";

type Listing<Item> = Pick<EventListing, "done" | "progress" | "total"> & { items: Item[] };

const PAGE = 200;

export class Feed<Item> {
  readonly list = element("ul", "feed");
  readonly footer = element("div", "feed-footer");
  private readonly status = Object.assign(element("span", ""), { role: "status" });
  private readonly earlier = button("", () => this.turnTo(this.from - PAGE), "Earlier");
  private readonly later = button("", () => this.turnTo(this.from + PAGE), "Later");
  private from = 0;
  /** What each line on screen was made from. */
  private drawn: string[] = [];

  readonly refresh = refresher(async (capture) => {
    if (!this.source.isShown()) return;
    const { from } = this;
    const ask = () => this.source.ask(capture, { from, count: PAGE });
    const { done, progress, total, items } = await askInTurn(capture, ask, (done) => this.showProgress(done));
    if (capture !== state.capture) return;
    if (done && from >= total && from > 0) return this.restart();
    redraw(this.list, () => this.draw(items));
    this.earlier.hidden = this.later.hidden = total <= PAGE;
    this.earlier.disabled = from === 0;
    this.later.disabled = from + PAGE >= total;
    if (!done) this.showProgress(progress);
    else if (total > PAGE)
      this.status.textContent = `${count(from + 1)}–${count(from + items.length)} of ${count(total)}`;
    else this.status.textContent = this.source.describe(total);
    if (!done && state.summary?.done) this.refresh();
  });

  constructor(
    private readonly source: {
      isShown(): boolean;
      ask(capture: Capture, part: ListingRequest): Promise<Listing<Item>>;
      /** A line must be a button. */
      line(item: Item): HTMLElement;
      describe(total: number): string;
    },
  ) {
    this.footer.append(this.status, this.earlier, this.later);
    walkWithArrows(this.list);
    watch(["capture"], () => {
      redraw(this.list, () => this.draw([]));
      this.restart();
    });
    watch(["summary", "tab", "wallClock"], this.refresh);
  }

  restart(): void {
    this.turnTo(0);
  }

  /** Goes to the list's one stop of the Tab key. */
  focus(): void {
    this.list.querySelector<HTMLElement>('[tabindex="0"]')?.focus();
  }

  private turnTo(from: number): void {
    this.from = Math.max(from, 0);
    this.list.scrollTop = 0;
    this.refresh();
  }

  private showProgress(done: number): void {
    this.status.textContent = `Reading, ${Math.floor(done * 100)}%`;
  }

  /** Keeps the lines up to the first that differs, so that the focus and the scrolling survive a file's growing. */
  private draw(items: Item[]): void {
    const signatures = items.map((item) => JSON.stringify([item, state.wallClock]));
    const differing = signatures.findIndex((signature, i) => signature !== this.drawn[i]);
    const kept = differing < 0 ? items.length : differing;
    this.drawn = signatures;
    for (const outdated of [...this.list.children].slice(kept)) outdated.remove();
    const lines = items.slice(kept).map((item) => Object.assign(this.source.line(item), { tabIndex: -1 }));
    this.list.append(...lines.map((line) => element("li", "", line)));
    if (!this.list.querySelector('[tabindex="0"]')) this.list.querySelector("button")?.setAttribute("tabindex", "0");
  }
}

/** Makes a list of buttons one stop of the Tab key, within which the arrows move. */
export function walkWithArrows(list: HTMLElement): void {
  const lines = () => [...list.querySelectorAll("button")];
  list.addEventListener("focusin", (event) => {
    if (!(event.target instanceof HTMLButtonElement)) return;
    for (const line of lines()) line.tabIndex = line === event.target ? 0 : -1;
  });
  list.onkeydown = (event) => {
    const all = lines();
    const at = all.indexOf(event.target as HTMLButtonElement);
    const to = { ArrowUp: at - 1, ArrowDown: at + 1, Home: 0, End: all.length - 1 }[event.key];
    if (to === undefined) return;
    event.preventDefault();
    all[to]?.focus();
  };
}

/** A line that is marked once it has been pressed. */
export function feedLine(className: string, run: () => void, ...children: (Node | string)[]): HTMLButtonElement {
  const line = button(
    `feed-line ${className}`,
    () => {
      line.closest(".feed")?.querySelector("[aria-current]")?.removeAttribute("aria-current");
      line.ariaCurrent = "true";
      run();
    },
    ...children,
  );
  return line;
}

export function checkbox(text: Node | string, onChange: () => void): { label: HTMLElement; box: HTMLInputElement } {
  const box = Object.assign(element("input", ""), { type: "checkbox", onchange: onChange });
  return { label: element("label", "feed-choice", box, text), box };
}
