import { element, wheelPixels } from "./dom";
import { ScrollPosition } from "./scrolling";

// Browsers cap an element's height, Firefox at about 17 million pixels.
const MAX_HEIGHT = 4_000_000;

/**
 * A scrolling list that holds only the lines on screen. Its position is kept in lines, so it reaches every one of
 * them however many there are; past MAX_HEIGHT the scroll bar is only a scaled picture of that position.
 */
export class VirtualList {
  private readonly window = element("div", "virtual-window");
  private readonly lines = element("div", "");
  private readonly spacer = element("div", "", this.window);
  private readonly position = new ScrollPosition(() => this.page);
  private drawnFrom = 0;
  private ownScrollTop = 0;

  constructor(
    private readonly scroller: HTMLElement,
    private readonly lineHeight: number,
    private readonly onScroll: (byUser: boolean) => void,
  ) {
    this.window.append(this.lines);
    scroller.append(this.spacer);
    scroller.onscroll = () => this.noticeUserScroll();
    scroller.addEventListener(
      "wheel",
      (event) => {
        if (this.position.total * lineHeight <= MAX_HEIGHT) return;
        event.preventDefault();
        this.scrollTo(this.position.top + wheelPixels(event) / lineHeight);
        this.scrolled(true);
      },
      { passive: false },
    );
    new ResizeObserver(() => {
      this.window.style.height = `${scroller.clientHeight}px`;
      this.scrollTo(this.position.top);
      this.scrolled(false);
    }).observe(scroller);
  }

  /** How many lines fit. */
  get page(): number {
    return this.scroller.clientHeight / this.lineHeight;
  }

  get range() {
    return this.position.range;
  }

  private get maxScrollTop(): number {
    return this.scroller.scrollHeight - this.scroller.clientHeight;
  }

  /** The scroll event comes a frame late, so call this before deciding to scroll. */
  noticeUserScroll(): void {
    if (Math.abs(this.scroller.scrollTop - this.ownScrollTop) < 1) return;
    this.ownScrollTop = this.scroller.scrollTop;
    this.position.share = this.ownScrollTop / Math.max(this.maxScrollTop, 1);
    this.scrolled(true);
  }

  setTotal(total: number): void {
    if (total === this.position.total) return;
    this.position.total = total;
    this.spacer.style.height = `${Math.min(total * this.lineHeight, MAX_HEIGHT)}px`;
    this.scrollTo(this.position.top);
  }

  scrollTo(line: number): void {
    this.position.moveTo(line);
    this.scroller.scrollTop = this.position.share * this.maxScrollTop;
    this.ownScrollTop = this.scroller.scrollTop;
  }

  /** Scrolls as little as brings a line into view, with some lines on either side. */
  reveal(line: number, margin = 0): void {
    const top = this.position.topToReveal(line, margin);
    if (top !== null) this.scrollTo(top);
  }

  draw(from: number, lines: HTMLElement[]): void {
    this.drawnFrom = from;
    this.lines.replaceChildren(...lines);
    this.place();
  }

  private scrolled(byUser: boolean): void {
    this.place();
    this.onScroll(byUser);
  }

  // Lines from too far away stay where they are until their replacements come, which is calmer than a blank.
  private place(): void {
    const offset = this.drawnFrom - this.position.top;
    this.lines.style.translate = `0 ${Math.abs(offset) < 3 ? Math.round(offset * this.lineHeight) : 0}px`;
  }
}
