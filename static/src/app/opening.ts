// Opening what the user drops: bundles and game data, in any order.

import { DEMOS, type GameData, NONE, type Summary } from "../engine/protocol";
import {
  askSession,
  Capture,
  importForeign,
  importGameData,
  importLive,
  onEngineStop,
  sourceOf,
} from "../engine/workers";
import { type Drop, type Folder, TRAFFIC_ZIP } from "./folders";
import { isKeyFile, keyFiles, takeKeys } from "./keyfile";
import { origins } from "./origins";
import { freshView, sentence, state, tell, tellError, update } from "./state";

const SLOWEST = 0.1;

/** What is under way; the page is loading until nothing is. */
const jobs: { activity: string }[] = [];

export async function job(activity: string, subject: string, work: () => Promise<void>): Promise<void> {
  const entry = { activity };
  jobs.push(entry);
  update({ activity });
  try {
    await work();
  } catch (reason) {
    tellError(subject, reason);
  }
  jobs.splice(jobs.indexOf(entry), 1);
  update({ activity: jobs.at(-1)?.activity ?? "" });
}

function show(capture: Capture, summary: Summary): void {
  update({ summary, follow: state.follow === NONE ? summary.lead : state.follow });
  // The last record of a file that is being written is often unfinished.
  const notices = summary.notices.filter((text) => !capture.followed || !text.includes("still being written"));
  for (const text of notices) tell({ kind: "notice", subject: capture.name, text });
}

/** The engine indexes one slice a request, so that the panes get their answers in between. */
export async function finishIndexing(capture: Capture | null): Promise<void> {
  while (capture && capture === state.capture) {
    const summary = await capture.ask("index", {});
    if (capture === state.capture) show(capture, summary);
    if (summary.done) return;
  }
}

function replaceCapture(capture: Capture | null, summary: Summary | null): void {
  const old = state.capture;
  update({ ...freshView, capture, summary, messages: state.messages.filter(({ failedIn }) => failedIn !== old) });
  void old?.ask("close", {}).catch(() => {});
}

let wanted: Capture | undefined;

type Opening = "open" | "openModel" | "openGround" | "openClip" | "demo";

const openedBy = new WeakMap<Capture, Opening>();

/** The name of the demo that links call so. */
export const demoName = (link: string) => `${link}.bundle`;

/** What was open stays open until the new capture has proved to be one. */
export async function openCapture(name: string, op: Opening, ...files: Blob[]): Promise<void> {
  const capture = new Capture(name, files[0]);
  wanted = capture;
  openedBy.set(capture, op);
  const demo = DEMOS.find(({ link }) => demoName(link) === name);
  const summary = await (op === "demo" ? capture.ask(op, { game: demo?.game ?? name }) : capture.ask(op, {}, files));
  if (wanted !== capture) {
    await capture.ask("close", {});
    return;
  }
  replaceCapture(capture, summary);
  await finishIndexing(capture);
}

/** Starts where there is first something to see, unless the user has already gone somewhere. */
function begin(name: string): void {
  const { capture, summary } = state;
  if (capture !== wanted || capture?.name !== name || !summary?.done || summary.lead === NONE) return;
  if (state.time === 0 && state.record === NONE) {
    // With packets a millisecond apart, a session can be over in a second.
    const isRushed = summary.inventedTimes && !summary.estimatedTimes;
    const speed = isRushed ? SLOWEST : state.speed === SLOWEST ? 1 : state.speed;
    update({ time: summary.leadAppears, speed, playing: !matchMedia("(prefers-reduced-motion: reduce)").matches });
  }
}

/** Names objects while the importer reads on. Anything that is wrong with the file comes up again with the whole. */
async function useEarly(name: string, tables: unknown): Promise<void> {
  try {
    update({ gameData: await askSession("useEarlyGameData", { name, tables }) });
    await finishIndexing(state.capture);
  } catch {}
}

/** A client's folder, which cannot be remembered, brings the same files at every visit. */
async function importUnlessKnown(file: File, importer: string): Promise<GameData> {
  const { name } = file;
  const source = sourceOf(importer, file);
  const isNamesake = (await askSession("gameData", {})).files.some((used) => used.name === name);
  if (isNamesake && (await askSession("hasGameData", { name, source: await source })))
    return askSession("gameData", {});
  const tables = await importGameData(importer, file, (part) => void useEarly(name, part));
  return askSession("useGameData", { name, tables, source: await source });
}

let importing = Promise.resolve();

/** One at a time, so that of two databases the later wins. */
function useGameData(file: File, importer: string): Promise<void> {
  const before = importing;
  importing = job(`Reading ${file.name}`, file.name, async () => {
    await before;
    const gameData = await importUnlessKnown(file, importer);
    update({ gameData });
    const notices = [...gameData.files, gameData.saved].find((used) => used?.name === file.name)?.notices ?? [];
    for (const text of notices) tell({ kind: "notice", subject: file.name, text });
    await finishIndexing(state.capture);
  });
  return importing;
}

