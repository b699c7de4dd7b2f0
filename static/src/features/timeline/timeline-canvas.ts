import { moment } from "../../app/moments";
import { state } from "../../app/state";
import { type Mark, NONE, type Traffic } from "../../engine/protocol";
import { clamp, penOf } from "../../ui/dom";

export const BUCKET_WIDTH = 3;
const MARGIN = 10;
const MARKS_HEIGHT = 19;
const PIN_HEIGHT = 8;
const AXIS_HEIGHT = 16;
const TICK_STEPS = [
  0.001, 0.002, 0.005, 0.01, 0.02, 0.05, 0.1, 0.2, 0.5, 1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 900, 1800, 3600, 7200,
  21600, 43200, 86400,
];

interface Target {
  mark: Mark;
  left: number;
  right: number;
}

/** Marks above, traffic in the middle, times below. Only the playhead is painted every frame. */
export class TimelineCanvas {
  private readonly backdrop = document.createElement("canvas");
  private from = 0;
  private to = 1;
  private width = 1;
  private height = 1;
  private playheadColor = "";
  private labels: Target[] = [];
  private pins: Target[] = [];

  constructor(private readonly canvas: HTMLCanvasElement) {}

  /** How far across a place is, from 0 to 1. It does not wait for a paint, which can lag while loading. */
  shareAt(x: number): number {
    return clamp((x - MARGIN) / (this.canvas.clientWidth - 2 * MARGIN), 0, 1);
  }

  /** The mark of the label at a place, or those of all the pins near it. */
  marksAt(x: number, y: number): Mark[] {
    const targets = y < MARKS_HEIGHT ? this.labels : y < MARKS_HEIGHT + PIN_HEIGHT ? this.pins : [];
    return targets.filter(({ left, right }) => x >= left && x <= right).map(({ mark }) => mark);
  }

  private xOf(time: number): number {
    return MARGIN + ((time - this.from) / (this.to - this.from)) * (this.width - 2 * MARGIN);
  }

  paint(from: number, to: number, traffic: Traffic): void {
    Object.assign(this, { from, to, width: this.canvas.clientWidth, height: this.canvas.clientHeight });
    for (const canvas of [this.canvas, this.backdrop]) {
      canvas.width = Math.max(Math.round(this.width * devicePixelRatio), 1);
      canvas.height = Math.max(Math.round(this.height * devicePixelRatio), 1);
    }
    const pen = penOf(this.backdrop);
    if (!pen) return;
    const style = getComputedStyle(this.canvas);
    const color = (name: string) => style.getPropertyValue(`--${name}`);
    pen.scale(devicePixelRatio, devicePixelRatio);
    pen.font = `11px ${style.fontFamily}`;
    pen.textBaseline = "middle";
    this.playheadColor = color("text");
    this.paintAxis(pen, color("line"), color("muted"));
    const filtering = traffic.filtered.length > 0;
    this.paintBars(pen, traffic.all, color(filtering ? "line-strong" : "traffic"));
    this.paintBars(pen, traffic.filtered, color("accent"));
    this.paintUnread(pen, color("panel"));
    pen.fillStyle = color("behavior");
    for (const time of traffic.ticks)
      pen.fillRect(Math.round(this.xOf(time)) - 1, this.height - AXIS_HEIGHT - 9, 2, 12);
    this.paintMarks(pen, traffic.marks, color);
    this.paintPlayhead();
  }

  private paintAxis(pen: CanvasRenderingContext2D, lineColor: string, textColor: string): void {
    const wanted = ((this.to - this.from) / Math.max(this.width, 100)) * 90;
    const step = TICK_STEPS.find((candidate) => candidate >= wanted) ?? Math.ceil(wanted / 86400) * 86400;
    // Wall-clock ticks fall on round times of day.
    const shift = state.wallClock ? ((state.summary?.startMs ?? 0) / 1000) % step : 0;
    const decimals = clamp(Math.ceil(-Math.log10(step) - 1e-9), 0, 3);
    for (let tick = Math.ceil((this.from + shift) / step); tick * step - shift <= this.to; tick++) {
      const time = tick * step - shift;
      const [x, label] = [Math.round(this.xOf(time)), moment(time, decimals)];
      pen.fillStyle = lineColor;
      pen.fillRect(x, MARKS_HEIGHT, 1, this.height);
      pen.fillStyle = textColor;
      if (x + pen.measureText(label).width + 4 < this.width)
        pen.fillText(label, x + 4, this.height - AXIS_HEIGHT / 2 + 1);
    }
  }

