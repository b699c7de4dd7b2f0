// A splitter sets the size of the pane after it, through the CSS variable that it names.
import { clamp, drag } from "../ui/dom";

const SMALLEST = 60;

function startSplitter(splitter: HTMLElement): void {
  const pane = splitter.nextElementSibling as HTMLElement;
  const parent = splitter.parentElement as HTMLElement;
  const variable = splitter.dataset.size ?? "";
  const sideways = splitter.ariaOrientation === "vertical";
  const sizeOf = (box: HTMLElement) => (sideways ? box.offsetWidth : box.offsetHeight);
  const along = (event: PointerEvent) => (sideways ? event.clientX : event.clientY);
  const resize = (pixels: number) => {
    const share = Math.round((clamp(pixels, SMALLEST, sizeOf(parent) - 2 * SMALLEST) / sizeOf(parent)) * 1000) / 10;
    parent.style.setProperty(variable, `${share}%`);
    splitter.ariaValueNow = String(share);
  };
  splitter.ariaValueNow = "50";
  splitter.onpointerdown = (start) => {
    const size = sizeOf(pane);
    start.preventDefault();
    drag(splitter, start, (event) => resize(size + along(start) - along(event)));
  };
  splitter.ondblclick = () => parent.style.removeProperty(variable);
  splitter.onkeydown = (event) => {
    const direction = (sideways ? ["ArrowRight", "ArrowLeft"] : ["ArrowDown", "ArrowUp"]).indexOf(event.key);
    if (direction < 0) return;
    event.preventDefault();
    resize(sizeOf(pane) + (direction === 0 ? -24 : 24));
  };
}

export function startSplitters(): void {
  for (const splitter of document.querySelectorAll<HTMLElement>(".splitter")) startSplitter(splitter);
}
