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
const TO_OPEN = /(^|\/)(cdclient\.fdb|cdserver\.sqlite|locale\.xml|[^/]*\.bundle|[^/.][^/]*_traffic\.zip)$/i;
const DATABASE = /(cdclient\.fdb|cdserver\.sqlite)$/i;

export function sortFolder(name: string, found: Found[]): Drop {
  found.sort((a, b) => a.path.length - b.path.length || a.path.localeCompare(b.path));
  const ofClient = found.filter(({ path }) => CLIENT_FILE.test(path));
  const database = found.find(({ path }) => DATABASE.test(path));
  const toOpen = found.filter((one) => TO_OPEN.test(one.path) && (one === database || !DATABASE.test(one.path)));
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
  if (CLIENT_FILE.test(path) || TO_OPEN.test(path)) {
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
