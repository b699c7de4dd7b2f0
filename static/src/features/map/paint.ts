// Paints the map: what stands still onto a canvas that is kept, and the dots and the camera over a copy of that.

import type { ExtraLayers, MapFootprints, MapGround, WorldMap } from "../../engine/protocol";
import { element, penOf } from "../../ui/dom";
import { count } from "../../ui/format";
import type { Place, Sheet } from "./sheet";

type Pen = CanvasRenderingContext2D;

/** Names show on a large map, unless there are more players than this. */
const MOST_NAMED = 30;

/** The ground's darkest and lightest colour. */
const GROUND = { dark: [24, 38, 44, 104, 138, 134], light: [140, 166, 160, 240, 246, 236] };

function colored(colors: string): ImageData {
  const bytes = atob(colors);
  const side = Math.sqrt(bytes.length / 4);
  const image = new ImageData(side, side);
  for (let i = 0; i < bytes.length; i++) image.data[i] = bytes.charCodeAt(i);
  return image;
}

function shaded(shades: string, dark: boolean): ImageData {
  const bytes = atob(shades);
  const side = Math.sqrt(bytes.length);
  const image = new ImageData(side, side);
  const tones = GROUND[dark ? "dark" : "light"];
  for (let i = 0; i < bytes.length; i++) {
    const shade = bytes.charCodeAt(i);
    if (shade === 0) continue;
    for (let channel = 0; channel < 3; channel++) {
      const low = tones[channel] ?? 0;
      image.data[4 * i + channel] = low + (((tones[channel + 3] ?? 0) - low) * shade) / 255;
    }
    image.data[4 * i + 3] = 255;
  }
  return image;
}

function pictureOf({ shades, colors }: MapGround, dark: boolean): HTMLCanvasElement {
  const image = colors ? colored(colors) : shaded(shades, dark);
  const picture = Object.assign(element("canvas", ""), { width: image.width, height: image.height });
  penOf(picture)?.putImageData(image, 0, 0);
  return picture;
}

function paintWalks(pen: Pen, sheet: Sheet, { walks }: MapFootprints): void {
  pen.lineWidth = 1.5;
  for (const [color, legs] of Object.entries(walks)) {
    const pixelAt = (i: number) => sheet.pixelOf([legs[i] ?? 0, legs[i + 1] ?? 0]);
    pen.strokeStyle = color;
    // A stroke for each, since one path that crosses itself thousands of times is slow to fill.
    for (let i = 0; i < legs.length; i += 4) {
      pen.beginPath();
      pen.moveTo(...pixelAt(i));
      pen.lineTo(...pixelAt(i + 2));
      pen.stroke();
    }
  }
}

function paintDeaths(pen: Pen, sheet: Sheet, { deaths, deathColor }: MapFootprints): void {
  Object.assign(pen, { lineWidth: 2.5, strokeStyle: deathColor });
  for (const [x, y] of deaths.map((place) => sheet.pixelOf(place))) {
    pen.beginPath();
    for (const arm of [-5, 5]) {
      pen.moveTo(x - arm, y - 5);
      pen.lineTo(x + arm, y + 5);
    }
    pen.stroke();
  }
}

function disc(pen: Pen, [x, y]: Place, radius: number, color: string): void {
  pen.fillStyle = color;
  pen.beginPath();
  pen.arc(x, y, radius, 0, 2 * Math.PI);
  pen.fill();
}

/** A wedge from the camera, the way that it looks. */
function paintCamera(pen: Pen, sheet: Sheet, { eye, target, yaw }: WorldMap, ink: string): void {
  const [x, y] = sheet.pixelOf(eye);
  const reach = 22 + Math.hypot(eye[0] - target[0], eye[1] - target[1]) * sheet.scale;
  const ahead = -Math.PI / 2 - yaw;
  Object.assign(pen, { fillStyle: ink, globalAlpha: 0.2 });
  pen.beginPath();
  pen.moveTo(x, y);
  pen.arc(x, y, reach, ahead - 0.45, ahead + 0.45);
  pen.fill();
  pen.globalAlpha = 1;
  pen.fillRect(x - 2, y - 2, 4, 4);
}

function paintRuler(pen: Pen, { size, ruler, scale }: Sheet, units: string): void {
  pen.fillRect(6, size - 7, ruler * scale, 1);
  pen.fillText(`${count(ruler)} ${units}`, 6, size - 11);
}

export class MapPainter {
  ground: MapGround | undefined;
  footprints: MapFootprints | undefined;
  private readonly still = element("canvas", "");
  private stillOf: unknown[] = [];
  private groundPicture: { of: MapGround; dark: boolean; canvas: HTMLCanvasElement } | undefined;

  constructor(private readonly canvas: HTMLCanvasElement) {}

  paint(map: WorldMap, sheet: Sheet, layers: ExtraLayers, dark: boolean, withNames: boolean): void {
    const pixels = Math.round(sheet.size * Math.min(devicePixelRatio, 2));
    const wanted = [this.ground, this.footprints, layers, dark, pixels, sheet.left, sheet.top, sheet.scale];
    if (wanted.some((part, i) => part !== this.stillOf[i])) this.paintStill(sheet, pixels, layers, dark);
    this.stillOf = wanted;

    const pen = this.freshPen(this.canvas, sheet, pixels);
    if (!pen) return;
    const { color: ink, fontFamily } = getComputedStyle(this.canvas);
    pen.drawImage(this.still, 0, 0, sheet.size, sheet.size);
    paintCamera(pen, sheet, map, ink);
    pen.font = `10px ${fontFamily}`;
    paintRuler(pen, sheet, map.units);
    const named = withNames && map.dots.filter(({ player }) => player).length <= MOST_NAMED;
    pen.font = `600 11px ${fontFamily}`;
    for (const { at, color, player, followed } of map.dots) {
      const [x, y] = sheet.pixelOf(at);
      if (player) disc(pen, [x, y], followed ? 5.5 : 4, ink);
      if (player && named) pen.fillText(player, x + 8, y + 4);
      disc(pen, [x, y], player ? (followed ? 4 : 3.2) : withNames ? 1.8 : 1.1, color);
    }
  }

  private freshPen(canvas: HTMLCanvasElement, sheet: Sheet, pixels: number): Pen | null {
    canvas.width = canvas.height = pixels;
    const pen = penOf(canvas);
    pen?.scale(pixels / sheet.size, pixels / sheet.size);
    return pen;
  }

  private paintStill(sheet: Sheet, pixels: number, layers: ExtraLayers, dark: boolean): void {
    const pen = this.freshPen(this.still, sheet, pixels);
    const { ground, footprints } = this;
    if (!pen) return;
    if (ground) {
      if (this.groundPicture?.of !== ground || this.groundPicture.dark !== dark)
        this.groundPicture = { of: ground, dark, canvas: pictureOf(ground, dark) };
      const side = ground.side * sheet.scale;
      pen.imageSmoothingEnabled = !ground.colors || sheet.scale < 2; // blocks stay square
      pen.drawImage(this.groundPicture.canvas, ...sheet.pixelOf(ground.corner), side, side);
    }
    pen.lineCap = "round";
    if (footprints && layers.walks) paintWalks(pen, sheet, footprints);
    if (footprints && layers.deaths) paintDeaths(pen, sheet, footprints);
  }
}
