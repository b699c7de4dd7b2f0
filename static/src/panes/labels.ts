import { byId, element } from "../dom";
import type { Label } from "../protocol";
import { state } from "../state";

const HEIGHT = 19;
// Measuring each label would force a layout every frame.
const widthOf = (label: Label) => Math.min(label.name.length * (label.player ? 7.2 : 6.2) + 14, 190);

const pool: HTMLElement[] = [];

/** Labels come most important first. One that is in the way moves up a little, or is left out. */
export function drawLabels(labels: Label[], width: number, height: number): void {
  const placed: { x: number; y: number; width: number }[] = [];
  for (const label of labels) {
    const box = { x: label.x * width, y: label.y * height, width: widthOf(label) };
    const obstacle = () =>
      placed.find(
        (other) => Math.abs(other.x - box.x) < (other.width + box.width) / 2 && Math.abs(other.y - box.y) < HEIGHT,
      );
    for (let tries = label.player ? 3 : 1; tries > 0; tries--)
      box.y = (obstacle()?.y ?? box.y + HEIGHT + 0.01) - HEIGHT - 0.01;
    if (obstacle()) continue;

    const tag = pool[placed.length] ?? byId("labels").appendChild(element("span", ""));
    pool[placed.length] = tag;
    placed.push(box);
    tag.className = `label${label.player ? " player" : ""}${label.number === state.actor ? " selected" : ""}`;
    if (tag.textContent !== label.name) tag.textContent = label.name;
    tag.style.setProperty("--color", label.color);
    tag.style.translate = `${box.x.toFixed(1)}px ${box.y.toFixed(1)}px`;
  }
  for (const spare of pool.splice(placed.length)) spare.remove();
}
