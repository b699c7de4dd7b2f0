// Which part of the world the map shows. Its x is the world's x, and its y the world's z, as from the top-down camera.

export type Place = [number, number];

/** A map shows at least this many world units. */
const NARROWEST = 60;
const MARGIN = 1.12;

export class Sheet {
  readonly left: number;
  readonly top: number;
  /** Pixels for a world unit. */
  readonly scale: number;
  /** Of the zooms asked for, as many as are of use. */
  readonly zoom: number;

  /** Fits a box into a square. Each zoom halves what shows, around a place but never past the box. */
  constructor(
    [left, top, right, bottom]: [number, number, number, number],
    readonly size: number,
    zoom: number,
    around: Place,
  ) {
    const whole = Math.max(right - left, bottom - top, NARROWEST) * MARGIN;
    this.zoom = Math.max(0, Math.min(zoom, Math.floor(Math.log2(whole / NARROWEST))));
    const side = whole / 2 ** this.zoom;
    const room = (whole - side) / 2;
    const start = (middle: number, wanted: number) =>
      middle + Math.max(-room, Math.min(room, wanted - middle)) - side / 2;
    // In steps, so that the map stands still while a player walks.
    const stepped = (at: number) => Math.round(at / (side / 4)) * (side / 4);
    this.left = start((left + right) / 2, stepped(around[0]));
    this.top = start((top + bottom) / 2, stepped(around[1]));
    this.scale = size / side;
  }

  pixelOf([x, z]: Place): Place {
    return [(x - this.left) * this.scale, (z - this.top) * this.scale];
  }

  placeOf([x, y]: Place): Place {
    return [this.left + x / this.scale, this.top + y / this.scale];
  }

  /** A round number of world units that takes up to a third of the width. */
  get ruler(): number {
    const most = this.size / 3 / this.scale;
    const power = 10 ** Math.floor(Math.log10(most));
    return power * ([5, 2].find((factor) => factor * power <= most) ?? 1);
  }
}
