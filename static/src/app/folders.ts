// Sorting a dropped or picked folder into the files to open and those of a game client.

export interface Folder {
  name: string;
  paths: string[];
  files: File[];
}

export interface Drop {
  files: File[];
  client?: Folder | undefined;
  emptyFolders: string[];
}

interface Found {
  path: string;
  file: File;
}

// A client has tens of thousands of files, too many to recognise by content.
const CLIENT_FILE = /\.(luz|lvl|raw|pk|pki|g\d*)$/i;
// These make a folder a client only if they are below res. Elsewhere they may be a collection of models.
const ART = /\.(nif|kfm|dds|lxfml)$/i;
const BELOW_RES = /(^|\/)res\//i;
const DATABASE = /(^|\/)(cdclient\.fdb|cdserver\.sqlite)$/i;
const LOCALE = /(^|\/)locale\.xml$/i;
const NAVMESH = /(^|\/)navmeshes[^/]*(\/(.*\/)?\d+( [^/]*)?\.bin|\.zip)$/i;
const CAPTURE = /\.(bundle|pcap|pcapng|mcpr|erpl)(\.(gz|zstd?|zip))?$/i;
export const TRAFFIC_ZIP = /_traffic[^/]*\.zip$/i;
export const KEYS = /(\.keys|(^|[/._-])keys\.txt)$/i;
// Tried only where there is neither a capture nor a client, which has thousands of models.
const LAST_RESORT = /\.(gz|zstd?|zip|cap|lxfml|lxf|sd0|nif)$|(^|\/)\d+\.bin$/i;
// What macOS leaves beside each file.
const RESOURCE_FORK = /(^|\/)\._[^/]*$/;

const isWanted = (path: string) =>
  [CLIENT_FILE, ART, DATABASE, LOCALE, NAVMESH, CAPTURE, TRAFFIC_ZIP, KEYS, LAST_RESORT].some((pattern) =>
    pattern.test(path),
  );

export function sortFolder(name: string, found: Found[]): Drop {
  found.sort((a, b) => a.path.length - b.path.length || a.path.localeCompare(b.path));
  const matching = (...patterns: RegExp[]) =>
    found.filter(({ path }) => patterns.some((pattern) => pattern.test(path)) && !RESOURCE_FORK.test(path));
  const isClient = matching(CLIENT_FILE).length > 0 || matching(ART).some(({ path }) => BELOW_RES.test(path));
  const ofClient = isClient ? matching(CLIENT_FILE, ART) : [];
  const captures = matching(CAPTURE, TRAFFIC_ZIP);
  const navmeshes = matching(NAVMESH);
  const others = captures.length + ofClient.length + navmeshes.length === 0 ? matching(LAST_RESORT) : [];
  const keys = captures.length > 0 ? matching(KEYS) : [];
  const toOpen = [
    ...captures,
    ...others,
    ...keys,
    ...matching(DATABASE).slice(0, 1),
    ...matching(LOCALE),
    ...navmeshes,
  ];
  const client = { name, paths: ofClient.map(({ path }) => path), files: ofClient.map(({ file }) => file) };
  return {
    files: toOpen.map(({ file }) => file),
    client: ofClient.length > 0 ? client : undefined,
    emptyFolders: ofClient.length + toOpen.length === 0 ? [name] : [],
  };
}

async function walk(entry: FileSystemEntry, found: Found[]): Promise<void> {
  const path = entry.fullPath.slice(1);
  if (entry.isDirectory) {
    const reader = (entry as FileSystemDirectoryEntry).createReader();
    for (;;) {
      // Each call gives only some of the entries.
      const entries = await new Promise<FileSystemEntry[]>((resolve, reject) => reader.readEntries(resolve, reject));
      if (entries.length === 0) return;
      await Promise.all(entries.map((child) => walk(child, found)));
    }
  }
  if (isWanted(path)) {
    found.push({
      path,
      file: await new Promise<File>((resolve, reject) => (entry as FileSystemFileEntry).file(resolve, reject)),
    });
  }
}

/** Must be called during the drop event, after which the browser empties the transfer. */
export async function readDrop(transfer: DataTransfer): Promise<Drop> {
  const items = [...transfer.items].map((item) => ({ entry: item.webkitGetAsEntry(), file: item.getAsFile() }));
  const folders = items.flatMap(({ entry }) => (entry?.isDirectory ? [entry] : []));
  const files = items.flatMap(({ entry, file }) => (file && !entry?.isDirectory ? [file] : []));
  if (folders.length === 0) return { files, emptyFolders: [] };
  const found: Found[] = [];
  await Promise.all(folders.map((folder) => walk(folder, found)));
  const drop = sortFolder(folders.map(({ name }) => name).join(", "), found);
  return { ...drop, files: [...files, ...drop.files] };
}
