// The keys of encrypted pcaps. They stay in this tab's memory, and go only to the importer.

import { askSession, countKeys } from "../engine/workers";
import { KEYS } from "./folders";
import { tell } from "./state";

let current: Blob[] = [];

/** The latest file of keys, if there is one. */
export const keyFiles = () => current;

/** By its content, or by its name if no line of it is like a key, so that it gets the message about keys. */
export const isKeyFile = (file: File) =>
  askSession("identify", {}, [file]).then(
    ({ kind }) => kind === "keys",
    () => KEYS.test(file.name),
  );

/** Takes the first file's keys in place of earlier ones, and gives their number. */
export async function takeKeys(file: File, others: File[]): Promise<number> {
  for (const { name } of others)
    tell({ kind: "notice", subject: name, text: `Not used: one file of keys at a time, and ${file.name} came first.` });
  const count = await countKeys(file);
  current = [new Blob([await file.arrayBuffer()])]; // a copy, since the file may change
  return count;
}
