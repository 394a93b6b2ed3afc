import { signal } from "@preact/signals-core";
import {
  encodeSketchProject,
  createExampleProject,
  parseSketchProject,
  type SketchProject,
} from "../../../experiments/sea/sketch-file.ts";
import { FormatError } from "../../../formats/reading.ts";
import { SafeStorage } from "../../storage/safe-storage.ts";

export const SKETCH_KEY = "siegestrain.sketch";

/**
 * Stores the sketch and its genomes. Each browser tab has its own copy, so that tabs cannot overwrite each other's
 * changes. A new tab starts from the most recently changed copy.
 */
export class SketchStore {
  private readonly currentProject = signal(createExampleProject());
  private readonly tabStorage: SafeStorage;
  private readonly sharedStorage: SafeStorage;
  /** `SKETCH_KEY` or, if that holds an unreadable drawing, the first numbered key that does not. */
  private key = SKETCH_KEY;
  private readError: string | null = null;

  constructor(openTabStorage: () => Storage, openSharedStorage: () => Storage) {
    this.tabStorage = new SafeStorage(openTabStorage);
    this.sharedStorage = new SafeStorage(openSharedStorage);
    for (let keyNumber = 2; !this.loadProject(); keyNumber++) this.key = `${SKETCH_KEY}.${keyNumber}`;
  }

  get project(): SketchProject {
    return this.currentProject.value;
  }

  /** A message about a storage or read failure, or null. */
  get warning(): string | null {
    const { problem } = this.sharedStorage;
    const expiryText = this.tabStorage.problem ? "you leave this page" : "this tab is closed";
    if (problem) return `The browser's storage is ${problem}, so the drawing lasts only until ${expiryText}.`;
    return (
      this.readError && `A saved drawing cannot be read (${this.readError}). It has been kept as it was.`
    );
  }

  updateProject(fields: Partial<SketchProject>): void {
    this.readError = null;
    this.currentProject.value = { ...this.project, ...fields };
    const text = encodeSketchProject(this.project);
    for (const storage of [this.tabStorage, this.sharedStorage]) storage.write(this.key, text);
  }

  /** Returns false if either storage holds unreadable text under `key`, which must then not be written. */
  private loadProject(): boolean {
    const texts = [this.tabStorage, this.sharedStorage].flatMap((storage) => storage.getText(this.key) ?? []);
    if (texts.length === 0) return true;
    try {
      [this.currentProject.value] = texts.map((text) => parseSketchProject(text));
    } catch (error) {
      if (!(error instanceof FormatError)) throw error;
      this.readError = error.message;
      return false;
    }
    this.tabStorage.write(this.key, texts[0]);
    return true;
  }
}
