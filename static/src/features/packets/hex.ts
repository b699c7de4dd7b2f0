import { clamp, element } from "../../ui/dom";
import { VirtualList } from "../../ui/virtual";

const LINE_HEIGHT = 18;
const SECRET = "**";

/** A packet's bytes, with one range of bits lit. */
export class HexPane {
  private readonly list: VirtualList;
  private hex = "";
  private start = 0;
  private end = 0;

  constructor(
    private readonly pane: HTMLElement,
    onByte: (offset: number) => void,
  ) {
    this.list = new VirtualList(pane, LINE_HEIGHT, () => this.draw());
    pane.onclick = (event) => {
      const { offset } = (event.target as HTMLElement).dataset;
      if (offset) onByte(Number(offset));
    };
  }

  private get perLine(): number {
    return this.pane.offsetWidth >= 500 ? 16 : 8;
  }

  show(hex: string): void {
    this.hex = hex;
    this.list.scrollTo(0);
    this.light(0, 0, false);
  }

  light(start: number, end: number, reveal: boolean): void {
    [this.start, this.end] = [start, end];
    if (reveal && end > start) {
      const lineOf = (bit: number) => Math.floor(bit / 8 / this.perLine);
      this.list.reveal(lineOf(end - 1));
      this.list.reveal(lineOf(start));
    }
    this.draw();
  }

  private cell(offset: number, text: string, secret: boolean): HTMLElement {
    const cell = element("span", secret ? "secret" : "", text);
    cell.dataset.offset = String(offset);
    if (secret) cell.title = "A password or key, which is never shown";
    const [from, to] = [this.start, this.end].map((bit) => clamp(bit - offset * 8, 0, 8) / 8) as [number, number];
    if (to > from) {
      cell.classList.add("lit");
      cell.style.setProperty("--from", `${from * 100}%`);
      cell.style.setProperty("--to", `${to * 100}%`);
    }
    return cell;
  }

  private line(first: number): HTMLElement {
    const [bytes, text] = [element("span", "bytes"), element("span", "text")];
    for (let offset = first; offset < Math.min(first + this.perLine, this.hex.length / 2); offset++) {
      const digits = this.hex.slice(2 * offset, 2 * offset + 2);
      const [secret, value] = [digits === SECRET, Number.parseInt(digits, 16)];
      const cell = this.cell(offset, secret ? "••" : digits, secret);
      cell.classList.toggle("zero", value === 0);
      bytes.append(cell);
      text.append(this.cell(offset, value >= 32 && value < 127 ? String.fromCharCode(value) : "·", secret));
    }
    return element("div", "hex-line", element("span", "offset", first.toString(16).padStart(4, "0")), bytes, text);
  }

  private draw(): void {
    const total = Math.ceil(this.hex.length / 2 / this.perLine);
    this.pane.style.setProperty("--per-line", String(this.perLine));
    this.list.setTotal(total);
    const { from, count } = this.list.range;
    const length = clamp(total - from, 0, count);
    this.list.draw(
      from,
      Array.from({ length }, (_, i) => this.line((from + i) * this.perLine)),
    );
  }
}
