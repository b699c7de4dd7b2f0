/** Tabs and service workers of different releases meet through this name, so it must never change. */
export const cacheName = (scope: string, release: string) => `brickshark ${scope} ${release}`;
