export function formatSize(bytes: number): string {
  if (bytes < 999_500) return `${Math.ceil(bytes / 1e3)} kB`;
  return bytes < 1e9 ? `${(bytes / 1e6).toFixed(1)} MB` : `${(bytes / 1e9).toFixed(2)} GB`;
}

export function storeTrouble(reason: unknown): string {
  const name = reason instanceof DOMException ? reason.name : "";
  if (name === "QuotaExceededError") return "The browser's store is full. Remove a kept capture to make room.";
  if (name === "VersionError") return "A newer release of Brickshark has changed the library. Reload the page.";
  if (name === "DataError") return "The browser could not copy the file. It may have been moved, or the disk is full.";
  return "The browser's store is turned off or unavailable. Captures still open and play.";
}
