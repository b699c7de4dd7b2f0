import { state } from "../app/state";

const pad = (value: number, width = 2) => String(value).padStart(width, "0");

export const count = (value: number) => value.toLocaleString("en-US");

export const dateAndTime = (date: Date) => date.toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });

// The first use loads the locale's data, which would otherwise hold up a capture's first rows.
setTimeout(() => count(0) + dateAndTime(new Date()));

export const plural = (value: number, noun: string) => `${count(value)} ${noun}${value === 1 ? "" : "s"}`;

/** m:ss, or h:mm:ss from an hour on, with some decimals. */
export function elapsed(seconds: number, decimals: number): string {
  const scale = 10 ** decimals;
  const ticks = Math.floor(seconds * scale + 1e-4);
  const whole = Math.floor(ticks / scale);
  const minutes = Math.floor(whole / 60);
  const start = minutes < 60 ? String(minutes) : `${Math.floor(minutes / 60)}:${pad(minutes % 60)}`;
  return `${start}:${pad(whole % 60)}${decimals > 0 ? `.${pad(ticks % scale, decimals)}` : ""}`;
}

export const dateAt = (seconds: number) => new Date((state.summary?.startMs ?? 0) + seconds * 1000 + 1e-3);

/** A moment of the capture, as elapsed or local wall-clock time, whichever is chosen. */
export function moment(seconds: number, decimals = 3): string {
  const date = dateAt(seconds);
  if (!state.wallClock || Number.isNaN(date.getTime())) return elapsed(seconds, decimals);
  const fraction = decimals > 0 ? `.${pad(date.getMilliseconds(), 3).slice(0, decimals)}` : "";
  return `${pad(date.getHours())}:${pad(date.getMinutes())}:${pad(date.getSeconds())}${fraction}`;
}

/** A packet's name without the first word that whole families share. */
export const shortName = (name: string) =>
  name.replace(/^ID_REPLICA_MANAGER_/, "REPLICA ").replace(/^GAME_[A-Z]+ /, "");
