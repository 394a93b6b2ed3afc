import { FormatError, MEGABYTE, parseJson } from "../../formats/reading.ts";
import {
  encodeReplay,
  parseReplay,
  type Replay,
  MAX_REPLAY_MEGABYTES,
} from "../../formats/saves/replay-file.ts";
import type { FileStore } from "./file-store.ts";

const KEY_PREFIX = "replay.";
export const MAX_REPLAY_COUNT = 20;
/** Two files of the maximum size. */
export const MAX_TOTAL_LENGTH = 2 * MAX_REPLAY_MEGABYTES * MEGABYTE;

/** Stores the most recently opened replay files, so that a reload, Back or Forward can reopen them. */
export class ReplayStore {
  private readonly files: FileStore;
  private lastAddedAtMs = 0;

  constructor(files: FileStore) {
    this.files = files;
  }

  /** `key` is `replay.TIME.LENGTH`, so eviction needs to read no file. It can be loaded before `isStored` resolves. */
  add(text: string): { key: string; isStored: Promise<boolean> } {
    this.lastAddedAtMs = Math.max(Date.now(), this.lastAddedAtMs + 1);
    const key = `${KEY_PREFIX}${this.lastAddedAtMs}.${text.length}`;
    return { key, isStored: this.files.write(key, text).finally(() => this.evictOldest(key)) };
  }

  /** Overwrites the file at `key` with its migrated form. If the write fails, the stored file is unchanged. */
  async replace(key: string, replay: Replay): Promise<void> {
    await this.files.write(key, encodeReplay(replay));
  }

  /** Rejects with a `FormatError` if the file is missing or invalid. */
  async load(key: string): Promise<Replay> {
    const text = await this.files.read(key);
    if (text === undefined) throw new FormatError("this browser no longer stores it; open its file again");
    return parseReplay(parseJson(text));
  }

  /** `addedKey` is exempt, because it sorts as the oldest if the system clock has been set back. */
  private async evictOldest(addedKey: string): Promise<void> {
    const keys = await this.files.listKeys(KEY_PREFIX);
    let totalLength = 0;
    for (const [index, key] of keys.toReversed().entries()) {
      totalLength += Number(key.split(".").at(-1));
      const isOverLimit = index >= MAX_REPLAY_COUNT || totalLength > MAX_TOTAL_LENGTH;
      if (isOverLimit && key !== addedKey) await this.files.delete(key);
    }
  }
}