  // Heights go by the square root, so that a zone load does not flatten everything else.
  private paintBars(pen: CanvasRenderingContext2D, counts: number[], color: string): void {
    const [most, floor] = [Math.max(...counts), this.height - AXIS_HEIGHT];
    const width = (this.width - 2 * MARGIN) / counts.length;
    pen.fillStyle = color;
    counts.forEach((count, i) => {
      const height = count === 0 ? 0 : Math.max(Math.sqrt(count / most) * (floor - MARKS_HEIGHT - 2), 2);
      pen.fillRect(Math.round(MARGIN + i * width), floor - height, BUCKET_WIDTH - 1, height);
    });
  }

  /** Fades the stretch that is only listed so far, which lacks its marks. */
  private paintUnread(pen: CanvasRenderingContext2D, color: string): void {
    const left = Math.max(this.xOf(state.summary?.unreadFrom ?? Number.POSITIVE_INFINITY), 0);
    pen.fillStyle = color;
    pen.globalAlpha = 0.6;
    if (left < this.width) pen.fillRect(left, 0, this.width - left, this.height - AXIS_HEIGHT);
    pen.globalAlpha = 1;
  }

  /** Where a label fits: beside its moment, or else after the one label that is in its way. */
  private placeLabel(x: number, width: number): number | undefined {
    const isFree = (left: number) =>
      left >= 0 &&
      left + width <= this.width &&
      this.labels.every((other) => left > other.right + 2 || left + width < other.left - 2);
    const inTheWay = this.labels.find((other) => x >= other.left - 2 && x <= other.right + 2);
    return [x, x - width, ...(inTheWay ? [inTheWay.right + 3] : [])].find(isFree);
  }

  private paintMarks(pen: CanvasRenderingContext2D, marks: Mark[], color: (name: string) => string): void {
    this.labels = [];
    this.pins = [];
    for (const mark of marks) {
      const x = Math.round(this.xOf(mark.time));
      const width = pen.measureText(mark.label).width + 12;
      const left = this.placeLabel(x, width);
      const isTrouble = mark.player === NONE && !mark.color;
      const isBeside = left === x || left === x - width;
      const top = isBeside ? 2 : MARKS_HEIGHT;
      pen.fillStyle = isTrouble ? color("danger") : mark.color;
      pen.globalAlpha = isTrouble || left !== undefined || mark.player === state.follow ? 1 : 0.6;
      pen.fillRect(x, top, 1, left === undefined && !isTrouble ? PIN_HEIGHT : this.height - AXIS_HEIGHT - top);
      if (!isBeside) this.pins.push({ mark, left: x - 3, right: x + 3 });
      if (left === undefined) continue;
      if (!isBeside) pen.fillRect(x, MARKS_HEIGHT - 1, left + width - x, 1);
      this.labels.push({ mark, left, right: left + width });
      pen.globalAlpha = 0.2;
      pen.fillRect(left, 2, width, MARKS_HEIGHT - 3);
      pen.globalAlpha = 1;
      pen.fillStyle = color(isTrouble ? "danger" : "text");
      pen.fillText(mark.label, left + 6, MARKS_HEIGHT / 2 + 1);
    }
  }

  paintPlayhead(): void {
    const pen = penOf(this.canvas);
    if (!pen) return;
    pen.resetTransform();
    pen.clearRect(0, 0, this.canvas.width, this.canvas.height);
    pen.drawImage(this.backdrop, 0, 0);
    pen.scale(devicePixelRatio, devicePixelRatio);
    const x = this.xOf(state.time);
    pen.fillStyle = this.playheadColor;
    pen.fillRect(x - 1, MARKS_HEIGHT, 2, this.height);
    pen.fill(new Path2D(`M${x - 5} ${MARKS_HEIGHT - 1}h10l-5 7z`));
  }
}
