export const pad = (value: number, width = 2) => String(value).padStart(width, "0");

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

export function formatSize(bytes: number): string {
  if (bytes < 999_500) return `${Math.ceil(bytes / 1e3)} kB`;
  return bytes < 1e9 ? `${(bytes / 1e6).toFixed(1)} MB` : `${(bytes / 1e9).toFixed(2)} GB`;
}

/** A packet's name without the first word that whole families share. */
export const shortName = (name: string) =>
  name.replace(/^ID_REPLICA_MANAGER_/, "REPLICA ").replace(/^GAME_[A-Z]+ /, "");