/** The bundle of a session's zips, if any of them reads. */
async function joinZips(name: string, zips: File[]): Promise<File | undefined> {
  const { problems, attachment } = await importLive(zips);
  for (const { zip, reason } of problems)
    tell({ kind: attachment ? "notice" : "error", subject: zip, text: sentence(reason) });
  if (!attachment) return;
  const made = new File([attachment], name);
  origins.set(made, { notices: [] });
  return made;
}

async function openZips(name: string, zips: File[]): Promise<void> {
  const bundle = await joinZips(name, zips);
  if (bundle) await openCapture(name, "open", bundle);
}

/** The bundle of a pcap or a compressed file, any other file as it is, and nothing for a zip of traffic. */
async function unpack(file: File): Promise<File | undefined> {
  const { kind, importer } = await askSession("identify", {}, [file]);
  if (kind !== "foreign" && kind !== "zip") return file;
  const { notices, attachment } = await importForeign(importer, file, ...keyFiles());
  if (!attachment) return;
  for (const text of notices ?? []) tell({ kind: "notice", subject: file.name, text });
  const made = new File([attachment], file.name.replace(/(.)\.(gz|zstd?|zip)$/i, "$1"));
  const origin = origins.get(file) ?? { dropped: file, notices: [] };
  const isPcap = kind === "foreign" && importer === "captures";
  // A pcap's notices are about the keys, and belong in no report.
  origins.set(made, { ...origin, isPcap, notices: isPcap ? origin.notices : [...origin.notices, ...(notices ?? [])] });
  return unpack(made);
}

/** The bundle of any one capture, or any other file as it is. */
export async function asBundle(file: File): Promise<File> {
  const bundle = (await unpack(file)) ?? (await joinZips(file.name, [file]));
  if (!bundle) throw new Error("none of its packets could be read");
  return bundle;
}

async function useClient(folder: Folder): Promise<void> {
  const { name, paths, files } = folder;
  update({ gameData: await askSession("useClient", { name, paths }, files) });
}

async function useGround(files: File[]): Promise<void> {
  for (const file of files) {
    await job(`Reading ${file.name}`, file.name, async () => {
      const { gameData, notices } = await askSession("useGround", { name: file.name }, [file]);
      update({ gameData });
      for (const text of notices) tell({ kind: "notice", subject: file.name, text });
    });
  }
}

/** With nothing else to see, one zone's ground is shown by itself. It also serves later captures, if its name can. */
async function openGround(file: File): Promise<void> {
  await job(`Reading ${file.name}`, file.name, async () => {
    await openCapture(file.name, "openGround", file);
    const used = await askSession("useGround", { name: file.name }, [file]).catch(() => undefined);
    if (used) update({ gameData: used.gameData });
  });
}

export function rememberGround(): void {
  void job("Remembering the ground", "", async () => update({ gameData: await askSession("rememberGround", {}) }));
}

const MOST_NAMED = 3;

function tellNotOpened(files: File[], opened: string): void {
  const text = `Not opened: one capture at a time, and ${opened} came first.`;
  const names = files.map(({ name }) => name);
  const subjects = names.length > MOST_NAMED ? [`${names[0]} and ${names.length - 1} more`] : names;
  for (const subject of subjects) tell({ kind: "notice", subject, text });
}

/** Opens the first bundle, or else all zips, or else the first model. Returns the name that it goes by. */
async function openFirst(bundles: File[], zips: File[], models: File[]): Promise<string | undefined> {
  const [first, ...others] = [...bundles, ...zips, ...models];
  if (!first) return;
  const together = zips.includes(first) ? zips : [first];
  const name = first.name + (together.length > 1 ? ` and ${together.length - 1} more` : "");
  // A second bundle is offered for comparison.
  const left = others.filter((file) => !together.includes(file) && file !== bundles[1]);
  tellNotOpened(left, name);
  await job(`Reading ${name}`, name, () =>
    together === zips ? openZips(name, zips) : openCapture(name, bundles.length > 0 ? "open" : "openModel", first),
  );
  return name;
}

