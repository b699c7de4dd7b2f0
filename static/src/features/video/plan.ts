// How many frames a video has, and how many bits they may take.

export const FRAMES_PER_SECOND = 30;
/** What Discord takes from anyone. */
export const DISCORD_BYTES = 10_000_000;

const MOST_SECONDS = 300;
/** Encoders miss their bitrate, so this leaves room. */
const AIMED_BYTES = 8_000_000;
const LOWEST_BITRATE = 1_000_000;
const HIGHEST_BITRATE = 2_100_000;
/** H.264 encodes squares of this many pixels a side. */
const BLOCK_SIDE = 16;

/** Throws what is wrong with the range. */
export function countFrames(from: number, to: number): number {
  const frames = Math.round((to - from) * FRAMES_PER_SECOND);
  if (frames < 1) throw new Error("the range is too short for a video");
  if (frames > MOST_SECONDS * FRAMES_PER_SECOND) {
    throw new Error(`a video can be ${MOST_SECONDS / 60} minutes long at most; choose a shorter range`);
  }
  return frames;
}

const fittingBitrate = (frames: number) => Math.floor((AIMED_BYTES * 8 * FRAMES_PER_SECOND) / frames);

/** A longer video gets fewer bits, until they would be too few to watch. */
export const bitrateFor = (frames: number) =>
  Math.min(Math.max(fittingBitrate(frames), LOWEST_BITRATE), HIGHEST_BITRATE);

export interface Quality {
  width: number;
  height: number;
  bitrate: number;
}

/**
 * For another try, if a video that was meant to fit Discord does not. An encoder will only blur so far, whatever its
 * bitrate, so the picture shrinks too.
 */
export function lowerQuality({ width, height, bitrate }: Quality, frames: number, bytes: number): Quality | undefined {
  if (bytes < DISCORD_BYTES || fittingBitrate(frames) < LOWEST_BITRATE) return undefined;
  const share = AIMED_BYTES / bytes;
  const shrink = (side: number) => Math.max(Math.floor((side * Math.sqrt(share)) / BLOCK_SIDE), 1) * BLOCK_SIDE;
  return { width: shrink(width), height: shrink(height), bitrate: Math.floor(bitrate * share) };
}
