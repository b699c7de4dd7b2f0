// Saved and recent filters. They are read afresh each time, since other tabs and "forget everything" change them.
import { tellError } from "../../app/state";

const KEY = "brickshark.filters";
const VERSION = 1;
const MOST_RECENT = 20;

interface Memory {
  version: number;
  saved: string[];
  recent: string[];
}

const texts = (list: unknown) => (Array.isArray(list) ? list.filter((text) => typeof text === "string") : []);

export function remembered(): Memory {
  try {
    const { version = VERSION, saved, recent } = JSON.parse(localStorage.getItem(KEY) ?? "{}");
    return { version, saved: texts(saved), recent: texts(recent) };
  } catch {
    return { version: VERSION, saved: [], recent: [] };
  }
}

function store(memory: Memory): void {
  if (memory.version !== VERSION) throw new Error("the saved filters are those of a newer Brickshark");
  localStorage.setItem(KEY, JSON.stringify(memory));
}

export function addRecent(filter: string): void {
  const memory = remembered();
  try {
    store({ ...memory, recent: [filter, ...memory.recent.filter((text) => text !== filter)].slice(0, MOST_RECENT) });
  } catch {
    // Nobody asked for the history, so nobody is told that it cannot be kept.
  }
}

function change(how: (memory: Memory) => Partial<Memory>): void {
  const memory = remembered();
  try {
    store({ ...memory, ...how(memory) });
  } catch (reason) {
    tellError("Filters", reason);
  }
}

export function toggleSaved(filter: string): void {
  change(({ saved }) => ({ saved: saved.includes(filter) ? saved.filter((t) => t !== filter) : [...saved, filter] }));
}

export const forgetRecent = () => change(() => ({ recent: [] }));
