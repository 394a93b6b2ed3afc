import { getFileName, normalizeFileName } from "../../formats/referenced-files.ts";
import { backWithSignals } from "../../match/loop/signal-fields.ts";
import { addFiles, type MapFiles } from "./map-files.ts";
import { toErrorResult } from "./open-file.ts";
import type { PickedFiles } from "./picked-file.ts";

const EDITOR_MAP = /\.(tmx|tmj|ldtk)$/;

/** The files that the import dialog shows, to which more can be added while it is open. */
export class OpenMap {
  files: MapFiles | null = null;
  /** Counts the calls of `show`. Each begins a new dialog. */
  openCount = 0;
  /** Why the last files could not be added. */
  error: string | null = null;
  /** The paths of the other files that the map refers to, as the dialog has found them. */
  referencedPaths: readonly string[] = [];

  constructor() {
    backWithSignals<OpenMap>(this, "files", "openCount", "error");
  }

  /** Null closes the dialog. */
  show(files: MapFiles | null): void {
    [this.files, this.error, this.referencedPaths] = [files, null, []];
    this.openCount++;
  }

  /** Whether these are files that the open map uses, and not another map. */
  isCompletedBy(pickedFiles: PickedFiles): boolean {
    const normaliseName = (path: string): string => normalizeFileName(getFileName(path));
    const names = new Set(pickedFiles.keys().map(normaliseName));
    const isPicked = (path: string): boolean => names.has(normaliseName(path));
    return this.referencedPaths.some(isPicked) && ![...names].some((name) => EDITOR_MAP.test(name));
  }

  async add(pickedFiles: PickedFiles): Promise<void> {
    const { files, openCount } = this;
    const added = files && (await addFiles(files, pickedFiles).catch(toErrorResult));
    if (!added || openCount !== this.openCount) return;
    // Another `add` completed during the `await`, so retry on the new `files`.
    if (files !== this.files) return this.add(pickedFiles);
    if ("error" in added) this.error = added.error;
    else [this.files, this.error] = [added, null];
  }
}
