// ?open=PATH: files that are hosted beside the site.
import { openDrop } from "../opening";
import { state, tellError, watch } from "../state";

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

function dropFromAddress(): void {
  const address = new URL(location.href);
  address.searchParams.delete("open");
  history.replaceState(history.state, "", address);
}

const hostedPaths = () => [...new Set(new URLSearchParams(location.search).getAll("open"))].filter(Boolean);

/** Resolves when the downloads have ended. */
export async function openHosted(): Promise<void> {
  const paths = hostedPaths();
  if (paths.length === 0) return;
  if (paths.length > MOST_FILES) {
    tellError("", `the link names ${paths.length} files, and at most ${MOST_FILES} open at once`);
    return;
  }
  const overtaken = new AbortController();
  let files: File[] = [];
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
    if (!overtaken.signal.aborted) files = downloaded.flat();
    return { files, emptyFolders: [] };
  });
  openDrop(drop);

  // The address goes on naming these files only while their capture is the one on screen.
  let seen = state.capture;
  watch(["capture"], () => {
    const { capture } = state;
    if (capture === seen || overtaken.signal.aborted) return;
    const isHosted = !seen && files.some(({ name }) => capture?.name.startsWith(name));
    seen = capture;
    if (isHosted) return;
    overtaken.abort();
    dropFromAddress();
  });
  await drop;
}
