import { signal } from "@preact/signals-core";
import { type ExperimentName, parseResult, type ResultFile } from "../../experiments/result-file.ts";
import { FormatError, parseJson } from "../../formats/reading.ts";
import type { FileStore } from "../storage/file-store.ts";

/** Applies to finished and unfinished results separately, so that cancelled runs never evict a finished one. */
export const MAX_RESULT_COUNT = 5;

/** The latest results of one experiment. Each run has its own key, so no run or browser tab overwrites another's. */
export class ResultStore {
  private readonly files: FileStore;
  private readonly keyPrefix: string;
  private readonly currentResults = signal<readonly ResultFile[]>([]);
  private readonly currentWarning = signal<string | null>(null);

  constructor(files: FileStore, experiment: ExperimentName) {
    this.files = files;
    this.keyPrefix = `result.${experiment}.`;
  }

  /** The latest first. */
  get results(): readonly ResultFile[] {
    return this.currentResults.value;
  }

  /** Why a result could not be read or stored. */
  get warning(): string | null {
    return this.currentWarning.value;
  }

  /** An unreadable file is reported in `warning`, and is never evicted. */
  async load(): Promise<void> {
    for (const key of await this.files.listKeys(this.keyPrefix)) {
      const text = await this.files.read(key);
      try {
        if (text !== undefined) this.insertResult(parseResult(parseJson(text)));
      } catch (error) {
        if (!(error instanceof FormatError)) throw error;
        this.currentWarning.value = `A stored result cannot be read (${error.message}). It has been kept as it was.`;
      }
    }
  }

  /** Replaces any result with the same `startedAtMs`. */
  async save(result: ResultFile): Promise<void> {
    this.insertResult(result);
    if (!(await this.files.write(this.getKey(result), JSON.stringify(result)))) {
      this.currentWarning.value =
        "This browser cannot store the result. Download it before you leave this page.";
      return;
    }
    const evicted = this.results
      .filter((storedResult) => storedResult.isFinished === result.isFinished && storedResult !== result)
      .slice(MAX_RESULT_COUNT - 1);
    this.currentResults.value = this.results.filter((storedResult) => !evicted.includes(storedResult));
    for (const storedResult of evicted) await this.files.delete(this.getKey(storedResult));
  }

  private insertResult(result: ResultFile): void {
    const otherResults = this.results.filter(({ startedAtMs }) => startedAtMs !== result.startedAtMs);
    this.currentResults.value = [result, ...otherResults].sort((a, b) => b.startedAtMs - a.startedAtMs);
  }

  private getKey({ startedAtMs }: ResultFile): string {
    return `${this.keyPrefix}${startedAtMs}`;
  }
}