/** Takes the keys out of a drop. Without a capture beside them, the open pcap takes their place, to be read again. */
async function afterKeys(dropped: File[]): Promise<File[]> {
  const areKeys = await Promise.all(dropped.map(isKeyFile));
  const [keys, ...others] = dropped.filter((_, i) => areKeys[i]);
  const files = dropped.filter((_, i) => !areKeys[i]);
  if (!keys) return files;
  await job(`Reading ${keys.name}`, keys.name, async () => {
    const count = await takeKeys(keys, others);
    const kinds = await Promise.all(files.map((file) => askSession("identify", {}, [file]).catch(() => undefined)));
    if (kinds.some((found) => found && !["gameData", "ground", "groundZip"].includes(found.kind))) return;
    const origin = state.capture?.file && origins.get(state.capture.file);
    if (origin?.isPcap && origin.dropped) {
      files.push(origin.dropped);
      return;
    }
    const text = `${count} ${count === 1 ? "key" : "keys"} read. Now drop the pcap. Keys are forgotten when this tab closes.`;
    tell({ kind: "notice", subject: keys.name, text });
  });
  return files;
}

export function openDrop(dropped: Promise<Drop> | Drop): void {
  void job("Opening", "", async () => {
    update({ messages: [] });
    const { files, client, emptyFolders } = await dropped;
    for (const name of emptyFolders)
      tellError(name, "the folder holds no capture or navmesh, and no zones, bricks or database of a game client");
    const found = { bundle: [] as File[], zip: [] as File[], model: [] as File[] };
    const gameData: { file: File; importer: string }[] = [];
    const grounds: File[] = [];
    let loneGround: File | undefined;
    for (const file of await afterKeys(files)) {
      const recognized = await askSession("identify", {}, [file]).catch((reason) => tellError(file.name, reason));
      if (!recognized) continue;
      const { kind, importer } = recognized;
      if (kind === "keys") continue;
      if (kind === "gameData") {
        gameData.push({ file, importer });
      } else if (
        kind === "ground" &&
        files.length === 1 &&
        !client &&
        !state.awaited &&
        state.summary?.model !== false
      ) {
        loneGround = file;
      } else if (kind === "ground" || kind === "groundZip") {
        grounds.push(file);
      } else if (kind !== "foreign" && (kind !== "zip" || TRAFFIC_ZIP.test(file.name))) {
        found[kind].push(file);
      } else if (found.bundle.length >= 2) {
        found.bundle.push(file); // only the first two are used, so it is not worth converting
      } else {
        await job(`Converting ${file.name}`, file.name, async () => {
          const bundle = await unpack(file);
          if (bundle) found.bundle.push(bundle);
          else found.zip.push(file);
        });
      }
    }
    const [name] = await Promise.all([
      openFirst(found.bundle, found.zip, found.model),
      client && job(`Reading ${client.name}`, client.name, () => useClient(client)),
      loneGround ? openGround(loneGround) : useGround(grounds),
      ...gameData.map(({ file, importer }) => useGameData(file, importer)),
    ]);
    if (name) begin(name);
    update({ droppedBundles: found.bundle });
  });
}

export function openDemo(link: string): void {
  const name = demoName(link);
  void job("Generating the demo", "", async () => {
    update({ messages: [] });
    await openCapture(name, "demo");
    begin(name);
  });
}

export function closeCapture(): void {
  wanted = undefined;
  replaceCapture(null, null);
  update({ messages: [] });
}

export function forgetGameData(): void {
  void job("Forgetting the game data", "", async () => {
    update({ gameData: await askSession("forgetGameData", {}) });
    await finishIndexing(state.capture);
  });
}

export function closeSaved(): void {
  void job("Closing the server's database", "", async () => update({ gameData: await askSession("closeSaved", {}) }));
}

function restoreGameData(): void {
  askSession("gameData", {}).then(
    (gameData) => update({ gameData }),
    (reason) => tellError("", reason),
  );
}

/** Nothing is opened again unasked, since the same file may well stop the next engine. */
function recover(how: string): void {
  const { capture, time, gameData } = state;
  const sentences = [`Brickshark's engine ${how}.`];
  if (how.includes("memory")) sentences.push("Close other tabs, or open a smaller part of the capture.");
  if (gameData.client) sentences.push("Add your game client's folder again.");
  if (gameData.saved) sentences.push(`Drop ${gameData.saved.name} again.`);
  closeCapture();
  update({ gameData: { ...gameData, client: "", saved: undefined } });
  const again = () => {
    update({ messages: [] });
    restoreGameData();
    if (!capture) return;
    void job(`Reading ${capture.name}`, capture.name, async () => {
      await openCapture(capture.name, openedBy.get(capture) ?? "open", ...(capture.file ? [capture.file] : []));
      if (state.time === 0) update({ time: Math.min(time, state.summary?.duration ?? 0) });
    });
  };
  const wayOn = { label: capture ? "Open again" : "Start again", run: again };
  tell({ kind: "error", subject: capture?.name ?? "", text: sentences.join(" "), wayOn });
}

/** Starts the engine at once, so that it is there by the time of the first drop. */
export function startEngine(): void {
  onEngineStop(recover);
  restoreGameData();
}
