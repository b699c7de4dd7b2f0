export function storeTrouble(reason: unknown): string {
  const name = reason instanceof DOMException ? reason.name : "";
  if (name === "QuotaExceededError") return "The browser's store is full. Remove a kept capture to make room.";
  if (name === "VersionError") return "A newer release of Brickshark has changed the library. Reload the page.";
  if (name === "DataError") return "The browser could not copy the file. It may have been moved, or the disk is full.";
  return "The browser's store is turned off or unavailable. Captures still open and play.";
}
