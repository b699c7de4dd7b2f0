// A followed capture is unfinished for a moment each time that it grows. What needs it whole takes turns with growing.

let last: Promise<unknown> = Promise.resolve();

export function inTurn<T>(work: () => Promise<T>): Promise<T> {
  const result = last.then(work);
  last = result.catch(() => {});
  return result;
}
