import { duration } from "../../app/actions";
import { state } from "../../app/state";
import { button, clamp, element } from "../../ui/dom";
import { elapsed } from "../../ui/format";

/** Reads seconds, m:ss or h:mm:ss, with a decimal point or comma. */
function parseTime(text: string): number {
  if (!/^(\d+:){0,2}\d+([.,]\d*)?$/.test(text.trim())) {
    throw new Error(`“${text}” is not a time; write it as 1:23.5, or in seconds`);
  }
  return text
    .replace(",", ".")
    .split(":")
    .reduce((sum, part) => sum * 60 + Number(part), 0);
}

/** Throws what is wrong with it. The end takes in all of its last millisecond, as the list shows times. */
export function parseRange(fromText: string, toText: string, end: number): { from: number; to: number } {
  const [from, to] = [parseTime(fromText), parseTime(toText)];
  if (from > end) throw new Error(`the capture ends at ${elapsed(end, 3)}, before the range starts`);
  if (to < from) throw new Error("the range ends before it starts");
  return { from, to: Math.min(to + 0.000999, end) };
}

/** Two times that can be typed, or taken from the playhead or the timeline's zoom. */
export class RangeFields {
  private readonly from = this.field("from");
  private readonly to = this.field("to");
  private readonly zoom = button("use-zoom", () => this.take(...(state.zoom ?? [0, duration()])));

  constructor(
    place: HTMLElement,
    private readonly onChange: () => void,
  ) {
    const fromPlayhead = (input: HTMLInputElement) => {
      const use = () => {
        input.value = elapsed(state.time, 3);
        onChange();
      };
      const made = button(`${input.name}-playhead`, use, "Playhead");
      made.ariaLabel = `Set “${input.name}” to the playhead`;
      return made;
    };
    place.append(
      element("label", "", "From", this.from),
      fromPlayhead(this.from),
      element("label", "", "to", this.to),
      fromPlayhead(this.to),
      this.zoom,
    );
  }

  set(from: number, to: number): void {
    this.from.value = elapsed(clamp(from, 0, duration()), 3);
    this.to.value = elapsed(clamp(to, 0, duration()), 3);
  }

  refresh(): void {
    this.zoom.textContent = state.zoom ? "Timeline's zoom" : "Whole capture";
  }

  read() {
    return parseRange(this.from.value, this.to.value, duration());
  }

  private take(from: number, to: number): void {
    this.set(from, to);
    this.onChange();
  }

  private field(name: string): HTMLInputElement {
    const input = Object.assign(element("input", "time"), { type: "text", name, autocomplete: "off" });
    input.oninput = () => this.onChange();
    return input;
  }
}
