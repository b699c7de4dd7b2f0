import type { PlotLine } from "../../engine/protocol";
import { type Drawing, shortNumber } from "./chart";

/** Draws steps, since a value stands until it is sent again. */
export function stepped(lines: PlotLine[], from: number, to: number, columns: number): Drawing {
  const strokes = lines.flatMap((line) => line.strokes);
  const high = Math.max(...strokes.map((stroke) => stroke.high));
  const low = Math.min(...strokes.map((stroke) => stroke.low));
  const y = (value: number) => (high === low ? 0.5 : (high - value) / (high - low));
  const path = (line: PlotLine) => {
    let data = "";
    let open = false;
    for (const stroke of line.strokes) {
      data += open ? `H${stroke.column}V${y(stroke.high)}` : `M${stroke.column} ${y(stroke.high)}`;
      data += `V${y(stroke.low)}V${y(stroke.last)}`;
      open = !stroke.ends;
    }
    return open ? `${data}H${columns}` : data;
  };
  const scale = strokes.length > 0 ? { high: shortNumber(high), low: shortNumber(low) } : { high: "", low: "" };
  return { from, to, columns, ...scale, lines: lines.map((line) => ({ name: line.name, path: path(line) })) };
}
