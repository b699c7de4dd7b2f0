// What the Share dialog's parts have in common.

import { sentence } from "../../app/state";
import { byId } from "../../ui/dom";
import { formatSize } from "../../ui/format";
import { inTurn } from "../follow/turns";

export const isChecked = (id: string) => byId<HTMLInputElement>(id).checked;

/** Shows a link in the field NAME-link, for the button NAME-copy. */
export function showLink(name: string, link: string): void {
  const field = byId<HTMLInputElement>(`${name}-link`);
  const copy = byId<HTMLButtonElement>(`${name}-copy`);
  field.value = link;
  field.onfocus = () => field.select();
  copy.disabled = link === "";
  copy.textContent = "Copy link";
  copy.onclick = async () => {
    try {
      await navigator.clipboard.writeText(link);
      copy.textContent = "Copied";
    } catch {
      // Plain HTTP has no clipboard.
      field.focus();
      copy.textContent = "Press Ctrl+C";
    }
  };
}

/** Offers a file through a link element, or with none takes back the last. */
export function offerFile(id: string, file?: Blob, name = ""): void {
  const anchor = byId<HTMLAnchorElement>(id);
  URL.revokeObjectURL(anchor.href);
  anchor.removeAttribute("href");
  anchor.hidden = !file;
  if (!file) return;
  anchor.href = URL.createObjectURL(file);
  anchor.download = name;
  anchor.textContent = `Save ${name} (${formatSize(file.size)})`;
}

/** One run at a time: starting another, or stopping, aborts the last. Failures go into an element. */
export class Task {
  private controller = new AbortController();

  constructor(private readonly problem: HTMLElement) {}

  stop(): void {
    this.controller.abort();
  }

  async run(work: (signal: AbortSignal) => Promise<void>): Promise<void> {
    this.stop();
    this.controller = new AbortController();
    const { signal } = this.controller;
    this.problem.textContent = "";
    try {
      await inTurn(() => work(signal));
    } catch (reason) {
      if (!signal.aborted) this.problem.textContent = sentence((reason as Error).message);
    }
  }
}
