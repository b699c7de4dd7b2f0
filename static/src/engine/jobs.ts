import type { Job, JobRequest } from "./protocol";
import type { Capture } from "./workers";

/** Pulls an engine job to its end, a slice a request. Aborting cancels it, and throws the signal's reason. */
export async function finishJob<Result>(
  capture: Capture,
  job: Job<Result>,
  signal: AbortSignal,
  onProgress: (done: number) => void = () => {},
): Promise<{ result: Result; file: Blob | undefined }> {
  const request: JobRequest = { job };
  while (!signal.aborted) {
    const { done, progress, result, attachment } = await capture.ask("job", request);
    if (signal.aborted) break;
    if (done) return { result: result as Result, file: attachment };
    onProgress(progress);
  }
  await capture.ask("cancelJob", request);
  throw signal.reason;
}
