// The browser's H.264 encoder, and the MP4 file around what it gives.

import { loadMp4Writer, writeMp4 } from "../../engine/workers";
import { FRAMES_PER_SECOND } from "./plan";

const KEY_FRAME_SECONDS = 3;
const MOST_WAITING = 4;
const FRAME_MICROSECONDS = 1e6 / FRAMES_PER_SECOND;

/** Constrained Baseline plays on every phone, and keeps its pictures in order. Level 3.1 reaches 720p. */
const configOf = (width: number, height: number, bitrate: number): VideoEncoderConfig => ({
  codec: "avc1.42e01f",
  avc: { format: "annexb" },
  framerate: FRAMES_PER_SECOND,
  width,
  height,
  bitrate,
});

/** One sentence, or "" if the browser can encode pictures of that size. */
export async function whyNoEncoder(width: number, height: number): Promise<string> {
  if (!isSecureContext) return "Browsers make videos only on pages that are served over HTTPS or from localhost.";
  const exists = "VideoEncoder" in globalThis;
  if (exists && (await VideoEncoder.isConfigSupported(configOf(width, height, 1e6))).supported) return "";
  return "This browser has no H.264 encoder, so it cannot make videos.";
}

export class Encoder {
  private readonly pictures: { frame: number; bytes: number }[] = [];
  private readonly stream: Blob[] = [];
  private frames = 0;
  private failure: Error | undefined;
  private wake = () => {};
  private readonly encoder = new VideoEncoder({
    output: (chunk) => {
      const bytes = new Uint8Array(chunk.byteLength);
      chunk.copyTo(bytes);
      this.stream.push(new Blob([bytes]));
      this.pictures.push({ frame: Math.round(chunk.timestamp / FRAME_MICROSECONDS), bytes: bytes.length });
    },
    error: ({ message }) => {
      this.failure = new Error(`the browser's video encoder failed (${message})`);
      this.wake();
    },
  });

  private constructor(
    private readonly canvas: HTMLCanvasElement,
    bitrate: number,
  ) {
    this.encoder.ondequeue = () => this.wake();
    this.encoder.configure(configOf(canvas.width, canvas.height, bitrate));
  }

  /** Offline, it fails now and not after the last picture. */
  static async start(canvas: HTMLCanvasElement, bitrate: number): Promise<Encoder> {
    await loadMp4Writer();
    return new Encoder(canvas, bitrate);
  }

  /** Takes what the canvas shows as the next frame. It waits while the encoder is behind, so that memory stays level. */
  async add(): Promise<void> {
    while (!this.failure && this.encoder.encodeQueueSize >= MOST_WAITING) {
      await new Promise<void>((wake) => {
        this.wake = wake;
      });
    }
    if (this.failure) throw this.failure;
    const timestamp = Math.round(this.frames * FRAME_MICROSECONDS);
    const frame = new VideoFrame(this.canvas, { timestamp, duration: Math.round(FRAME_MICROSECONDS) });
    this.encoder.encode(frame, { keyFrame: this.frames % (KEY_FRAME_SECONDS * FRAMES_PER_SECOND) === 0 });
    frame.close();
    this.frames++;
  }

  async finish(): Promise<Blob> {
    await this.encoder.flush().catch((reason) => Promise.reject(this.failure ?? reason));
    const video = { framesPerSecond: FRAMES_PER_SECOND, frames: this.frames, pictures: this.pictures };
    const { attachment } = await writeMp4(video, new Blob(this.stream));
    return new Blob([attachment], { type: "video/mp4" });
  }

  close(): void {
    if (this.encoder.state !== "closed") this.encoder.close();
  }
}
