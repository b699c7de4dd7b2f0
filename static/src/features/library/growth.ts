// Which copy holds what a bookmark or a link is to. A file that has grown holds all of its shorter selves.
import { state } from "../../app/state";
import { askSession } from "../../engine/workers";
import type { Part } from "./parts";

export interface Copy {
  fingerprint: string;
  file?: Blob | undefined;
}

export const copyOnScreen = (): Copy | null =>
  state.summary && { fingerprint: state.summary.fingerprint, file: state.capture?.file };

const answers = new Map<string, boolean>();
let onFound = () => {};

export function watchGrowth(react: () => void): void {
  onFound = react;
}

/** For a longer file the answer is no until the engine has looked. If it is then yes, the watcher is called. */
export function holds({ fingerprint, file }: Copy, part: Part): boolean {
  if (fingerprint === part.fingerprint) return true;
  if (!file || !(part.size > 0 && part.size <= file.size)) return false;
  const key = `${fingerprint} ${part.fingerprint}`;
  if (!answers.has(key)) {
    answers.set(key, false);
    askSession("fingerprint", {}, [file.slice(0, part.size)]).then(
      (found) => {
        if (found !== part.fingerprint) return;
        answers.set(key, true);
        onFound();
      },
      () => answers.delete(key),
    );
  }
  return answers.get(key) === true;
}
