import {
  type EarlyReply,
  type Exact,
  type LiveImport,
  Stopped,
  type WorkerReply,
  type WorkerRequest,
} from "./messages";
import type { CaptureRequests, SessionRequests } from "./protocol";

const absolute = (url: string) => new URL(url, document.baseURI).href;

// A worker loaded by URL would escape the page's Content-Security-Policy. One from a blob inherits it.
const stub = URL.createObjectURL(
  new Blob([`importScripts(${JSON.stringify(absolute(WORKER_URL))})`], { type: "text/javascript" }),
);

type OnEarly = (part: unknown) => void;

class Program {
  private readonly worker = new Worker(stub);
  private readonly waiting: ((reply: WorkerReply) => void)[] = [];
  private last: WorkerReply | undefined;
  onEarly: OnEarly | undefined;

  constructor(
    private readonly url: string,
    onStop: (how: string) => void = () => {},
    private newCanvas?: () => OffscreenCanvas | undefined,
  ) {
    const stop = (stopped: string) => {
      if (this.last) return;
      this.last = { stopped };
      this.end();
      for (const settle of this.waiting.splice(0)) settle(this.last);
      onStop(stopped);
    };
    this.worker.onmessage = ({ data }: MessageEvent<WorkerReply | EarlyReply>) => {
      if ("stopped" in data) stop(data.stopped);
      else if ("early" in data) this.onEarly?.(JSON.parse(data.early));
      else this.waiting.shift()?.(data);
    };
    this.worker.onerror = (event) => {
      event.preventDefault();
      console.error(event.message);
      stop(event.message?.includes("importScripts") ? "could not be loaded" : "crashed");
    };
  }

  async call<Answer>(op: string, args: object, files: Blob[]): Promise<Answer> {
    const request: WorkerRequest = { program: absolute(this.url), op, json: JSON.stringify(args), files };
    if (op === "frame") [request.canvas, this.newCanvas] = [this.newCanvas?.(), undefined];
    this.worker.postMessage(request, request.canvas ? [request.canvas] : []);
    const reply = this.last ?? (await new Promise<WorkerReply>((settle) => this.waiting.push(settle)));
    if ("stopped" in reply) throw new Stopped(reply.stopped);
    if ("error" in reply) throw new Error(reply.error);
    const answer = JSON.parse(reply.json);
    return reply.attachment ? { ...answer, attachment: reply.attachment } : answer;
  }

  end(): void {
    this.worker.terminate();
  }
}

let running: Program | undefined;
let canvasForEngine: (() => OffscreenCanvas) | undefined;
let reportStop: (how: string) => void = () => {};

/** The engine starts when it is first needed, and so again after it has stopped. */
function engine(): Program {
  const onStop = (how: string) => {
    running = undefined;
    reportStop(how);
  };
  running ??= new Program(ENGINE_URL, onStop, () => canvasForEngine?.());
  return running;
}

export function giveEachEngine(canvas: () => OffscreenCanvas): void {
  canvasForEngine = canvas;
}

export function onEngineStop(report: (how: string) => void): void {
  reportStop = report;
}

export function askSession<Op extends keyof SessionRequests, Args extends SessionRequests[Op][0]>(
  op: Op,
  args: Args & Exact<Args, SessionRequests[Op][0]>,
  files: Blob[] = [],
) {
  return engine().call<SessionRequests[Op][1]>(op, args, files);
}

let captures = 0;

/** One capture in the engine. */
export class Capture {
  private readonly number = ++captures;
  private readonly engine = engine();
  /** Its file is still growing. */
  followed = false;

  constructor(
    readonly name: string,
    /** What was opened; the demo has none. */
    public file?: Blob,
  ) {}

  ask<Op extends keyof CaptureRequests, Args extends CaptureRequests[Op][0]>(
    op: Op,
    args: Args & Exact<Args, CaptureRequests[Op][0]>,
    files: Blob[] = [],
  ) {
    return this.engine.call<CaptureRequests[Op][1]>(op, { ...args, capture: this.number }, files);
  }
}

let lastImport: Promise<unknown> = Promise.resolve();

async function runImport<Answer>(
  name: string,
  op: string,
  args: object,
  files: Blob[],
  onEarly?: OnEarly,
): Promise<Answer> {
  const url = IMPORTER_URLS[name];
  if (!url) throw new Error(`this Brickshark was built without the importer "${name}"`);
  const importer = new Program(url);
  importer.onEarly = onEarly;
  try {
    return await importer.call(op, args, files);
  } catch (reason) {
    throw reason instanceof Stopped ? new Error(`the part of Brickshark that reads it ${reason.message}`) : reason;
  } finally {
    importer.end(); // which gives its memory back
  }
}

/** Files take turns. Two workers could fetch one program at once, which fails in a private window. */
function inTurn<Answer>(run: () => Promise<Answer>): Promise<Answer> {
  const answer = lastImport.then(run);
  lastImport = answer.catch(() => {});
  return answer;
}

const askImporter = <Answer>(name: string, op: string, args: object, ...files: Blob[]) =>
  inTurn(() => runImport<Answer>(name, op, args, files));

/** Turns a game data file into tables for the engine. A slow importer first gives those that name objects. */
export const importGameData = (importer: string, file: File, onEarly: OnEarly) =>
  inTurn(() => runImport<unknown>(importer, "gameData", {}, [file], onEarly));

const LARGEST_HASHED = 256 << 20;

/** Equal sources give equal tables, since an importer's address changes with its code. It is "" if it cannot be told. */
export async function sourceOf(importer: string, file: File): Promise<string> {
  if (file.size > LARGEST_HASHED) return "";
  try {
    const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", await file.arrayBuffer()));
    return `${IMPORTER_URLS[importer]} ${btoa(String.fromCharCode(...digest))}`;
  } catch {
    return ""; // plain HTTP has no digests, and the importer reports a file that does not read
  }
}

/** Turns the zips of one play session into a bundle. They go as one file, end to end. */
export const importLive = (zips: File[]) =>
  askImporter<LiveImport>("captures", "zips", { zips: zips.map(({ name, size }) => ({ name, size })) }, new Blob(zips));

type Converted = { notices?: string[] | null; attachment?: Blob };

/** Turns a pcap or a game's own file into a bundle, or inflates a gzip, zstd or zip file. A zip of traffic gives no attachment. */
export async function importForeign(importer: string, file: File, ...keys: Blob[]): Promise<Converted> {
  const converted = await askImporter<Converted>(importer, "convert", { name: file.name }, file, ...keys);
  // The small importer of compressed files knows no game's own format.
  return importer === "compressed" && !converted.attachment ? importForeign("captures", file, ...keys) : converted;
}

/** Fails if a line of the file is wrong. */
export const countKeys = (file: Blob) => askImporter<number>("captures", "keys", {}, file);

export const loadMp4Writer = () => askImporter<unknown>("mp4", "load", {});

/** Takes an mp4.Video, and its encoded pictures end to end. */
export const writeMp4 = (video: object, stream: Blob) =>
  askImporter<{ attachment: Blob }>("mp4", "write", video, stream);
