// The service worker: keeps one release of the site's own files, in a cache of its own.
//
// It is loaded by URL, so the page's Content-Security-Policy does not bind it. It therefore asks only for the page and
// the files that sitegen listed, touches no other request, and never reads what a message holds.
import { cacheName } from "../release";

declare const self: ServiceWorkerGlobalScope;
// Set by static/sitegen. FILES gives each asset's integrity by its path.
declare const RELEASE: string;
declare const FILES: Record<string, string>;
declare const IMPORTER_URLS: Record<string, string>;

const PATIENCE_MS = 4000;

const { scope } = self.registration;
const ownCache = cacheName(scope, RELEASE);
const importers = Object.values(IMPORTER_URLS);

/** The caches of this site's releases, oldest first. Others may share the origin. */
const releases = async () => (await caches.keys()).filter((name) => name.startsWith(cacheName(scope, "")));

async function remember(path: string, response: Response): Promise<void> {
  await (await caches.open(ownCache)).put(scope + path, response);
}

/** Fails on anything but the bytes that were built, such as a login page. */
const download = (path: string, cache: RequestCache = "default") =>
  fetch(scope + path, { mode: "same-origin", integrity: FILES[path], cache });

async function rememberAsset(path: string, cache?: RequestCache): Promise<void> {
  await remember(path, (await caches.match(scope + path)) ?? (await download(path, cache)));
}

async function rememberPage(): Promise<void> {
  const response = await fetch(`${scope}index.html`, { mode: "same-origin", cache: "no-cache" });
  const page = await response.blob();
  if (!(await page.text()).includes(RELEASE)) throw new Error("the host's page is of another release");
  // Made anew because a redirected response cannot answer a navigation.
  await remember("index.html", new Response(page, { headers: response.headers }));
}

const withoutHash = (path: string) => path.replace(/-[^-]*$/, "");

/** The importers of which no release has kept a copy. The first release had one program in place of them all. */
async function unusedImporters(): Promise<string[]> {
  const kept = await Promise.all((await releases()).map(async (name) => (await caches.open(name)).keys()));
  const used = new Set(kept.flat().map(({ url }) => withoutHash(url.slice(scope.length))));
  return used.has("assets/importer") ? [] : importers.filter((path) => !used.has(withoutHash(path)));
}

/** All or nothing: until this succeeds, the release before goes on answering. */
async function install(): Promise<void> {
  const unused = await unusedImporters();
  await rememberPage();
  const wanted = Object.keys(FILES).filter((path) => !unused.includes(path));
  await Promise.all(wanted.map((path) => rememberAsset(path)));
  await self.skipWaiting();
}

/** Each tab holds a lock named after its release's cache. A later cache may be a release that is installing. */
async function sweep(): Promise<void> {
  const names = await releases();
  const { held = [] } = await navigator.locks.query();
  const older = names.slice(0, Math.max(names.indexOf(ownCache), 0));
  await Promise.all(
    older.filter((name) => !held.some((lock) => lock.name === name)).map((name) => caches.delete(name)),
  );
}

async function activate(): Promise<void> {
  await self.clients.claim();
  for (const tab of await self.clients.matchAll()) tab.postMessage(RELEASE);
  // On a first visit, an importer may have been used before there was a worker to see it.
  await Promise.allSettled(importers.map((path) => rememberAsset(path, "only-if-cached")));
  await sweep();
}

/** The host comes first, so that a visit gets the newest release, or whatever else now lives at this address. */
async function answerPage(request: Request): Promise<Response> {
  const fresh = fetch(request, { cache: "no-cache" });
  const late = new Promise<undefined>((giveUp) => setTimeout(giveUp, PATIENCE_MS));
  const answer = await Promise.race([fresh, late]).catch(() => undefined);
  if (answer && answer.status < 500) return answer;
  return (await caches.match(`${scope}index.html`, { cacheName: ownCache })) ?? fresh;
}

/** An asset's name holds its hash, so any release's copy will do. That is how a tab of an older one goes on working. */
async function answerAsset(event: FetchEvent, path: string): Promise<Response> {
  const kept = await caches.match(scope + path);
  if (kept) return kept;
  if (!Object.hasOwn(FILES, path)) return fetch(event.request);
  const response = await download(path);
  event.waitUntil(remember(path, response.clone()));
  return response;
}

self.oninstall = (event) => event.waitUntil(install());
self.onactivate = (event) => event.waitUntil(activate());
self.onmessage = (event) => event.waitUntil(sweep());
self.onfetch = (event) => {
  const { url, method, mode } = event.request;
  if (method !== "GET" || !url.startsWith(scope)) return;
  const path = url.slice(scope.length).replace(/[?#].*/, "");
  // A tab of an earlier release asks for .wasm and .lzma.
  if (mode === "navigate" && (path === "" || path === "index.html")) event.respondWith(answerPage(event.request));
  else if (/^assets\/\w+-[0-9a-f]{10}\.(js|css|svg|gzip|wasm|lzma)$/.test(path))
    event.respondWith(answerAsset(event, path));
};
