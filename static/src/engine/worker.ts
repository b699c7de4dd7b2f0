// Runs one of the Go programs, and hands it the page's requests one at a time.
import "go-runtime";
import { readAhead, readBlob } from "./blobs";
import { drawMeshes } from "./meshes";
import type { EarlyReply, WorkerReply, WorkerRequest } from "./messages";
import { Quads } from "./quads";
import { readInBackground } from "./reader";
import { lastPictureDrawn, newCanvas, offerCanvas, takePicture } from "./screen";
import { Surfaces } from "./surfaces";

const answerEarly = (early: string) => self.postMessage({ early } satisfies EarlyReply);

Object.assign(globalThis, { answerEarly, drawMeshes, newCanvas, Quads, readBlob, Surfaces, takePicture });

let started: Promise<void> | undefined;
let queue = Promise.resolve();
let outOfMemory = false;

const send = (reply: WorkerReply, transfer: Transferable[] = []) => self.postMessage(reply, { transfer });

/** After an exit or a trap, Go's state is beyond use. The page ends this worker. */
const stop = () => send({ stopped: outOfMemory ? "ran out of memory" : "crashed" });

async function start(url: string): Promise<void> {
  const response = await fetch(url);
  if (!response.ok || !response.body) throw new Error(`status ${response.status}`);
  const go = new Go();
  // Go's runtime gives its reason for ending only as text.
  const { writeSync } = fs;
  fs.writeSync = (descriptor, bytes) => {
    outOfMemory ||= /out of memory|cannot allocate/.test(new TextDecoder().decode(bytes));
    return writeSync(descriptor, bytes);
  };
  const module = new Response(response.body.pipeThrough(new DecompressionStream("gzip")), {
    headers: { "Content-Type": "application/wasm" },
  });
  const { instance } = await WebAssembly.instantiateStreaming(module, go.importObject);
  void go.run(instance).finally(stop);
}

async function answer(request: WorkerRequest): Promise<void> {
  if (request.canvas) offerCanvas(request.canvas);
  if (request.op === "frame") await lastPictureDrawn();
  try {
    started ??= start(request.program);
    await started;
  } catch (reason) {
    started = undefined;
    // A TypeError is how fetch says that the host was out of reach.
    const advice = reason instanceof TypeError ? "; if you are offline, go online once and try again" : "";
    return send({ error: `a part of Brickshark could not be loaded (${(reason as Error).message})${advice}` });
  }
  const reply = await new Promise<WorkerReply>((resolve) => {
    handle(request.op, request.json, request.files, (error, json, attachment) => {
      resolve(error === null ? { json, attachment } : { error });
    });
  });
  send(reply, "attachment" in reply && reply.attachment instanceof ImageBitmap ? [reply.attachment] : []);
  readAhead(readInBackground);
}

self.onmessage = (event: MessageEvent<WorkerRequest>) => {
  queue = queue.then(() => answer(event.data)).catch(stop);
};
