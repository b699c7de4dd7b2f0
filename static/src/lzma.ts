// Reads the .lzma files of static/sitegen/lzma: a stated size, and literals with only the byte before as context.

// Where each kind of odds starts, in the one array that holds them all.
const IS_COPY = 0;
const IS_REPEAT = 12;
const NOT_FIRST = 24;
const NOT_SECOND = 36;
const NOT_THIRD = 48;
const IS_LONG = 60;
const SLOTS = 72;
const NEAR = SLOTS + 4 * 64;
const ALIGN = NEAR + 115;
const FRESH_LENGTHS = ALIGN + 16;
const REPEAT_LENGTHS = FRESH_LENGTHS + 274;
const LITERALS = REPEAT_LENGTHS + 274;

const CONTEXT_BITS = 4;
const HEADER = 14;
const FIRST_STATE_AFTER_COPY = 7;

/** The range decoder. Its two numbers are unsigned, but kept in signed 32 bits, which engines never box. */
class Bits {
  private readonly odds = new Uint16Array(LITERALS + (0x300 << CONTEXT_BITS)).fill(1024);
  private readonly numbers = new Int32Array([-1, 0]);
  private at = HEADER + 4;

  constructor(private readonly file: DataView) {
    this.numbers[1] = file.getInt32(HEADER);
  }

  private split(bound: number): number {
    let width = this.numbers[0] as number;
    let code = this.numbers[1] as number;
    const bit = code >>> 0 < bound >>> 0 ? 0 : 1;
    width = bit ? (width - bound) | 0 : bound;
    code = bit ? (code - bound) | 0 : code;
    const narrow = width >>> 24 === 0;
    this.numbers[0] = narrow ? width << 8 : width;
    this.numbers[1] = narrow ? (code << 8) | this.file.getUint8(this.at++) : code;
    return bit;
  }

  bit(place: number): number {
    const odds = this.odds[place] as number;
    const bit = this.split(Math.imul((this.numbers[0] as number) >>> 11, odds));
    this.odds[place] = bit ? odds - (odds >> 5) : odds + ((2048 - odds) >> 5);
    return bit;
  }

  private even(): number {
    const half = (this.numbers[0] as number) >>> 1;
    this.numbers[0] = half << 1;
    return this.split(half);
  }

  private tree(place: number, size: number): number {
    let node = 1;
    while (node >> size === 0) node = (node << 1) | this.bit(place + node);
    return node - (1 << size);
  }

  private lowBitFirst(place: number, size: number): number {
    const reversed = this.tree(place, size);
    let value = 0;
    for (let i = 0; i < size; i++) value = (value << 1) | ((reversed >> i) & 1);
    return value;
  }

  /** expected is the byte that a copy just before would have gone on with, or -1. */
  literal(before: number, expected: number): number {
    const place = LITERALS + 0x300 * (before >> (8 - CONTEXT_BITS));
    let node = 1;
    for (let agreeing = expected < 0 ? 0 : 0x100; node < 0x100; ) {
      expected <<= 1;
      const bit = this.bit(place + agreeing + (expected & agreeing) + node);
      node = (node << 1) | bit;
      agreeing &= ~(expected ^ (bit << 8));
    }
    return node & 0xff;
  }

  length(place: number): number {
    if (!this.bit(place)) return 2 + this.tree(place + 2, 3);
    return this.bit(place + 1) ? 18 + this.tree(place + 18, 8) : 10 + this.tree(place + 10, 3);
  }

  distance(length: number): number {
    const slot = this.tree(SLOTS + 64 * Math.min(length - 2, 3), 6);
    if (slot < 4) return slot + 1;
    const size = (slot >> 1) - 1;
    let distance = (2 | (slot & 1)) << size;
    if (slot < 14) return distance + this.lowBitFirst(NEAR + distance - slot, size) + 1;
    for (let i = size - 1; i >= 4; i--) distance |= this.even() << i;
    return distance + this.lowBitFirst(ALIGN, 4) + 1;
  }
}

export function unpack(packed: ArrayBuffer): Uint8Array<ArrayBuffer> {
  const file = new DataView(packed);
  if (file.byteLength < HEADER || file.getUint8(0) !== CONTEXT_BITS) throw new Error("the host sent something else");
  const out = new Uint8Array(file.getUint32(5, true));
  const bits = new Bits(file);
  let [state, first, second, third, fourth] = [0, 1, 1, 1, 1];
  for (let at = 0; at < out.length; ) {
    const afterCopy = state >= FIRST_STATE_AFTER_COPY;
    if (!bits.bit(IS_COPY + state)) {
      out[at] = bits.literal(at > 0 ? (out[at - 1] as number) : 0, afterCopy ? (out[at - first] as number) : -1);
      at++;
      state = state < 4 ? 0 : state - (state < 10 ? 3 : 6);
      continue;
    }
    let length = 1;
    let distance = first;
    const repeats = bits.bit(IS_REPEAT + state);
    if (!repeats) {
      length = bits.length(FRESH_LENGTHS);
      distance = bits.distance(length);
      fourth = third;
      third = second;
      second = first;
    } else if (bits.bit(NOT_FIRST + state)) {
      distance = second;
      if (bits.bit(NOT_SECOND + state)) {
        distance = third;
        if (bits.bit(NOT_THIRD + state)) {
          distance = fourth;
          fourth = third;
        }
        third = second;
      }
      second = first;
      length = bits.length(REPEAT_LENGTHS);
    } else if (bits.bit(IS_LONG + state)) {
      length = bits.length(REPEAT_LENGTHS);
    }
    first = distance;
    if (afterCopy) state = repeats ? 11 : 10;
    else state = !repeats ? 7 : length > 1 ? 8 : 9;
    for (const end = at + length; at < end; at++) out[at] = out[at - distance] as number;
  }
  return out;
}
