// Ticks, for a game that has them. Packets carry no numbers for them, so they are counted from the capture's start.
import { state } from "./state";

/** In seconds, or 0 if the game has no fixed tick. */
export const tickLength = () => state.summary?.tick ?? 0;

/** A tick's own start must count as that tick, whatever the rounding. */
export const tickAt = (seconds: number) => Math.floor((seconds + 1e-6) / tickLength());
