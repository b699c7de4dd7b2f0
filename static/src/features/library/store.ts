// The library's IndexedDB database. docs/formats.md describes what is stored.

const DATABASE = "brickshark-library";
const VERSION = 1;
const STORES = ["captures", "bookmarks", "origins"] as const;

export interface Kept {
  fingerprint: string;
  name: string;
  keptMs: number;
  file: Blob;
}

/** Safari's private windows store no Blob, so there a capture is its bytes. */
type StoredCapture = Kept | (Omit<Kept, "file"> & { bytes: ArrayBuffer });

export interface Bookmark {
  id: number;
  fingerprint: string;
  captureName: string;
  time: number;
  /** The fragment of a view link. */
  view: string;
  note: string;
  /** The paths that the capture was opened from, if it is hosted beside the site. */
  hosted?: string[];
}

export interface Contents {
  captures: Kept[];
  bookmarks: Bookmark[];
  origins: string[];
}

type Stores = Record<(typeof STORES)[number], IDBObjectStore>;

function connect(): Promise<IDBDatabase> {
  return new Promise((resolve, reject) => {
    const opening = indexedDB.open(DATABASE, VERSION);
    opening.onupgradeneeded = () => {
      opening.result.createObjectStore("captures", { keyPath: "fingerprint" });
      opening.result.createObjectStore("bookmarks", { keyPath: "id", autoIncrement: true });
      opening.result.createObjectStore("origins", { keyPath: "origin" });
    };
    opening.onsuccess = () => resolve(opening.result);
    opening.onerror = () => reject(opening.error);
  });
}

/**
 * Resolves once committed, since a full store shows only then. It connects for each use, so that it never holds up
 * another tab's upgrade.
 */
async function transact<T>(mode: IDBTransactionMode, use: (stores: Stores) => T): Promise<T> {
  const database = await connect();
  return new Promise<T>((resolve, reject) => {
    const transaction = database.transaction(STORES, mode);
    const result = use(Object.fromEntries(STORES.map((name) => [name, transaction.objectStore(name)])) as Stores);
    transaction.oncomplete = () => resolve(result);
    transaction.onabort = () => reject(transaction.error);
  }).finally(() => database.close());
}

const write = <T>(use: (stores: Stores) => T) => transact("readwrite", use);

/** Captures that are stored as bytes are read once, since the library is read again at each change. */
const readAsBytes = new Map<IDBValidKey, Kept>();

function asKept(stored: StoredCapture): Kept {
  if ("file" in stored) return stored;
  const { bytes, ...facts } = stored;
  const kept = { ...facts, file: new Blob([bytes]) };
  readAsBytes.set(kept.fingerprint, kept);
  return kept;
}

/** The list is full once the transaction has ended. */
function listCaptures(store: IDBObjectStore): Kept[] {
  const captures: Kept[] = [];
  const keys = store.getAllKeys();
  keys.onsuccess = () => {
    for (const key of readAsBytes.keys()) if (!keys.result.includes(key)) readAsBytes.delete(key);
    captures.push(...readAsBytes.values());
    for (const key of keys.result.filter((key) => !readAsBytes.has(key))) {
      const stored = store.get(key);
      stored.onsuccess = () => captures.push(asKept(stored.result));
    }
  };
  return captures;
}

export async function readAll(): Promise<Contents> {
  const [captures, bookmarks, origins] = await transact(
    "readonly",
    (stores) => [listCaptures(stores.captures), stores.bookmarks.getAll(), stores.origins.getAllKeys()] as const,
  );
  return {
    captures: captures.sort((a, b) => b.keptMs - a.keptMs),
    bookmarks: (bookmarks.result as Bookmark[]).sort((a, b) => a.time - b.time),
    origins: origins.result as string[],
  };
}

/** WebKit has refused a Blob in each of these ways. A transaction that fails can be left without an error. */
const isBlobRefused = (reason: unknown) =>
  reason === null || (reason instanceof DOMException && ["DataCloneError", "UnknownError"].includes(reason.name));

/** shorter is the fingerprint of a copy that this one replaces. */
export async function keep({ file: original, ...facts }: Kept, shorter?: string): Promise<void> {
  // Of a file on disk, Chromium's private windows would store only where it is.
  const file = await new Response(original.stream()).blob().catch(() => {
    throw new DOMException("the file could not be copied", "DataError");
  });
  const put = (stored: StoredCapture) =>
    write(({ captures }) => {
      captures.put(stored);
      if (shorter && shorter !== stored.fingerprint) captures.delete(shorter);
    });
  try {
    await put({ ...facts, file });
  } catch (reason) {
    if (!isBlobRefused(reason)) throw reason;
    await put({ ...facts, bytes: await file.arrayBuffer() });
  }
}

export const removeKept = (fingerprint: string) => write(({ captures }) => captures.delete(fingerprint));

/** Returns its ID. */
export const saveBookmark = async (bookmark: Omit<Bookmark, "id">) =>
  (await write(({ bookmarks }) => bookmarks.add(bookmark))).result as number;

/** A bookmark that another tab has removed stays removed. */
export const saveNote = (id: number, note: string) =>
  write(({ bookmarks }) => {
    const found = bookmarks.get(id);
    found.onsuccess = () => found.result && bookmarks.put({ ...found.result, note });
  });

export const removeBookmark = (id: number) => write(({ bookmarks }) => bookmarks.delete(id));

export const isTrusted = async (origin: string) =>
  (await transact("readonly", ({ origins }) => origins.count(origin))).result > 0;

export const trust = (origin: string) => write(({ origins }) => origins.put({ origin }));

export const distrust = (origin: string) => write(({ origins }) => origins.delete(origin));

/** Deleted whole, which also works on a store that is full, or that a later release has upgraded. */
export function deleteLibrary(): Promise<unknown> {
  return new Promise((resolve, reject) => {
    const deleting = indexedDB.deleteDatabase(DATABASE);
    deleting.onsuccess = resolve;
    deleting.onerror = () => reject(deleting.error);
  });
}
