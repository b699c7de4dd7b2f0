// A small chart over time with the playhead on it, for an object's values and for traffic.

import { moment } from "../../app/moments";
import { state, watch } from "../../app/state";
import { clamp, drag, element } from "../../ui/dom";

const SVG = "http://www.w3.org/2000/svg";

export const shortNumber = (value: number) =>
  value.toLocaleString("en-US", {
    maximumSignificantDigits: 3,
    notation: Math.abs(value) < 1e4 ? "standard" : "compact",
  });

export interface Drawing {
  from: number;
  to: number;
  columns: number;
  /** What the top and the bottom stand for. */
  high: string;
  low: string;
  /** SVG path data, in columns across and from 0 at the top to 1 at the bottom. */
  lines: { name: string; path: string }[];
}

export class Chart {
  private readonly picture = document.createElementNS(SVG, "svg");
  private readonly playhead = element("i", "chart-playhead");
  private readonly area = element("div", "chart-area", this.picture, this.playhead);
  private readonly scale = element("div", "chart-scale");
  private readonly axis = element("div", "chart-axis");
  readonly box = element("div", "chart", this.scale, this.area, this.axis);
  private from = 0;
  private to = 0;

  constructor(choose: (time: number) => void) {
    this.picture.setAttribute("preserveAspectRatio", "none");
    const point = (event: PointerEvent) => {
      const { left, width } = this.area.getBoundingClientRect();
      choose(this.from + clamp((event.clientX - left) / width, 0, 1) * (this.to - this.from));
    };
    this.area.onpointerdown = (event) => {
      event.preventDefault();
      point(event);
      drag(this.area, event, point);
    };
    watch(["time"], () => this.placePlayhead());
  }

  draw({ from, to, columns, high, low, lines }: Drawing): void {
    Object.assign(this, { from, to });
    this.picture.setAttribute("viewBox", `0 0 ${columns} 1`);
    this.picture.replaceChildren(
      ...lines.map(({ path }, i) => {
        const line = document.createElementNS(SVG, "path");
        line.setAttribute("class", `line-${i}`);
        line.setAttribute("d", path);
        return line;
      }),
    );
    this.scale.replaceChildren(element("span", "", high), element("span", "", low));
    const legend = lines.map(({ name }, i) => element("b", `line-${i}`, name));
    this.axis.replaceChildren(moment(from, 0), element("span", "", ...legend), moment(to, 0));
    this.placePlayhead();
  }

  private placePlayhead(): void {
    const share = (state.time - this.from) / (this.to - this.from);
    this.playhead.hidden = !(share >= 0 && share <= 1);
    this.playhead.style.left = `${share * 100}%`;
  }
}
