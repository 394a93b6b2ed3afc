// Files and directories that the user picks or drops.
import { FormatError } from "../../formats/reading.ts";

/** A directory with more entries is unlikely to be a map's, and would be slow to traverse. */
const MAX_ENTRIES = 20_000;
const SKIPPED_DIRECTORY = /^(\.|node_modules$|__MACOSX$)/;

/** Keyed by a bare file name, or by a path that starts at the picked directory. */
export type PickedFiles = ReadonlyMap<string, File>;

export async function readFileBytes(file: File): Promise<Uint8Array> {
  const buffer = await file.arrayBuffer().catch(() => {
    throw new FormatError("it could not be read; a folder cannot be opened");
  });
  return new Uint8Array(buffer);
}

export function indexByPath(files: Iterable<File>): PickedFiles {
  return new Map(Array.from(files, (file) => [file.webkitRelativePath || file.name, file]));
}

/** Opens the browser's own picker. It must be called from a click. */
export function pickFiles(mode: "files" | "folder", onFiles: (files: PickedFiles) => void): void {
  const input = Object.assign(document.createElement("input"), {
    type: "file",
    multiple: true,
    webkitdirectory: mode === "folder",
  });
  input.onchange = () => onFiles(indexByPath(input.files!));
  input.click();
}

/** Listens, all over the page, until the returned function is called. The browser empties `dataTransfer` when `onDrop` returns. */
export function listenForDrops(onDrop: (dataTransfer: DataTransfer) => void): () => void {
  const abortController = new AbortController();
  const handleDragEvent = (event: DragEvent): void => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    // The browser would otherwise leave the page to show the file.
    event.preventDefault();
    if (event.type === "drop" && event.dataTransfer.files.length > 0) onDrop(event.dataTransfer);
  };
  for (const type of ["dragover", "drop"] as const) addEventListener(type, handleDragEvent, abortController);
  return () => abortController.abort();
}

/** Lists the dropped files, recursing into directories, without reading them. Throws a `FormatError`. */
export async function listDroppedFiles(dataTransfer: DataTransfer): Promise<PickedFiles> {
  const entries = [...dataTransfer.items].flatMap((item) => item.webkitGetAsEntry() ?? []);
  if (!entries.some(({ isDirectory }) => isDirectory)) return indexByPath(dataTransfer.files);
  const files = new Map<string, File>();
  const { name } = entries[0];
  try {
    // The loop also visits entries appended during iteration.
    for (const entry of entries) {
      if (entry.isFile) {
        const file = await new Promise<File>((...callbacks) =>
          (entry as FileSystemFileEntry).file(...callbacks),
        ).catch(() => null);
        // `file` is null for a broken symbolic link, for example. If the map needs it, the importer reports it as
        // missing.
        if (file) files.set(entry.fullPath.slice(1), file);
        continue;
      }
      for await (const child of readDirectoryEntries(entry as FileSystemDirectoryEntry)) {
        if (!(child.isDirectory && SKIPPED_DIRECTORY.test(child.name))) entries.push(child);
        if (entries.length > MAX_ENTRIES)
          throw new FormatError(`${name}: it holds over ${MAX_ENTRIES} files; drop the map's own folder`);
      }
    }
  } catch (error) {
    throw error instanceof DOMException ? new FormatError(`${name}: the folder could not be read`) : error;
  }
  return files;
}

/** `readEntries` returns batches of 100, and then an empty array. */
async function* readDirectoryEntries(directory: FileSystemDirectoryEntry): AsyncGenerator<FileSystemEntry> {
  const reader = directory.createReader();
  for (;;) {
    const batch = await new Promise<FileSystemEntry[]>((...callbacks) => reader.readEntries(...callbacks));
    if (batch.length === 0) return;
    yield* batch;
  }
}
