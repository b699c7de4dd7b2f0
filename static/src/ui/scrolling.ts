import { clamp } from "./dom";

/** Where a list is scrolled to. All is counted in lines. */
export class ScrollPosition {
  total = 0;
  top = 0;

  /** page says how many lines fit. */
  constructor(readonly page: () => number) {}

  /** The lines to draw. */
  get range(): { from: number; count: number } {
    return { from: Math.floor(this.top), count: Math.ceil(this.page()) + 1 };
  }

  /** The scroll bar's place, from 0 to 1. */
  get share(): number {
    return this.top / Math.max(this.maxTop, 1e-9);
  }

  set share(share: number) {
    this.moveTo(share * this.maxTop);
  }

  private get maxTop(): number {
    return Math.max(this.total - this.page(), 0);
  }

  moveTo(line: number): void {
    this.top = clamp(line, 0, this.maxTop);
  }

  /** The nearest top that shows a line and some on either side, or null if they are in view. */
  topToReveal(line: number, margin: number): number | null {
    if (line - margin < this.top) return line - margin;
    const top = line + 1 + margin - this.page();
    return top > this.top ? Math.ceil(top) : null;
  }
}
