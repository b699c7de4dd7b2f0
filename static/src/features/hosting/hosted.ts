// ?open=PATH: files that are hosted beside the site.
import { openDrop } from "../../app/opening";
import { origins } from "../../app/origins";
import { state, tellError, watch } from "../../app/state";
import type { Capture } from "../../engine/workers";

const MOST_FILES = 16;
const MOST_BYTES = 2 ** 30;
const TOO_LARGE = "it is over 1 GiB, the most that a link opens; download it and drop it here";

function resolve(path: string): URL {
  const url = new URL(path, location.href);
  // A blob: URL can have the site's origin too.
  if (url.origin !== location.origin || url.protocol !== location.protocol)
    throw new Error(`only files on ${location.host} open by link; download it and drop it here`);
  return url;
}

function nameOf(url: URL): string {
  const last = url.pathname.split("/").findLast(Boolean) ?? url.host;
  try {
    return decodeURIComponent(last);
  } catch {
    return last;
  }
}

async function readLimited(response: Response): Promise<Blob> {
  if (Number(response.headers.get("Content-Length")) > MOST_BYTES) throw new Error(TOO_LARGE);
  let size = 0;
  const counter = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, stream) {
      size += chunk.length;
      if (size > MOST_BYTES) throw new Error(TOO_LARGE);
      stream.enqueue(chunk);
    },
  });
  return new Response(response.body?.pipeThrough(counter)).blob().catch(() => {
    throw new Error(size > MOST_BYTES ? TOO_LARGE : "the download broke off, or the browser has no room for it");
  });
}

async function download(path: string, signal: AbortSignal): Promise<File> {
  const url = resolve(path);
  // same-origin holds for redirects too; no-store keeps player data out of the browser's cache.
  const response = await fetch(url, { mode: "same-origin", cache: "no-store", signal }).catch(() => {
    throw new Error("the host cannot be reached, or it redirects to another site, which is refused");
  });
  if (response.status === 404) throw new Error("the host has no such file (status 404)");
  if (!response.ok) throw new Error(`the host did not give it out (status ${response.status})`);
  const content = await readLimited(response);
  if (/^\s*(<!--.*-->\s*)?<(!doctype html|html|head|body)\b/is.test(await content.slice(0, 200).text()))
    throw new Error("the host sent a web page in its place; check the path, and whether you must sign in first");
  return new File([content], nameOf(url));
}

export const pathsInAddress = () => [...new Set(new URLSearchParams(location.search).getAll("open"))].filter(Boolean);

/** A path that leads to the same file from any page of this origin. */
export function sitePath(path: string): string {
  const url = URL.canParse(path, location.href) ? new URL(path, location.href) : null;
  return url?.origin === location.origin ? url.pathname + url.search : path;
}

/** By the file of each capture that was opened from the host. */
const pathsOf = new WeakMap<Blob, string[]>();

/** The paths that the capture on screen came from, game data included. There are none unless it is hosted. */
export const hostedPaths = () => (state.capture?.file && pathsOf.get(state.capture.file)) || [];

export const isAddressOfCapture = () => JSON.stringify(pathsInAddress()) === JSON.stringify(hostedPaths());

/** What is being downloaded or opened. Another capture, or a step through the history, overtakes it. */
let arriving: { paths: string[]; files: File[]; overtaken: AbortController } | undefined;

export function stopArriving(): void {
  arriving?.overtaken.abort();
  arriving = undefined;
}

function isMadeOf({ file, name }: Capture, files: File[]): boolean {
  const origin = file && origins.get(file);
  // A session's zips are not one file. Its capture is named after the first.
  if (origin && !origin.dropped) return files.some((zip) => name.startsWith(zip.name));
  return files.some((downloaded) => downloaded === (origin?.dropped ?? file));
}

export function watchArrivals(): void {
  watch(["capture"], () => {
    const { capture } = state;
    if (arriving && capture?.file && isMadeOf(capture, arriving.files)) pathsOf.set(capture.file, arriving.paths);
    stopArriving();
  });
}

/** Resolves when the downloads have ended. */
export async function openHosted(paths: string[]): Promise<void> {
  stopArriving();
  if (paths.length === 0) return;
  if (paths.length > MOST_FILES) {
    tellError("", `the link names ${paths.length} files, and at most ${MOST_FILES} open at once`);
    return;
  }
  const overtaken = new AbortController();
  const arrival = { paths, files: [] as File[], overtaken };
  arriving = arrival;
  async function downloadOrTell(path: string): Promise<File[]> {
    const done = new AbortController();
    try {
      return [await download(path, AbortSignal.any([overtaken.signal, done.signal]))];
    } catch (reason) {
      if (!overtaken.signal.aborted) tellError(path, reason);
      done.abort();
      return [];
    }
  }
  const drop = Promise.all(paths.map(downloadOrTell)).then((downloaded) => {
    if (!overtaken.signal.aborted) arrival.files = downloaded.flat();
    return { files: arrival.files, emptyFolders: [] };
  });
  openDrop(drop);
  await drop;
}
