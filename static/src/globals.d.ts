// Set by static/sitegen.
declare const ENGINE_URL: string;
/** By the name of their folder in wasm/importer. */
declare const IMPORTER_URLS: Record<string, string>;
declare const WORKER_URL: string;

// Go's wasm_exec.js, from the toolchain that builds the site.
declare module "go-runtime";
declare const fs: { writeSync(descriptor: number, bytes: Uint8Array): number };
declare class Go {
  importObject: WebAssembly.Imports;
  run(instance: WebAssembly.Instance): Promise<void>;
}

// Set by wasm/browser once a program has started.
declare function handle(
  op: string,
  json: string,
  files: Blob[],
  done: (error: string | null, json: string, attachment?: ImageBitmap | Blob) => void,
): void;

/** Only workers have it. */
declare class FileReaderSync {
  readAsArrayBuffer(blob: Blob): ArrayBuffer;
}
