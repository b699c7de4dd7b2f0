// A followed capture is unfinished for a moment each time that it grows. What needs it whole takes turns with growing.

import { state } from "../../app/state";
import type { Capture } from "../../engine/workers";

let last: Promise<unknown> = Promise.resolve();

export function inTurn<T>(work: () => Promise<T>): Promise<T> {
  const result = last.then(work);
  last = result.catch(() => {});
  return result;
}

/** A followed capture is soon whole again, and work in turn waits for that. */
export const isWholeInTurn = () => state.summary?.done === true || state.capture?.followed === true;

/**
 * Asks for one slice of work that starts over when the file grows. In a followed capture it might never end so, and
 * there this asks to the end in one turn.
 */
export function askInTurn<Answer extends { done: boolean; progress: number } | null>(
  capture: Capture,
  ask: () => Promise<Answer>,
  onProgress: (done: number) => void,
): Promise<Answer> {
  if (!capture.followed) return ask();
  return inTurn(async () => {
    let answer = await ask();
    while (answer?.done === false && capture === state.capture && state.summary?.done) {
      onProgress(answer.progress);
      answer = await ask();
    }
    return answer;
  });
}
